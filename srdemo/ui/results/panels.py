"""The Results page's panels for one criterion."""

from base64 import b64encode
from functools import partial
from html import escape
from typing import get_args

import altair as alt
import pandas as pd
import streamlit as st

from srdemo.files.names import file_name
from srdemo.locations import data_folder
from srdemo.studies.analysis.results import Analysis, Options
from srdemo.studies.figures import p_text
from srdemo.studies.methods.registry import method_named
from srdemo.studies.ratings import LEVEL
from srdemo.studies.reports import tables
from srdemo.studies.reports.plot import PlotFormat, plot
from srdemo.studies.reports.report import StudyReport, stored_report
from srdemo.studies.study import BUILT_IN_CRITERIA
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_notice, show_small
from srdemo.ui.widgets.tables import show_table


def choose_criterion(criteria: list[str]) -> str:
    if not set(criteria) <= set(BUILT_IN_CRITERIA):  # A button would read its name as Markdown.
        return st.selectbox("Criterion", criteria, format_func=str.capitalize, width=240)
    return st.segmented_control(
        "Criterion", criteria, default=criteria[0], required=True, format_func=str.capitalize
    )


def show_conclusion(name: str, report: StudyReport, criterion: str, options: Options) -> None:
    """Show what can be concluded, with the plot and anything that qualifies it."""
    analysis = report.results[criterion]
    with st.container(border=True, gap="xsmall", key="conclusion"):
        st.html(f'<p class="sr-conclusion">{escape(tables.conclusion(criterion, analysis))}</p>')
        if analysis.has_intervals:
            source = b64encode(plot(criterion, analysis, "svg")).decode()
            description = "The means with their intervals. The next table has the same figures."
            image = f'src="data:image/svg+xml;base64,{source}" alt="{description}"'
            with st.container(horizontal=True, vertical_alignment="bottom"):
                st.html(f'<img class="sr-plot" {image}>', width="content")
                _offer_plot(name, criterion, options)
        for notice in report.notices(criterion):
            show_notice(notice)


def _offer_plot(name: str, criterion: str, options: Options) -> None:
    def latest(file_format: PlotFormat) -> bytes:
        analysis = stored_report(data_folder(), name, options).results[criterion]
        return plot(criterion, analysis, file_format)

    with st.container(width="content", gap="xsmall"):
        for each in get_args(PlotFormat):
            file = file_name(name, f"{criterion}-plot", extension=each)
            label = f"Plot as {each.upper()}"
            st.download_button(label, partial(latest, each), file, on_click="ignore")


def show_own_tables(analysis: Analysis) -> None:
    for table in tables.own_tables(analysis):
        with st.container(border=True, gap="xsmall", key=table.name):
            heading(table.title, table.note)
            show_table(table.rows)


def show_systems(analysis: Analysis) -> None:
    with st.container(border=True, gap="xsmall", key="systems"):
        note = method_named(analysis.method).terms.about_ranking if analysis.has_intervals else ""
        heading("Ranking" if analysis.is_ranked else "Means", note or "Not ranked.")
        if analysis.systems:
            show_table(tables.system_rows(analysis))
        if caution := tables.about_clusters(analysis):
            show_small(caution)
        show_small(" ".join(tables.summary(analysis)))


def show_comparisons(analysis: Analysis) -> None:
    if not analysis.comparisons:
        return
    with st.container(border=True, gap="xsmall", key="comparisons"):
        corrected = "with Holm’s correction" if analysis.options.holm else "and not corrected"
        heading("Pairwise tests", f"One-sided, {corrected} for several comparisons.")
        show_small(_about_tests(analysis))
        show_table(tables.comparison_rows(analysis))
        test = "Paired" if analysis.options.paired else "Rank-sum"
        show_small(f"{test} p that the row is better than the column; * is under {LEVEL}.")
        st.altair_chart(_heat_map(analysis), width=200 + 80 * len(analysis.systems))


def _about_tests(analysis: Analysis) -> str:
    difference = method_named(analysis.method).terms.about_difference
    if analysis.options.paired:
        return f"{difference} Clusters use the paired Wilcoxon test."
    return (
        f"{difference} Clusters use the rank-sum test, by convention. Where many outputs are "
        "identical it misses real gains, which the paired Wilcoxon test finds."
    )


def _heat_map(analysis: Analysis) -> alt.LayerChart:
    order = [each.system for each in analysis.systems]
    cells = pd.DataFrame(
        {
            "row": each.system,
            "column": each.other,
            "p": max(p, 0.001),
            "label": p_text(p).replace(" ", "") + ("*" if p < LEVEL else ""),
        }
        for each in analysis.comparisons
        if (p := each.paired_p if analysis.options.paired else each.p) is not None
    )
    names = alt.Axis(orient="top", labelAngle=-40, labelAlign="left", labelOverlap=False)
    grid = alt.Chart(cells).encode(
        alt.X("column:N", sort=order, title=None, axis=names),
        alt.Y("row:N", sort=order, title=None),
    )
    shade = alt.Scale(type="log", domain=[0.001, 1], range=["#5eead4", "#f1f5f9"])
    boxes = grid.mark_rect(stroke="white").encode(alt.Color("p:Q", scale=shade, legend=None))
    labels = grid.mark_text(color="#111827").encode(text="label:N")
    layers: alt.LayerChart = (boxes + labels).properties(height=130 + 44 * len(order))
    return layers


def show_quality(analysis: Analysis) -> None:
    if analysis.raters:
        with st.container(border=True, gap="xsmall", key="quality"):
            heading("Quality control", method_named(analysis.method).terms.about_raters)
            show_table(tables.rater_rows(analysis))


def show_metrics(analysis: Analysis) -> None:
    if analysis.metrics:
        with st.container(border=True, gap="xsmall", key="metrics"):
            heading("Automatic metrics", "An output’s own score against its mean z.")
            show_table(tables.metric_rows(analysis))
