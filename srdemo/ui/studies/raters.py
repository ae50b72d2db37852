"""A study's raters: their progress, their personal links, and excluding or erasing one."""

import streamlit as st

from srdemo.errors import SrdemoError
from srdemo.locations import data_folder
from srdemo.store.roster import Rater, Roster
from srdemo.store.studies import StoredStudy
from srdemo.ui.server.access import rater_address
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small
from srdemo.ui.widgets.tables import show_table
from srdemo.workflows.study_progress import erase_rater, links_csv, study_progress


def show_raters(stored: StoredStudy) -> None:
    name = stored.study.name
    progress, roster = study_progress(data_folder(), stored), Roster(data_folder(), name)
    with st.container(border=True, gap="xsmall", key="raters"):
        heading("Raters")
        st.text(progress.summary)
        st.progress(progress.share_done)
        if progress.rows:
            show_table(progress.brief_rows)
        with st.container(horizontal=True):
            st.button("Refresh")
            st.download_button(
                "Download the list to approve and pay",
                progress.as_csv(),
                f"{name}-raters.csv",
                "text/csv",
                on_click="ignore",
                disabled=not progress.rows,
            )
        if outcome := st.session_state.pop("rater-outcome", None):
            show, message = outcome
            show(message)
    with st.expander(f"Personal links ({len(progress.raters):,})", key="personal-links"):
        _show_personal_links(name, roster, progress.raters)
    if progress.raters:
        with st.expander("Exclude or erase a rater", key="manage"):
            _manage(name, roster, progress.raters)


def _show_personal_links(name: str, roster: Roster, raters: list[Rater]) -> None:
    def invite() -> None:
        lines = st.session_state["invited"].splitlines()
        roster.invite([line.strip() for line in lines if line.strip()])

    links = links_csv(rater_address(), raters)
    show_small("Each opens one rater’s items. It holds no place: batches go to who starts first.")
    st.code(links, language=None, height=min(300, 60 + 21 * len(raters)))
    st.download_button("Download the links", links, f"{name}-links.csv", on_click="ignore")
    with st.form("invite", clear_on_submit=True, border=False):
        st.text_area("More links: one name a line", key="invited")
        st.form_submit_button("Make their links", on_click=invite)


def _manage(name: str, roster: Roster, raters: list[Rater]) -> None:
    def erase(pseudonym: str) -> None:
        try:
            outcome = show_notice, erase_rater(data_folder(), name, pseudonym)
        except SrdemoError as error:
            outcome = show_error, str(error)
        st.session_state["rater-outcome"] = outcome

    known = {rater.pseudonym: rater for rater in raters}
    chosen = st.selectbox(
        "Rater",
        list(known),
        index=None,
        format_func=lambda key: f"{key} {known[key].name or known[key].prolific_pid}".strip(),
        key=f"managed-{name}",
        width=320,
    )
    if not chosen:
        return
    is_excluded = known[chosen].is_excluded
    show_small("An excluded rater stays in the log but not in the results, and can rate no more.")
    st.button(
        "Include again" if is_excluded else "Exclude",
        on_click=roster.set_excluded,
        args=(chosen, not is_excluded),
    )
    is_sure = st.checkbox("Erase their name and ratings for good", key=f"sure-{name}-{chosen}")
    st.button("Erase", on_click=erase, args=(chosen,), disabled=not is_sure)
