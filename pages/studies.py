"""Studies: from a treebank to links for raters."""

import streamlit as st

from srdemo.assess.study import Wording
from srdemo.ui.server.shared import studies
from srdemo.ui.studies.form import choose_study
from srdemo.ui.studies.making import running_job, start_making, take_outcome
from srdemo.ui.studies.panels import show_open_link, show_overview, show_wording
from srdemo.ui.studies.raters import show_raters
from srdemo.ui.widgets.job_panel import watch
from srdemo.ui.widgets.study_choice import choose_among
from srdemo.workflows.demo_study import demo_plan, unused_name

NEW_STUDY = "A new study…"

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Studies", anchor=False, width="content")
    st.caption("Blind ratings of systems’ sentences, by Direct Assessment.")

with st.container():
    if job := running_job():
        watch(job)
    else:
        take_outcome()

names = studies().names()
with st.container(horizontal=True, vertical_alignment="bottom"):
    chosen = choose_among([*names, NEW_STUDY])
    if st.button("Make a demo study", disabled=bool(job)):
        start_making(demo_plan(unused_name("demo", names)), Wording())
    if chosen != NEW_STUDY:
        st.button("New study", on_click=st.session_state.update, args=({"study": NEW_STUDY},))

if chosen != NEW_STUDY:
    stored = studies().get(chosen)
    overview_column, link_column = st.columns(2)
    with overview_column:
        show_overview(stored)
    with link_column:
        show_open_link(stored)
    show_raters(stored)
    show_wording(stored)
elif confirmed := choose_study(is_busy=bool(job)):
    start_making(*confirmed)
