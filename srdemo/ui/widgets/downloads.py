"""A download of what a person is still editing."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from srdemo.ui.widgets.frame import asset

_SAVING_JS = asset(__file__, "saving.js")


def download_edited(label: str, text: Callable[[], str], file_name: str, **options: Any) -> None:
    """Draw a button that downloads `text()`. `options` go to `st.button`.

    The click also ends the edit. `st.download_button` asks for its file before the script has run
    with that edit, and so would leave it out.
    """
    is_clicked = st.button(label, key=f"download-{label}", **options)
    file = {"id": secrets.token_hex(), "name": file_name, "text": text()} if is_clicked else None
    st.components.v2.component("saving", js=_SAVING_JS)(key="saving", data={"file": file})
