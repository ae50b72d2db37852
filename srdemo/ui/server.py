"""What all visitors share, and the server's start and end."""

import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from urllib.parse import urlencode

import streamlit as st

from srdemo.errors import SrdemoError, StoreError
from srdemo.locations import DEFAULT_MODEL, data_folder
from srdemo.runtime.worker import Worker
from srdemo.store.explore import ExploreRatings
from srdemo.ui.owner import current_key
from srdemo.ui.plain_text import show_error


@cache
def worker() -> Worker:
    return Worker(DEFAULT_MODEL)


@cache
def explore_ratings() -> ExploreRatings:
    return ExploreRatings(data_folder())


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    worker()
    _announce()
    try:
        explore_ratings().update_log()
    except StoreError as error:
        print(f"Warning: {error}", file=sys.stderr)
    yield
    worker().close()


def show_unexpected_error(error: Exception) -> bool:
    if isinstance(error, SrdemoError):
        show_error(str(error))
    else:
        show_error("Something went wrong. The details are in the terminal that runs srdemo.")
    return True


def _announce() -> None:
    address, port = st.get_option("server.address"), st.get_option("server.port")
    is_open = address in (None, "0.0.0.0", "::")
    host = "localhost" if is_open else f"[{address}]" if ":" in address else address
    url = f"http://{host}:{port}"
    link = f"{url}/?{urlencode({'key': current_key()})}"
    lines = [
        f"srdemo is at {link} (the key opens Evaluate: keep it to yourself)",
        f"Ratings go to {explore_ratings().log_path}",
    ]
    if is_open:
        lines.insert(1, f"Others on your network can try http://{socket.gethostname()}:{port}")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", file=sys.stderr, flush=True)
    # Streamlit opens no browser for an `st.App`.
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
