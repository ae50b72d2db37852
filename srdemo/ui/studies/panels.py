"""The panels of an existing study: its design, its state and its open link."""

from functools import partial

import streamlit as st

from srdemo.files.names import file_name
from srdemo.studies.design.workload import workload
from srdemo.studies.making.plan import most_segments_of
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports.exports import lists_csv
from srdemo.studies.store.address import ONLY_THIS_COMPUTER, is_local, open_link, prolific_link
from srdemo.studies.store.rating_desk import RatingDesk
from srdemo.studies.store.studies import StoredStudy
from srdemo.ui.server.access import rater_address
from srdemo.ui.server.owner import preview_link
from srdemo.ui.server.shared import studies
from srdemo.ui.studies.managing import attempt
from srdemo.ui.studies.power import show_power
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_notice, show_signature, show_small
from srdemo.ui.widgets.qr_code import qr_code
from srdemo.ui.widgets.study_choice import study_choice


def show_overview(stored: StoredStudy) -> None:
    study, needs = stored.study, workload(stored.study)
    is_draft = not studies().count_ratings(study.name)
    with st.container(border=True, height="stretch", gap="xsmall", key="overview"):
        if is_draft:
            heading("Design", "A draft: until someone has rated, everything can change.")
        else:
            heading("Design", "Its outputs and batches are frozen.")
        method = method_named(study.design.method)
        st.text(
            f"{method.describe_sample(study)}, {method.terms.how_rated} for "
            f"{' and '.join(study.design.criteria)}. It takes {needs} {study.screening or ''}"
        )
        for system in study.systems.values():
            show_signature(f"{system.name} · {system.signature}")
        for notice in (*study.notices, *needs.warnings):
            show_notice(notice)
        show_power(study, stored.token, lambda: most_segments_of(studies(), study))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.link_button("Preview as a rater", preview_link(study.name))
            if method.has_lists:
                file = file_name(study.name, "lists", extension="csv")
                st.download_button("The lists", partial(lists_csv, study), file, on_click="ignore")
            if is_draft:
                change = study_choice().change_draft
                st.button("Change the design", on_click=change, args=(stored.token,))
            # Two buttons, because one toggle would undo itself at a double click.
            for label, is_open in (("Close the study", False), ("Reopen", True)):
                st.button(
                    label,
                    on_click=attempt,
                    args=(partial(studies().set_open, study.name, is_open),),
                    disabled=stored.is_open == is_open,
                )
            st.page_link("pages/results.py", label="Results →", query_params={"study": study.name})


def show_open_link(stored: StoredStudy) -> None:
    address = rater_address()
    link = open_link(address, stored.token)
    with st.container(border=True, height="stretch", gap="xsmall", key="open-link"):
        first_screen = RatingDesk(studies().folder).first_view(stored.token).screen.kind
        heading("Open link", "Anyone who has it can start." if first_screen == "welcome" else "")
        if first_screen == "closed":
            show_notice("The study is closed, so its links take no ratings.")
        elif first_screen == "full":
            show_notice("Every place is taken, so no one new can start. See “More places” below.")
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
