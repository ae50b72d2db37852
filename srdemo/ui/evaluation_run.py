"""The server's one evaluation: starting it, and how it ended."""

import threading
from dataclasses import dataclass
from functools import partial

from srdemo.runtime.jobs import Job
from srdemo.ui.plain_text import show_error, show_notice
from srdemo.ui.server import worker
from srdemo.workflows.evaluation import Evaluation, Scored


@dataclass(frozen=True)
class Run:
    evaluation: Evaluation
    job: Job[Scored]


# Kept by the server, not by a browser's session, which a reload would lose.
_latest: Run | None = None
_lock = threading.Lock()


def latest_run() -> Run | None:
    return _latest


def start_run(evaluation: Evaluation) -> None:
    """Does nothing while one is running, as after a double click."""
    global _latest
    with _lock:
        if not (_latest and _latest.job.is_running):
            worker().retry()
            _latest = Run(evaluation, Job(partial(evaluation.run, worker())))


def show_outcome(run: Run) -> None:
    planned = len(run.evaluation.models) + len(run.evaluation.uploads)
    finished = f"{len(run.job.results)} of {planned} systems were finished."
    if run.job.failure:
        show_error(f"{run.job.failure} {finished}")
    elif run.job.was_stopped:
        show_notice(f"Stopped. {finished}")
