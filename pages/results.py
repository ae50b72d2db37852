"""Results: from a study's ratings to the paper's table."""

import streamlit as st

from srdemo.assess.ratings import EXPLORE_STUDY
from srdemo.locations import data_folder
from srdemo.ui.results import panels
from srdemo.ui.server.shared import studies
from srdemo.ui.widgets.plain_text import show_notice
from srdemo.ui.widgets.study_choice import choose_among
from srdemo.workflows.study_report import stored_report

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Results", anchor=False, width="content")
    st.caption("Quality control, standardised scores and clusters.")

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    name = choose_among([*studies().names(), EXPLORE_STUDY])
    criterion_place = st.container(width="content")
    keep_failed = st.toggle("Keep raters who failed", disabled=name == EXPLORE_STUDY)
    st.button("Refresh")

report = stored_report(data_folder(), name, keep_failed)
if criteria := list(report.results):
    criterion = criterion_place.segmented_control(
        "Criterion", criteria, default=criteria[0], required=True, format_func=str.capitalize
    )
    analysis = report.results[criterion]
    panels.show_systems(report, criterion)
    panels.show_comparisons(analysis)
    panels.show_quality(analysis)
    panels.show_metrics(analysis)
    panels.show_exports(name, report, criterion)
elif report.excluded:
    show_notice("All of this study’s raters are excluded, so there is nothing to rank.")
else:
    show_notice("This study has no ratings yet, so there is nothing to rank.")
