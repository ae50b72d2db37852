"""What all visitors share, and the server's start and end."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from urllib.parse import urlencode

import streamlit as st

from srdemo.errors import StoreError
from srdemo.locations import DEFAULT_MODEL, data_folder
from srdemo.runtime.worker import Worker
from srdemo.store.address import remember_address
from srdemo.store.explore import ExploreRatings
from srdemo.store.studies import Studies
from srdemo.ui.server.access import is_for_raters_only, own_address, rater_address
from srdemo.ui.server.owner import current_key

# On two cores, starting torch would hold up the first page by over a second.
_FIRST_PAGES_HEAD_START = 3 if (os.cpu_count() or 1) <= 2 else 0
_worker = cache(lambda: Worker(DEFAULT_MODEL))
_starting = threading.Lock()


def worker() -> Worker:
    with _starting:
        return _worker()


@cache
def explore_ratings() -> ExploreRatings:
    return ExploreRatings(data_folder())


def studies() -> Studies:
    return Studies(data_folder())


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    loading = asyncio.get_running_loop().call_later(_FIRST_PAGES_HEAD_START, worker)
    if is_for_raters_only():
        loading.cancel()
    _announce()
    try:
        remember_address(data_folder(), rater_address())
        failures = studies().recover()
    except StoreError as error:
        failures = [str(error)]
    for failure in failures:
        print(f"Warning: {failure}", file=sys.stderr)
    yield
    loading.cancel()
    if _worker.cache_info().currsize:
        worker().close()


def _announce() -> None:
    link = f"{own_address()}/?{urlencode({'key': current_key()})}"
    lines = [
        f"srdemo is at {link} (the key opens the owner's pages: keep it to yourself)",
        f"Studies and ratings are kept in {data_folder()}",
    ]
    if rater_address() != own_address():
        lines.insert(1, f"Others can reach it at {rater_address()}")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", file=sys.stderr, flush=True)
    # Streamlit opens no browser for an `st.App`.
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
