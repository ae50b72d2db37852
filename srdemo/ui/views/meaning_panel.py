"""The panel that says whether a realization still means the same as its tree."""

import streamlit as st

from srdemo.errors import InputError, ModelError
from srdemo.realize.realization import Realization
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.waiting import submit, wait_for
from srdemo.ui.widgets.plain_text import show_small, show_warning


def show_meaning_check(selection: Selection, realization: Realization) -> None:
    """Parse the realization, which blocks the page, and show where it differs from the tree."""
    if not (query := selection.meaning_query(realization)):
        return
    future = submit(query)
    place = st.empty()
    if not future.done():
        with place:
            show_small("Checking that it still says the same…")
        wait_for(future)
    with place.container(gap="xxsmall", key="meaning-check"):
        try:
            check = future.result()
        except (InputError, ModelError) as error:
            show_small(f"Its meaning could not be checked. {error}")
            return
        if check.messages:
            show_warning(check.verdict)
            return
        if not (check.wording and check.wording.is_same):  # That is said above already.
            show_small(check.verdict)
        if guessed := [f"“{each.words}”" for each in check.left_out]:
            show_small(f"Left out of the input, and guessed back: {', '.join(guessed)}.")
