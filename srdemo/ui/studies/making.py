"""The studies that the server is making, which outlast a reload."""

import threading
from collections.abc import Iterator

import streamlit as st

from srdemo.errors import InputError
from srdemo.progress import Progress
from srdemo.runtime.jobs import Job, NamedJobs
from srdemo.studies.making.demo import add_demo
from srdemo.studies.making.experiment import Plan
from srdemo.studies.ratings import SIMULATED
from srdemo.studies.store.roster import Roster
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import unused_name
from srdemo.studies.wording import Wording
from srdemo.ui.server.shared import studies, worker
from srdemo.ui.widgets.job_panel import watch
from srdemo.ui.widgets.plain_text import show_error, show_notice
from srdemo.ui.widgets.study_choice import select_study, study_choice

_demo_lock = threading.Lock()
_making = NamedJobs[str]()


def start_making(plan: Plan, wording: Wording, *, is_new: bool) -> None:
    def make(progress: Progress) -> Iterator[str]:
        if plan.models:
            worker().retry()
        study, pool = plan.make(worker, progress)
        if is_new:
            studies().add(study, wording, pool=pool.packed())
        else:
            studies().replace_draft(study, wording, pool.packed())
        yield plan.name

    if not (job := _making.start(plan.name, make)):
        raise InputError(f"Another tab is making a study called “{plan.name}”.")
    st.session_state["awaited-study"] = job, is_new
    st.rerun()


def make_demo() -> None:
    """Select a demo study, and make one unless one has no ratings from people yet."""
    store = studies()
    # A double click's two runs overlap, and the second must find the first one's study whole.
    with _demo_lock:
        if not (name := _untouched_demo(store)):
            add_demo(store, name := unused_name("demo", store.names()), Wording())
    select_study(name)


def _untouched_demo(store: Studies) -> str | None:
    for name in (n for n in store.names(with_archived=False) if n.startswith("demo")):
        kinds = {r.pseudonym.split("-")[0] for r in Roster(store.folder, name).raters() if r.rated}
        if kinds == {SIMULATED}:
            return name
    return None


def show_making() -> bool:
    """Show every study that is being made, and return whether this tab is waiting for one."""
    state = st.session_state
    job, is_new = state.get("awaited-study", (None, False))
    running = _making.running
    for number, (name, each) in enumerate(running.items()):
        watch(each, f"running-{number}", f"Making “{name}”. ")
    if job and job not in running.values():
        del state["awaited-study"]
        _take_outcome(job, is_new)
    return job in running.values()


def _take_outcome(job: Job[str], is_new: bool) -> None:
    if not job.results:
        show = show_error if job.failure else show_notice
        show(f"No study was {'made' if is_new else 'changed'}. {job.failure or 'It was stopped.'}")
        return
    select_study(job.results[0])
    choice = study_choice()
    choice.change_draft(None)
    if is_new:
        choice.handed_pool = None
        choice.studies_made += 1
