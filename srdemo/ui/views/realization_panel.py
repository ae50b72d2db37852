"""Waiting for the model, and showing its sentence beside the original."""

from collections.abc import Callable
from concurrent.futures import Future
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from srdemo.errors import InputError, ModelError
from srdemo.parsing.check.wording import compare_wording
from srdemo.realize.alignment import align
from srdemo.realize.realization import CUT_OFF_MESSAGE, Realization
from srdemo.runtime.messages import TimedRealization
from srdemo.trees.tree import Tree
from srdemo.ui.server.shared import worker
from srdemo.ui.views.linked_views import show_legend
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.sentences import show_sentence
from srdemo.ui.views.waiting import realization_of, show_progress_until
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small


def reserve_place(result: Future[TimedRealization] | None) -> Callable[[], DeltaGenerator]:
    """Reserve a place for what depends on a result, and return a function that opens it.

    While the result is awaited, the place is cleared, so that the previous sentence cannot be rated
    by mistake. Clearing it at every rerun would lose a mark that is not saved yet.
    """
    if result and result.done():
        kept = st.container()
        return lambda: kept
    return st.empty().container


def show_realization(
    selection: Selection,
    result: Future[TimedRealization],
    earlier: Tree | None = None,
    read_as: str = "",
) -> tuple[Realization, DeltaGenerator] | None:
    """Show the sentence above the original, or above that of `earlier`, the tree before an edit.

    Return the realization and a place under it for the meaning check, or None if the model failed.
    """
    with st.container(border=True, height="stretch", gap="xxsmall", key="realization"):
        heading("Realization", f"By BART, fine-tuned on {selection.language.name}.")
        body: Callable[..., DeltaGenerator] = st.container
        if not result.done():
            waiting = st.empty()
            with waiting:
                show_progress_until(result)
            body = waiting.container
        with body(gap="xxsmall"):
            try:
                timed = result.result()
            except (InputError, ModelError) as error:
                show_error(str(error))
                if isinstance(error, ModelError):
                    st.button("Try again", on_click=worker().retry)
                return None
            _show_sentences(timed.realization, selection, earlier)
            check_place = st.container()
            _show_details(timed, selection.tree, read_as)
    return timed.realization, check_place


def _show_sentences(realization: Realization, selection: Selection, earlier: Tree | None) -> None:
    label, other = "Original", selection.original
    if earlier:
        before = Selection(earlier, selection.settings)
        # An edit keeps the given sentence's words, which the model's blind guess at it may not.
        said = None if before.original and selection.tree.edited else realization_of(before)
        label, other = "Before", said.text if said else before.original
    alignment = align(realization, selection.given, selection.folder)
    differs = show_sentence(
        "Edited" if earlier else "Model", realization.text, other, label, alignment
    )
    words, orthography = selection.tree.words, selection.language.orthography
    is_same = not words or compare_wording(words, realization.tokens, orthography).is_same
    if other and is_same and not differs:
        show_small("The same words in the same order.")
    show_legend(alignment)
    if realization.cut_off:
        show_notice(CUT_OFF_MESSAGE)


def _show_details(timed: TimedRealization, tree: Tree, read_as: str) -> None:
    ready = worker().ready
    device = f" on {ready.device}" if ready else ""
    facts = f"Took {timed.seconds:.2f} s{device}. Id: {tree.sent_id}, line {tree.line:,}."
    if read_as:
        facts += f" Read as {read_as}."
    st.html(
        f'<details class="sr-details"><summary>Details</summary>'
        f'<div class="sr-small">{escape(facts)}</div>'
        f'<div class="sr-signature">{escape(timed.realization.signature)}</div></details>'
    )
    if ready and ready.warning:
        show_notice(ready.warning)
