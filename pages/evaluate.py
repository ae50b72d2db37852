"""Evaluate: models and other systems, scored on a whole treebank."""

import streamlit as st

from srdemo.ui.evaluation_breakdown import show_by_length, show_worst
from srdemo.ui.evaluation_form import choose_evaluation
from srdemo.ui.evaluation_run import latest_run, show_outcome, start_run
from srdemo.ui.evaluation_scores import show_downloads, show_errors, show_paired_test, show_scores
from srdemo.ui.handover import sent_file
from srdemo.ui.job_panel import watch

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Evaluate", anchor=False, width="content")
    st.caption("Score srdemo's models and other systems' outputs on a whole treebank.")

run = latest_run()
is_running = bool(run and run.job.is_running)
with st.expander("What to evaluate", expanded=not run or bool(sent_file())):
    if evaluation := choose_evaluation(is_running):
        start_run(evaluation)
        st.rerun()

if run and is_running:
    watch(run.job)
elif run:
    show_outcome(run)
    if results := run.job.results:
        show_scores(run.evaluation, results)
        show_paired_test(results)
        chart_column, errors_column = st.columns(2)
        with chart_column:
            show_by_length(results)
        with errors_column:
            show_errors(results)
        show_downloads(run.evaluation.treebank, results)
        show_worst(run.evaluation.treebank, results)
