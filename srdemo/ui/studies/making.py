"""The study that the server is making, which outlasts a reload."""

from collections.abc import Iterator

import streamlit as st

from srdemo.assess.study import Wording
from srdemo.progress import Progress
from srdemo.runtime.jobs import Job, JobSlot
from srdemo.ui.server.shared import studies, worker
from srdemo.ui.widgets.plain_text import show_error, show_notice
from srdemo.workflows.study_plan import StudyPlan

_making = JobSlot[StudyPlan, str]()


def start_making(plan: StudyPlan, wording: Wording) -> None:
    def make(progress: Progress) -> Iterator[str]:
        if plan.models:
            worker().retry()
        studies().add(plan.make(worker, progress), wording)
        yield plan.name

    st.session_state["awaited-study"] = _making.start(plan, make)
    st.rerun()


def running_job() -> Job[str] | None:
    if job := _making.running:
        st.session_state["awaited-study"] = job
    return job


def take_outcome() -> None:
    """Choose the study just made, or say why there is none. Call it before any widget."""
    job: Job[str] | None = st.session_state.pop("awaited-study", None)
    if job and job.results:
        st.session_state["study"] = job.results[0]
        st.query_params["study"] = job.results[0]
    elif job and job.failure:
        show_error(f"No study was made. {job.failure}")
    elif job:
        show_notice("Stopped. No study was made.")
