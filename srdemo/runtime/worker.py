"""The server's handle on the one process that holds the model."""

import os
import queue
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import IO

from srdemo.errors import ModelError, SrdemoError
from srdemo.runtime.messages import (
    Answer,
    Failed,
    Loading,
    Ready,
    Request,
    Status,
    Timed,
    received,
    send,
)

_RESULTS_KEPT = 512


class Worker:
    """Starts loading at once. No method waits for the model."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._results: dict[Request, Future[Timed]] = {}
        self._closed = False
        self._start()

    def submit(self, request: Request) -> Future[Timed]:
        """The same request gets the same future, so a page's reruns cost nothing."""
        with self._lock:
            future = self._results.pop(request, None)
            if future is None:
                future = Future()
                if isinstance(self.status, Failed):
                    future.set_exception(ModelError(self.status.cause))
                else:
                    self._outbox.put(request)
            self._results[request] = future
            finished = [earlier for earlier, result in self._results.items() if result.done()]
            for oldest in finished[:-_RESULTS_KEPT]:
                del self._results[oldest]
            return future

    def retry(self) -> None:
        """Forget failures, and load the model again if that was what failed."""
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

    def _start(self) -> None:
        self.status: Status = Loading("Starting torch")
        self._outbox: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "srdemo.runtime.model_process", self._model],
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
            future = self._results[answer.request]
        if isinstance(answer.result, SrdemoError):
            future.set_exception(answer.result)
        else:
            future.set_result(answer.result)

    def _recover(self, failure: Failed) -> None:
        """Only a model that had loaded is started again unasked, so that failures cannot loop."""
        with self._lock:
            self._outbox.put(None)
            if isinstance(self.status, Ready) and not self._closed:
                self._start()
            else:
                self.status = failure
            for future in self._results.values():
                if not future.done():
                    future.set_exception(ModelError(failure.cause))


def _forward(outbox: queue.SimpleQueue[Request | None], pipe: IO[bytes]) -> None:
    """On a thread of its own, as a full pipe would hold up a page."""
    with suppress(OSError), pipe:
        while request := outbox.get():
            send(pipe, request)
