"""What all visitors share, and the server's start and end."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from urllib.parse import urlencode

import streamlit as st

from srdemo.assess.ratings import EXPLORE_STUDY
from srdemo.errors import SrdemoError, StoreError
from srdemo.locations import DEFAULT_MODEL, data_folder
from srdemo.runtime.worker import Worker
from srdemo.store.address import remember_address
from srdemo.store.explore import ExploreRatings
from srdemo.store.log import update_log
from srdemo.store.studies import Studies
from srdemo.ui.access import is_for_raters_only, own_address, rater_address
from srdemo.ui.owner import current_key
from srdemo.ui.plain_text import show_error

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
    with _warning_if_it_fails():
        remember_address(data_folder(), rater_address())
        for study in (EXPLORE_STUDY, *studies().names()):
            with _warning_if_it_fails():
                update_log(data_folder(), study)
    yield
    loading.cancel()
    if _worker.cache_info().currsize:
        worker().close()


@contextmanager
def _warning_if_it_fails() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        print(f"Warning: {error}", file=sys.stderr)


def show_unexpected_error(error: Exception) -> bool:
    if isinstance(error, SrdemoError):
        show_error(str(error))
    else:
        show_error("Something went wrong. The details are in the terminal that runs srdemo.")
    return True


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
