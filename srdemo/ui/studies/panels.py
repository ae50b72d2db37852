"""A study that has been made: its state, its links and what raters are told."""

from urllib.parse import urlencode

import streamlit as st

from srdemo.assess.design.workload import workload
from srdemo.errors import InputError
from srdemo.formatting.counts import count_of
from srdemo.store.address import ONLY_THIS_COMPUTER, is_local, open_link, prolific_link
from srdemo.store.studies import StoredStudy
from srdemo.ui.server.access import rater_address
from srdemo.ui.server.shared import studies
from srdemo.ui.studies.form import choose_wording
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_signature, show_small
from srdemo.ui.widgets.qr_code import qr_code


def show_overview(stored: StoredStudy) -> None:
    study, needs = stored.study, workload(stored.study)
    with st.container(border=True, height="stretch", gap="xsmall", key="overview"):
        heading("Design", "Its outputs and batches are frozen.")
        st.text(
            f"{count_of(len(study.segments), 'segment')}, rated for "
            f"{' and '.join(study.design.criteria)}. It takes {needs}"
        )
        for system in study.systems.values():
            show_signature(f"{system.name} · {system.signature}")
        for notice in (*study.notices, *needs.warnings):
            show_notice(notice)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.link_button("Preview as a rater", f"rate?{urlencode({'preview': study.name})}")
            st.button(
                "Close the study" if stored.is_open else "Reopen the study",
                on_click=studies().set_open,
                args=(study.name, not stored.is_open),
            )
            st.page_link("pages/results.py", label="Results →", query_params={"study": study.name})


def show_open_link(stored: StoredStudy) -> None:
    address = rater_address()
    link = open_link(address, stored.token)
    with st.container(border=True, height="stretch", gap="xsmall", key="open-link"):
        heading("Open link", "Anyone who has it can start.")
        if not stored.is_open:
            show_notice("The study is closed, so its links take no ratings.")
        if is_local(address):
            show_notice(ONLY_THIS_COMPUTER)
        st.code(link, language=None, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.image(qr_code(link), width=160)
            if st.button("Show it to a class"):
                _show_large(link)
        with st.expander("For Prolific"):
            show_small("Give Prolific this link, and put its completion code under Wording below.")
            st.code(prolific_link(address, stored.token), language=None, wrap_lines=True)


@st.dialog("Scan to rate", width="large")
def _show_large(link: str) -> None:
    with st.container(horizontal_alignment="center", key="large-code"):
        if is_local(link):
            show_notice(ONLY_THIS_COMPUTER)
        st.image(qr_code(link), width=520)
        st.code(link, language=None, wrap_lines=True)


def show_wording(stored: StoredStudy) -> None:
    with st.expander("Wording"), st.form(f"wording-{stored.token}", border=False):
        wording = choose_wording(
            stored.wording, stored.token, studies().has_started(stored.study.name)
        )
        if st.form_submit_button("Save the wording"):
            try:
                studies().reword(stored.study.name, wording)
                show_notice("Saved.")
            except InputError as error:
                show_error(str(error))
