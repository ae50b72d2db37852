"""The process that holds the model. It is started by `Worker`, with the model as its argument."""

import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from typing import TYPE_CHECKING

from srdemo.errors import InputError, ModelError, SrdemoError
from srdemo.runtime.messages import Answer, Failed, Loading, Ready, Request, Timed, received, send

if TYPE_CHECKING:
    from srdemo.realize.realizer import Realizer


def main(model: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    # Whatever a library prints must not land among the messages.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Requests wait in the pipe until torch is in: on Windows, a thread that is
    # reading standard input blocks the loading of libraries.
    try:
        from srdemo.realize.device import unused_gpu_reason
        from srdemo.realize.realizer import Realizer
    except (ImportError, OSError) as error:
        send(replies, Failed(f"torch and transformers could not be started: {error}"))
        return
    waiting: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(waiting,), daemon=True).start()
    try:
        realizer = Realizer(model, progress=lambda *report: send(replies, Loading(*report)))
    except SrdemoError as error:
        send(replies, Failed(str(error)))
        os._exit(1)  # A normal exit would wait for the thread that is reading.
    send(replies, Ready(realizer.device, unused_gpu_reason()))
    while True:
        for batch in _batches(waiting):
            for answer in _answers(realizer, batch):
                send(replies, answer)


def _listen(waiting: queue.SimpleQueue[Request]) -> None:
    for request in received(sys.stdin.buffer):
        waiting.put(request)
    os._exit(0)  # The server is gone, even if it was killed.


def _batches(waiting: queue.SimpleQueue[Request]) -> list[list[Request]]:
    """Everything that is waiting, grouped by its settings."""
    requests = [waiting.get()]
    while not waiting.empty():
        requests.append(waiting.get())
    kinds = dict.fromkeys(request.settings for request in requests)
    return [[request for request in requests if request.settings == kind] for kind in kinds]


def _answers(realizer: "Realizer", batch: list[Request]) -> Iterator[Answer]:
    started = time.perf_counter()
    try:
        trees = [request.tree for request in batch]
        results = list(realizer.realize_all(trees, **vars(batch[0].settings)))
    except Exception as error:
        if len(batch) > 1:  # One visitor's sentence must not fail another's.
            for request in batch:
                yield from _answers(realizer, [request])
        elif isinstance(error, SrdemoError):
            yield Answer(batch[0], error)
        else:
            traceback.print_exc()
            yield Answer(batch[0], ModelError(f"The model failed on this sentence: {error!r}"))
        return
    seconds = time.perf_counter() - started
    for request, result in zip(batch, results, strict=True):
        yield Answer(request, result if isinstance(result, InputError) else Timed(result, seconds))


if __name__ == "__main__":
    main(sys.argv[1])
