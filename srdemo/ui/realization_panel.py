"""Waiting for the model, and showing its sentence beside the original."""

from collections.abc import Callable
from concurrent.futures import Future, wait

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from srdemo.errors import InputError, ModelError
from srdemo.realize.folder import open_folder
from srdemo.realize.limits import check_length
from srdemo.realize.realization import CUT_OFF_MESSAGE, Realization
from srdemo.runtime.messages import Loading, Ready, Request, Settings, Timed
from srdemo.text.detokenize import readable
from srdemo.trees.tree import Tree
from srdemo.ui.plain_text import show_error, show_notice, show_signature, show_small
from srdemo.ui.sentences import show_sentence
from srdemo.ui.server import worker
from srdemo.ui.tree_panels import heading

_POLL_SECONDS = 0.15


def request_realization(tree: Tree, settings: Settings) -> Future[Timed]:
    try:
        check_length(tree)
    except InputError as error:
        refused: Future[Timed] = Future()
        refused.set_exception(error)
        return refused
    return worker().submit(Request(tree, settings))


def reserve_place(result: Future[Timed] | None) -> Callable[[], DeltaGenerator]:
    """Room for what shows a result. Call what is returned when it is time to fill it.

    While the result is awaited, the room is cleared, so that the last sentence cannot be rated in
    its place. Clearing it at every rerun would lose a mark that is not saved yet.
    """
    if result and result.done():
        kept = st.container()
        return lambda: kept
    return st.empty().container


def show_realization(tree: Tree, settings: Settings, result: Future[Timed]) -> Realization | None:
    with st.container(border=True, height="stretch", gap="xsmall", key="realization"):
        is_english = open_folder(settings.model.path).card.is_english
        language = "English" if is_english else "a language other than English"
        heading("Realization", f"By BART, fine-tuned on {language}.")
        body: Callable[..., DeltaGenerator] = st.container
        if not result.done():
            waiting = st.empty()
            with waiting:
                _wait_for(result)
            body = waiting.container
        with body(gap="xsmall"):
            try:
                timed = result.result()
            except (InputError, ModelError) as error:
                show_error(str(error))
                if isinstance(error, ModelError):
                    st.button("Try again", on_click=worker().retry)
                return None
            _show_sentences(timed.realization, tree.text or readable(tree.words))
            _show_origin(timed)
    return timed.realization


def _wait_for(future: Future[Timed]) -> None:
    """Each update is also a chance for Streamlit to drop this run when the visitor moves on."""
    while not future.done():
        status = worker().status
        if not isinstance(status, Loading):
            st.progress(0, "Realizing…")
        elif status.total:
            st.progress(
                status.done / status.total, f"{status.task}: {status.done} of {status.total}"
            )
        else:
            st.progress(0, f"{status.task}… The model loads once, for everyone.")
        wait([future], _POLL_SECONDS)


def _show_sentences(realization: Realization, original: str) -> None:
    differs = show_sentence("Model", realization.text, original)
    if original:
        show_small("Differences are marked." if differs else "The same words in the same order.")
    if realization.cut_off:
        show_notice(CUT_OFF_MESSAGE)


def _show_origin(timed: Timed) -> None:
    status = worker().status
    device = f" on {status.device}" if isinstance(status, Ready) else ""
    show_small(f"Took {timed.seconds:.2f} s{device}.")
    show_signature(timed.realization.signature)
    if isinstance(status, Ready) and status.warning:
        show_notice(status.warning)
