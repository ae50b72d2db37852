"""Studies: from a treebank to links for raters."""

import streamlit as st

from srdemo.ui.server.shared import studies
from srdemo.ui.studies.form import is_being_changed, show_draft_form, show_new_form
from srdemo.ui.studies.making import make_demo, show_making
from srdemo.ui.studies.managing import show_managing, show_outcome, show_places
from srdemo.ui.studies.panels import show_open_link, show_overview
from srdemo.ui.studies.raters import show_raters
from srdemo.ui.studies.systems import keep_model_choice
from srdemo.ui.studies.wording import show_wording
from srdemo.ui.widgets.study_choice import NEW_STUDY, choose_study, select_study

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Studies", anchor=False, width="content")
    st.caption("Blind ratings: on a scale, in pairs, with errors marked, or as an experiment.")

with st.container():
    is_busy = show_making()
    show_outcome()

with st.container(horizontal=True, vertical_alignment="bottom"):
    chosen = choose_study(NEW_STUDY)
    st.button("Make a demo study", on_click=make_demo)
    if chosen != NEW_STUDY:
        st.button("New study", on_click=select_study, args=(NEW_STUDY,))

if chosen == NEW_STUDY:
    show_new_form(is_busy)
elif is_being_changed(stored := studies().get(chosen)):
    show_draft_form(stored, is_busy)
else:
    overview_column, link_column = st.columns(2)
    with overview_column:
        show_overview(stored)
    with link_column:
        show_open_link(stored)
    show_raters(stored)
    show_places(stored)
    show_wording(stored)
    show_managing(stored)
    keep_model_choice()
