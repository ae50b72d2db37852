"""Long work on a thread of its own, which outlasts the page that started it."""

import threading
import traceback
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from srdemo.errors import SrdemoError
from srdemo.progress import Progress

_Result = TypeVar("_Result")


class _Stopped(Exception):
    pass


class Job(Generic[_Result]):
    """`results` grows as the work yields them, and keeps them if it stops or fails."""

    def __init__(self, work: Callable[[Progress], Iterator[_Result]]) -> None:
        self.results: list[_Result] = []
        self.progress: tuple[str, int, int | None] = ("Starting", 0, None)
        self.failure: str | None = None
        self.was_stopped = False
        self._stop_is_wanted = False
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Takes effect when the work next reports its progress."""
        self._stop_is_wanted = True

    def _report(self, task: str, done: int, total: int | None) -> None:
        if self._stop_is_wanted:
            raise _Stopped
        self.progress = task, done, total

    def _run(self, work: Callable[[Progress], Iterator[_Result]]) -> None:
        try:
            for result in work(self._report):
                self.results.append(result)
        except _Stopped:
            self.was_stopped = True
        except SrdemoError as error:
            self.failure = str(error)
        except Exception:
            traceback.print_exc()
            self.failure = "Something went wrong. The details are in the terminal that runs srdemo."
