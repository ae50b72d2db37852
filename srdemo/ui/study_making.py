"""The study that the server is making, which outlasts a reload."""

import threading
from collections.abc import Iterator

import streamlit as st

from srdemo.assess.study import Wording
from srdemo.progress import Progress
from srdemo.runtime.jobs import Job
from srdemo.ui.plain_text import show_error, show_notice
from srdemo.ui.server import studies, worker
from srdemo.workflows.study_plan import StudyPlan

_latest: Job[str] | None = None
_lock = threading.Lock()


def start_making(plan: StudyPlan, wording: Wording) -> None:
    """Does nothing while one is being made, as after a double click."""

    def make(progress: Progress) -> Iterator[str]:
        if plan.models:
            worker().retry()
        studies().add(plan.make(worker, progress), wording)
        yield plan.name

    global _latest
    with _lock:
        if not (_latest and _latest.is_running):
            _latest = Job(make)
        st.session_state["awaited-study"] = _latest
    st.rerun()


def running_job() -> Job[str] | None:
    if _latest and _latest.is_running:
        st.session_state["awaited-study"] = _latest
        return _latest
    return None


def take_outcome() -> None:
    """Call this before the page's widgets are made: a new study becomes the chosen one."""
    job: Job[str] | None = st.session_state.pop("awaited-study", None)
    if job and job.results:
        st.session_state["study"] = job.results[0]
        st.query_params["study"] = job.results[0]
    elif job and job.failure:
        show_error(f"No study was made. {job.failure}")
    elif job:
        show_notice("Stopped. No study was made.")
