"""Messages that may quote a user's text, shown without Streamlit's Markdown."""

import re
from html import escape

import streamlit as st

from srdemo.trees.formats.reader import PROSE_MESSAGE


def show_error(message: str) -> None:
    text = escape(message)
    if message == PROSE_MESSAGE:  # Only our own addresses become links.
        text = re.sub(r"https://[^\s)]+", r'<a href="\g<0>" target="_blank">\g<0></a>', text)
    st.html(f'<div class="sr-message sr-error" role="alert">{text}</div>')


def show_notice(message: str) -> None:
    st.html(f'<div class="sr-message sr-notice" role="status">{escape(message)}</div>')


def show_small(text: str) -> None:
    st.html(f'<div class="sr-small">{escape(text)}</div>')


def show_signature(signature: str) -> None:
    st.html(f'<div class="sr-signature">{escape(signature)}</div>')
