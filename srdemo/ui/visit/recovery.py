"""A copy of the visit that the browser holds, for when the server has forgotten it.

A restart, or two minutes offline, ends a session. The open page then starts a new one, and sends
its widgets' values along, so the copy is the value of a hidden widget. A reload or Back starts
with no values, so the copy is in the tab's storage too, and such a session first asks for it.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st
from pydantic import ValidationError

from srdemo.errors import InputError, ModelError
from srdemo.ui.server.demo import is_demo
from srdemo.ui.visit.edits import Edits
from srdemo.ui.visit.link import open_link
from srdemo.ui.visit.state import Visit, current_visit
from srdemo.ui.widgets.controls import end_session_start
from srdemo.ui.widgets.frame import asset
from srdemo.ui.widgets.plain_text import show_error, show_notice
from srdemo.ui.widgets.session import replace_session_object, session_object

_COPY, _STORAGE = "recovery-copy", "tab-storage"
_STORAGE_JS = asset(__file__, "tab_storage.js")


@dataclass
class _Arrival:
    """Whether the browser's copy has been read, and the messages that are yet to be shown."""

    has_read_copy: bool = False
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@contextmanager
def visiting() -> Iterator[None]:
    """Run a page, after restoring the visit or renewing its copy, and opening any link."""
    arrival = session_object(_Arrival)
    with st.container(key="recovery"):
        if arrival.has_read_copy:
            _open_link(arrival)
            copy = st.session_state[_COPY] = current_visit().model_dump_json(exclude_defaults=True)
            _hidden_box()
            _tell_storage({"copy": copy})
        else:
            _start_session(arrival)
    try:
        yield
    except Exception:  # Not a rerun, which is a BaseException.
        end_session_start()
        raise
    end_session_start()
    arrival.notices, arrival.errors, current_visit().presses = [], [], []


def show_arrival_messages() -> None:
    """Show what came of restoring the visit or opening a link."""
    arrival = session_object(_Arrival)
    with st.container(key="arrival", gap="xsmall"):
        for error in arrival.errors:
            show_error(error)
        for notice in arrival.notices:
            show_notice(notice)


def restored(copy: str) -> tuple[Visit, str]:
    """Return the visit in a copy, and a notice of what is missing from it, or ""."""
    visit, notice = Visit.model_validate_json(copy), ""
    if is_demo():
        visit.file = None
    if visit.source == "Upload" and visit.tree_of_file and not visit.file:
        visit.receive("From your file", Edits(latest=visit.tree_of_file))
        notice = (
            "Your file was too large to keep. For its other sentences and their edits, "
            "upload it again."
        )
    visit.tree_of_file = None
    return visit, notice


def _start_session(arrival: _Arrival) -> None:
    """Restore the visit from the hidden widget, or else ask the tab's storage and stop the run."""
    if copy := _hidden_box():
        warning = "" if is_demo() else " A rating is not saved unless its scale says “Saved.”"
        _restore(copy, arrival, f"The connection was lost, and your work is back.{warning}")
        _tell_storage({"copy": copy})
    elif st.context.url:  # Otherwise no browser is there to answer.
        # Each asking differs, as the script runs only when its data changes.
        _tell_storage({"asking": secrets.token_hex()}, lambda: _take_answer(arrival))
        st.stop()
    arrival.has_read_copy = True
    _open_link(arrival)


def _take_answer(arrival: _Arrival) -> None:
    if not (answer := st.session_state[_STORAGE].get("answer")):
        return
    if answer["copy"]:
        _restore(answer["copy"], arrival, "")
    if not answer["is_return"]:  # A link that is followed anew is opened anew.
        current_visit().opened_link = {}
    arrival.has_read_copy = True


def _hidden_box() -> str:
    return st.text_input("A copy of your work", key=_COPY)


def _tell_storage(data: dict[str, str], on_answer: Callable[[], None] = lambda: None) -> None:
    storage = st.components.v2.component("tab_storage", js=_STORAGE_JS)
    storage(key=_STORAGE, data=data, on_answer_change=on_answer)


def _restore(copy: str, arrival: _Arrival, greeting: str) -> None:
    try:
        visit, missing = restored(copy)
    except (ValidationError, InputError):
        arrival.errors.append(
            "This page’s earlier work could not be restored. Saved ratings are safe."
        )
        return
    replace_session_object(visit)
    arrival.notices += filter(None, [greeting, missing])


def _open_link(arrival: _Arrival) -> None:
    try:
        if notice := open_link(current_visit(), st.query_params.to_dict()):
            arrival.notices.append(notice)
    except (InputError, ModelError) as error:
        arrival.errors.append(str(error))
