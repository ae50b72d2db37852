"""Messages that may quote a user's text, shown without Streamlit's Markdown."""

from html import escape

import streamlit as st


def show_error(message: str) -> None:
    st.html(f'<div class="sr-message sr-error" role="alert">{escape(message)}</div>')


def show_notice(message: str) -> None:
    st.html(f'<div class="sr-message sr-notice" role="status">{escape(message)}</div>')


def show_warning(message: str) -> None:
    st.html(f'<div class="sr-message sr-warning" role="status">{escape(message)}</div>')


def show_small(text: str) -> None:
    st.html(f'<div class="sr-small">{escape(text)}</div>')


def show_signature(signature: str) -> None:
    st.html(f'<div class="sr-signature">{escape(signature)}</div>')
