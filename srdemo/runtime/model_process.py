"""The process that holds the models. `Worker` starts it, naming the one to load at once."""

import os
import queue
import signal
import sys
import threading
from functools import partial

from srdemo.runtime.messages import Failed, Order, received, send


def main(first_model: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    # Whatever a library prints must not land among the messages.
    reply = partial(send, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Orders wait in the pipe until torch is in: on Windows, a thread that is
    # reading standard input blocks the loading of libraries.
    try:
        from srdemo.runtime.model_host import ModelHost
    except (ImportError, OSError) as error:
        reply(Failed(f"torch and transformers could not be started: {error}"))
        return
    waiting: queue.SimpleQueue[Order] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(waiting,), daemon=True).start()
    host = ModelHost(reply)
    host.preload(first_model)
    while True:
        orders = [waiting.get()]
        while not waiting.empty():
            orders.append(waiting.get())
        host.serve(orders)


def _listen(waiting: queue.SimpleQueue[Order]) -> None:
    for order in received(sys.stdin.buffer):
        waiting.put(order)
    os._exit(0)  # The server is gone, even if it was killed.


if __name__ == "__main__":
    main(sys.argv[1])
