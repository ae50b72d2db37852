"""Correcting a worksheet, printing it, and opening it to students."""

from contextlib import suppress
from functools import partial
from html import escape

import streamlit as st

from srdemo.counts import count_of
from srdemo.errors import StoreError
from srdemo.exercises.pages import printable_page
from srdemo.exercises.store import Worksheets
from srdemo.exercises.worksheet import BETWEEN_KEYS, LONGEST_ANSWER, MOST_EXERCISES, Worksheet
from srdemo.files.names import file_name
from srdemo.locations import data_folder
from srdemo.studies.store.address import ONLY_THIS_COMPUTER, is_local
from srdemo.ui.exercises.routes import worksheet_link
from srdemo.ui.visit.worksheet_draft import Row, WorksheetDraft
from srdemo.ui.widgets.controls import field_control
from srdemo.ui.widgets.downloads import download_edited
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small
from srdemo.ui.widgets.qr_code import qr_code


def show_sheet(draft: WorksheetDraft) -> None:
    if draft.left_out:
        title = f"{count_of(len(draft.left_out), 'exercise')} could not be made"
        st.expander(title, expanded=not draft.rows).text("\n".join(draft.left_out))
    if not draft.rows:
        return
    field_control(st.text_input, "Title", draft, "title", key="worksheet-title", max_chars=100)
    show_small(
        "A model wrote these answers. Read them, and correct or drop any. "
        f"Put “{BETWEEN_KEYS}” between several right ones."
    )
    with st.container(key="exercises", gap="xsmall"):
        for row in draft.rows:
            _show_row(row)
    worksheet = draft.worksheet
    if not 0 < len(worksheet.exercises) <= MOST_EXERCISES:
        show_notice(f"Keep from 1 to {MOST_EXERCISES} exercises.")
    elif not all(exercise.answer.strip() for exercise in worksheet.exercises):
        show_notice("An answer is empty. Fill it in, or drop its exercise.")
    else:
        _show_handing_out(draft, worksheet)


def _show_row(row: Row) -> None:
    exercise = row.exercise
    asked, answer, keep = st.columns([5, 5, 1], vertical_alignment="center")
    asked.html(
        f'<div class="sr-small">{escape(exercise.instruction)}</div>{escape(exercise.given)}'
    )
    field_control(
        answer.text_input,
        "Answer",
        exercise,
        "answer",
        key=f"answer-{row.key}",
        max_chars=LONGEST_ANSWER,
        disabled=not row.is_kept,
        label_visibility="collapsed",
    )
    field_control(keep.checkbox, "Keep", row, "is_kept", key=f"keep-{row.key}")


def _show_handing_out(draft: WorksheetDraft, worksheet: Worksheet) -> None:
    store = Worksheets(data_folder())
    shared = store.get(draft.token)
    link = worksheet_link(draft.token) if shared else ""
    worksheet.created_at = shared.created_at if shared else ""

    def share() -> None:
        # The page's copy is made again, as an answer may have changed with this same click.
        latest = draft.worksheet.model_copy(update={"created_at": worksheet.created_at})
        draft.token = store.save(latest, draft.token if shared else "")

    with st.container(horizontal=True):
        download_edited(
            "Download to print, with the key",
            partial(_printable, worksheet, "" if is_local(link) else link),
            file_name(worksheet.title, extension="html"),
        )
        if shared != worksheet:
            label = "Update the students’ copy" if shared else "Open it to students"
            st.button(label, on_click=share, type="primary")
    if shared:
        if is_local(link):
            show_notice(ONLY_THIS_COMPUTER.replace("raters", "students"))
        with st.container(key="worksheet-link"):
            st.image(qr_code(link), width=300)
            st.code(link, language=None, wrap_lines=True)


def _printable(worksheet: Worksheet, link: str) -> str:
    return printable_page(worksheet, link, qr_code(link) if link else "")


def show_earlier(draft: WorksheetDraft) -> None:
    store = Worksheets(data_folder())
    if not (tokens := store.tokens()):
        return
    shared = None
    with suppress(StoreError):  # The list shows the cause.
        shared = store.get(draft.token)
    has_unshared = bool(draft.rows) and not (
        shared and shared.exercises == draft.worksheet.exercises
    )
    with st.expander("Worksheets that are open to students"):
        for token in tokens:
            try:
                worksheet = store.get(token)
            except StoreError as error:
                show_error(str(error))
                continue
            if worksheet:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(f"{worksheet.created_at[:10]}  {worksheet.title}", width="stretch")
                    show = partial(
                        st.button, key=f"show-{token}", on_click=draft.open, args=(token, worksheet)
                    )
                    if has_unshared:
                        with st.popover("Show"):
                            st.write("The exercises above have changes that are not saved.")
                            show("Discard them, and show this one")
                    else:
                        show("Show")
                    with st.popover("Delete"):
                        st.write("Its link then stops working.")
                        st.button(
                            "Delete it", f"drop-{token}", on_click=store.delete, args=(token,)
                        )
