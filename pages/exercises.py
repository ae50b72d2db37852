"""Exercises: a worksheet from a teacher's own sentences."""

import streamlit as st

from srdemo.ui.exercises.making import show_form
from srdemo.ui.exercises.sheet import show_earlier, show_sheet
from srdemo.ui.visit.recovery import show_arrival_messages
from srdemo.ui.visit.state import current_visit

draft = current_visit().worksheet
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Exercises", anchor=False, width="content")
    st.caption("Turn your sentences into a worksheet, to print or to answer by phone.")
    if draft.rows:
        with st.popover("New worksheet"):
            st.write("This clears the exercises below. A copy that is open to students stays.")
            st.button("Clear them", on_click=draft.clear)
show_arrival_messages()
with st.container():  # So that what follows keeps its place, and stays open.
    show_form(draft)
    show_sheet(draft)
show_earlier(draft)
