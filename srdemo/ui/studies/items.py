"""Choosing an experiment's table of items."""

import streamlit as st

from srdemo.errors import InputError
from srdemo.studies.making.items import ItemRow, read_items
from srdemo.ui.widgets.plain_text import show_error, show_small
from srdemo.ui.widgets.uploads import upload_file

_EXAMPLE = """item,condition,sentence,expected
1,active,The cook burned the rice.,
1,passive,The rice was burned by the cook.,
f1,filler,Dog the barked loudly the.,bad"""


def choose_items(form: str, stored: list[ItemRow]) -> list[ItemRow] | None:
    """Draw the uploader. Return its rows or else the `stored` ones, or None if there are none."""
    label = "Another table, to replace them" if stored else "A table of items, as CSV"
    if stored:
        show_small(f"The draft’s {len(stored):,} sentences are at hand.")
    if file := upload_file(label, "items", form):
        try:
            return read_items(file.name, file.getvalue())
        except InputError as error:
            show_error(str(error))
            return None
    if not stored:
        st.code(_EXAMPLE, language=None)
        show_small("Further columns are factors. A filler may be expected to be good or bad.")
    return stored or None
