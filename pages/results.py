"""Results: from a study's ratings to the paper's table."""

import streamlit as st

from srdemo.locations import data_folder
from srdemo.studies.analysis.results import Options
from srdemo.studies.ratings import EXPLORE_STUDY
from srdemo.studies.reports.report import stored_report
from srdemo.ui.results import panels
from srdemo.ui.results.errors import show_worst_sentences
from srdemo.ui.results.exports import show_exports
from srdemo.ui.widgets.plain_text import show_notice
from srdemo.ui.widgets.study_choice import choose_study

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Results", anchor=False, width="content")
    st.caption("Quality control, standardised scores and clusters.")

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    name = choose_study(EXPLORE_STUDY)
    criterion_place = st.container(width="content")
    keep_failed = st.toggle("Keep raters who failed", disabled=name == EXPLORE_STUDY)
    with st.popover("Tests", disabled=name == EXPLORE_STUDY):
        paired = st.toggle("Clusters by the paired test", help="Pairwise choices always use it.")
        holm = st.toggle("Holm’s correction")
    st.button("Refresh")

options = Options(keep_failed, paired, holm)
report = stored_report(data_folder(), name, options)
if report.results:
    with criterion_place:
        criterion = panels.choose_criterion(list(report.results))
    analysis = report.results[criterion]
    panels.show_conclusion(name, report, criterion, options)
    panels.show_systems(analysis)
    panels.show_own_tables(analysis)
    show_worst_sentences(analysis)
    panels.show_comparisons(analysis)
    panels.show_quality(analysis)
    panels.show_metrics(analysis)
    show_exports(name, report, criterion, options)
elif report.excluded:
    show_notice("All of this study’s raters are excluded, so there is nothing to rank.")
else:
    show_notice("This study has no ratings yet, so there is nothing to rank.")
