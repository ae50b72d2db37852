"""Asking the model's process, and waiting for it."""

from concurrent.futures import Future, wait
from typing import Any

import streamlit as st

from srdemo.errors import InputError, ModelError
from srdemo.realize.limits import check_length
from srdemo.realize.realization import Realization
from srdemo.runtime.messages import Loading, Question, Request, Settings, Status
from srdemo.trees.tree import Tree
from srdemo.ui.plain_text import show_error
from srdemo.ui.server import worker

_POLL_SECONDS = 0.05


def ask(request: Request | Question) -> Future[Any]:
    try:
        check_length(request.tree)
    except InputError as error:
        refused: Future[Any] = Future()
        refused.set_exception(error)
        return refused
    return worker().submit(request)


def show_progress_until(future: Future[Any]) -> None:
    shown = None
    while not future.done():
        if (latest := _progress(worker().status)) != shown:
            st.progress(*latest)
            shown = latest
        wait([future], _POLL_SECONDS)
        # Any read of the state lets Streamlit drop this run, if the visitor has moved on.
        st.session_state.get("source")


def _progress(status: Status) -> tuple[float, str]:
    if not isinstance(status, Loading):
        return 0, "Realizing…"
    if status.total:
        return status.done / status.total, f"{status.task}: {status.done} of {status.total}"
    return 0, f"{status.task}… The model loads once, for everyone."


def answer_to(request: Request | Question) -> Any:
    """None if it fails, and then the cause is on the page."""
    future, place = ask(request), st.empty()
    with place:
        show_progress_until(future)
        try:
            result = future.result()
        except (InputError, ModelError) as error:
            show_error(str(error))
            return None
    place.empty()
    return result


def realization_of(tree: Tree, settings: Settings) -> Realization | None:
    timed = answer_to(Request(tree, settings))
    return timed.realization if timed else None
