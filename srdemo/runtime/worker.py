"""The server's handle on the one process that holds the models."""

import itertools
import os
import queue
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any

from srdemo.errors import ModelError, SrdemoError
from srdemo.runtime.messages import (
    Answer,
    Failed,
    FilePiece,
    Loading,
    Order,
    Question,
    Ready,
    Request,
    Status,
    received,
    send,
)

_RESULTS_KEPT = 512


class Worker:
    """Starts loading `first_model` at once. No method waits for a model."""

    def __init__(self, first_model: str) -> None:
        self._first_model = first_model
        self._lock = threading.Lock()
        self._results: dict[Request | Question, Future[Any]] = {}
        self._unanswered: dict[int, Future[Any]] = {}
        self._numbers = itertools.count()
        self._closed = False
        self._start()

    def submit(self, request: Request | Question) -> Future[Any]:
        """The same request gets the same future, so a page's reruns cost nothing."""
        with self._lock:
            future = self._results.pop(request, None) or self._order(request)
            self._results[request] = future
            finished = [earlier for earlier, result in self._results.items() if result.done()]
            for oldest in finished[:-_RESULTS_KEPT]:
                del self._results[oldest]
            return future

    def submit_piece(self, piece: FilePiece) -> Future[list[Any]]:
        with self._lock:
            return self._order(piece)

    def retry(self) -> None:
        """Forget failures, and start the process again if that was what failed."""
        with self._lock:
            self._results = {
                request: future
                for request, future in self._results.items()
                if not (future.done() and future.exception())
            }
            if isinstance(self.status, Failed) and not self._closed:
                self._start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._process.kill()
        self._process.wait()

    def _order(self, work: Request | Question | FilePiece) -> Future[Any]:
        future: Future[Any] = Future()
        if isinstance(self.status, Failed):
            future.set_exception(ModelError(self.status.cause))
        else:
            order = Order(next(self._numbers), work)
            self._unanswered[order.number] = future
            self._outbox.put(order)
        return future

    def _start(self) -> None:
        self.status: Status = Loading("Starting torch")
        self._outbox: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "srdemo.runtime.model_process", self._first_model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        pipe = self._process.stdin
        threading.Thread(target=_forward, args=(self._outbox, pipe), daemon=True).start()
        threading.Thread(target=self._listen, args=(self._process,), daemon=True).start()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        failure = None
        with process.stdout:
            for message in received(process.stdout):
                if isinstance(message, Answer):
                    self._deliver(message)
                elif isinstance(message, Failed):
                    failure = message
                else:
                    self.status = message
        stopped = f"The model's process stopped (status {process.wait()}); memory may have run out."
        self._recover(failure or Failed(stopped))

    def _deliver(self, answer: Answer) -> None:
        with self._lock:
            future = self._unanswered.pop(answer.number)
        if isinstance(answer.result, SrdemoError):
            future.set_exception(answer.result)
        else:
            future.set_result(answer.result)

    def _recover(self, failure: Failed) -> None:
        """Only a process that was ready is started again unasked, so that failures cannot loop."""
        with self._lock:
            self._outbox.put(None)
            if isinstance(self.status, Ready) and not self._closed:
                self._start()
            else:
                self.status = failure
            while self._unanswered:
                self._unanswered.popitem()[1].set_exception(ModelError(failure.cause))


def _forward(outbox: queue.SimpleQueue[Order | None], pipe: IO[bytes]) -> None:
    """On a thread of its own, as a full pipe would hold up a page."""
    with suppress(OSError), pipe:
        while order := outbox.get():
            send(pipe, order)
