"""One criterion's results."""

from functools import partial

import altair as alt
import pandas as pd
import streamlit as st

from srdemo.assess.analysis.raters import LEVEL
from srdemo.assess.analysis.results import Analysis
from srdemo.assess.reports import tables
from srdemo.locations import data_folder
from srdemo.store.log import whole_log
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_notice, show_small
from srdemo.ui.widgets.tables import show_table
from srdemo.workflows.study_report import StudyReport


def show_systems(report: StudyReport, criterion: str) -> None:
    analysis = report.results[criterion]
    with st.container(border=True, gap="xsmall", key="systems"):
        if analysis.is_ranked:
            heading("Ranking", "With 95% intervals. A cluster’s last system beats all below it.")
        else:
            heading("Means", "Not ranked.")
        for notice in report.notices(criterion):
            show_notice(notice)
        if analysis.systems:
            show_table(tables.system_rows(analysis))
        show_small(" ".join(tables.summary(analysis)))


def show_comparisons(analysis: Analysis) -> None:
    if not analysis.comparisons:
        return
    with st.container(border=True, gap="xsmall", key="comparisons"):
        heading("Pairwise tests", "One-sided, and not corrected for several comparisons.")
        chart_column, table_column = st.columns(2, gap="large")
        with chart_column:
            show_small(f"Rank-sum p that the row is better than the column; * is under {LEVEL}.")
            st.altair_chart(_heat_map(analysis))
        with table_column:
            show_small(
                "Clusters use the rank-sum test, by convention. Where many outputs are identical "
                "it misses real gains, which the paired Wilcoxon test finds."
            )
            show_table(tables.comparison_rows(analysis))


def _heat_map(analysis: Analysis) -> alt.LayerChart:
    order = [each.system for each in analysis.systems]
    cells = pd.DataFrame(
        {
            "row": each.system,
            "column": each.other,
            "p": max(each.p, 0.001),
            "label": tables.p_text(each.p).replace(" ", "") + ("*" if each.p < LEVEL else ""),
        }
        for each in analysis.comparisons
    )
    grid = alt.Chart(cells).encode(
        alt.X("column:N", sort=order, title=None, axis=alt.Axis(orient="top", labelAngle=-30)),
        alt.Y("row:N", sort=order, title=None),
    )
    shade = alt.Scale(type="log", domain=[0.001, 1], range=["#5eead4", "#f1f5f9"])
    boxes = grid.mark_rect(stroke="white").encode(alt.Color("p:Q", scale=shade, legend=None))
    labels = grid.mark_text(color="#111827").encode(text="label:N")
    layers: alt.LayerChart = (boxes + labels).properties(height=110 + 44 * len(order))
    return layers


def show_quality(analysis: Analysis) -> None:
    if analysis.raters:
        with st.container(border=True, gap="xsmall", key="quality"):
            heading("Quality control", "Damaged copies must score below their originals.")
            show_table(tables.rater_rows(analysis))


def show_metrics(analysis: Analysis) -> None:
    if analysis.metrics:
        with st.container(border=True, gap="xsmall", key="metrics"):
            heading("Automatic metrics", "An output’s own score against its mean z.")
            show_table(tables.metric_rows(analysis))


def show_exports(name: str, report: StudyReport, criterion: str) -> None:
    download = partial(st.download_button, on_click="ignore")
    with st.container(border=True, gap="xsmall", key="exports"):
        heading("Exports")
        with st.container(horizontal=True):
            download("The log", partial(whole_log, data_folder(), name), "ratings.csv", "text/csv")
            appraise = partial(report.appraise, criterion)
            download("Appraise’s format", appraise, f"{name}-{criterion}.csv", "text/csv")
            download("LaTeX table", report.latex(criterion), f"{name}-{criterion}.tex")
        if report.results[criterion].raters:
            show_small("A methods paragraph. Add who the raters were, and how they were paid.")
            st.code(report.methods(criterion), language=None, wrap_lines=True)
