"""A system's sentence above the original, with their differences marked."""

from html import escape

import streamlit as st

from srdemo.text.differences import Marked, mark_differences


def show_sentence(label: str, output: str, original: str) -> bool:
    """Returns whether any difference was marked."""
    if not original:
        st.html(_sentence(label, "sr-output", [(output, False)]))
        return False
    said, given = mark_differences(output, original)
    st.html(_sentence(label, "sr-output", said) + _sentence("Original", "sr-original", given))
    return any(is_marked for _, is_marked in said + given)


def _sentence(label: str, kind: str, stretches: Marked) -> str:
    text = "".join(
        f"<mark>{escape(stretch)}</mark>" if is_marked else escape(stretch)
        for stretch, is_marked in stretches
    )
    paragraph = f'<p class="{kind}" dir="auto">{text}</p>'
    return f'<div class="sr-sentence"><span>{label}</span>{paragraph}</div>'
