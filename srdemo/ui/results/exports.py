"""A study's downloads, each named for the study and its content, and its methods paragraph."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from srdemo.files.names import file_name
from srdemo.locations import data_folder
from srdemo.studies.analysis.results import Options
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports.bundle import bundle
from srdemo.studies.reports.citations import with_references
from srdemo.studies.reports.exports import lists_csv, ranking_csv
from srdemo.studies.reports.latex import as_one_table
from srdemo.studies.reports.report import StudyReport, stored_report
from srdemo.studies.store.log import whole_log
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_small


def show_exports(name: str, report: StudyReport, criterion: str, options: Options) -> None:
    def offer(label: str, content: Callable[[], str | bytes], what: str, extension: str) -> None:
        file = file_name(name, what, extension=extension)
        st.download_button(label, content, file, on_click="ignore")

    # Each file is made when its button is pressed, since ratings come in while the page is open.
    folder, analysis = data_folder(), report.results[criterion]
    table = "conditions’" if analysis.experiment else "ranked"
    latest = partial(stored_report, folder, name, options)
    with st.container(border=True, gap="xsmall", key="exports"):
        heading("Exports", "The tables have all criteria.")
        with st.container(horizontal=True):
            if report.study:
                whole = partial(bundle, folder, name, options)
                offer("Everything for a paper, as a zip", whole, "bundle", "zip")
            offer(
                f"The {table} table, as CSV", lambda: ranking_csv(latest().results), "table", "csv"
            )
            offer("LaTeX table", lambda: as_one_table(latest().results), "table", "tex")
            offer("The log", partial(whole_log, folder, name), "ratings", "csv")
            if report.study and method_named(analysis.method).has_lists:
                offer("The lists", partial(lists_csv, report.study), "lists", "csv")
            if method_named(analysis.method).fits_appraise:
                what = f"{criterion}-appraise"
                offer("Appraise’s format", lambda: latest().appraise(criterion), what, "csv")
        if analysis.raters:
            show_small("A methods paragraph. Add who the raters were, and how they were paid.")
            st.code(with_references(report.methods(criterion)), language=None, wrap_lines=True)
