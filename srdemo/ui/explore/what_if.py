"""The “What if” tool, which edits the tree in a table."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from srdemo.errors import InputError
from srdemo.languages.edit import editor_for
from srdemo.languages.editing.kept_text import drafted
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import ModelFolder, open_folder
from srdemo.model.unknown_labels import check_feature_values
from srdemo.trees.changing.table import Table, as_table, corrected, from_table
from srdemo.trees.formats.writer import to_conllu
from srdemo.trees.tree import Tree
from srdemo.ui.visit.edits import Edits
from srdemo.ui.widgets.controls import button
from srdemo.ui.widgets.downloads import download_edited
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small

_MOST_ROWS_SHOWN = 13


def show_editor(edits: Edits, folder: ModelFolder) -> None:
    import pandas as pd  # Importing it at the top would delay a new server's first graph.

    state, feedback = st.session_state, edits.feedback
    key = feedback.editor_key
    # The editor holds only changes, and loses them when another tool takes its place.
    if key not in state:
        feedback.editor_rows = edits.table or as_table(edits.latest)
    at_start = feedback.editor_rows

    def remember() -> None:
        if feedback is edits.feedback and key in state:
            edits.table = _with_changes(at_start, state[key])

    def apply(is_correction: bool) -> None:
        remember()
        try:
            if edits.has_unapplied_cells:
                edits.apply_table(*_edited(edits, folder, is_correction))
        except InputError as error:
            edits.feedback.table_error = str(error)

    show_small(
        "Change a cell, such as Number=Plur to Number=Sing. Add a word in the last row: an id such "
        "as 2.5 puts it after word 2. To remove one, tick its left edge and press Delete."
    )
    with st.container(key="editor"):
        st.data_editor(
            pd.DataFrame(at_start, columns=list(as_table(edits.latest)[0])),
            key=key,
            on_change=remember,
            num_rows="dynamic",
            hide_index=True,
            placeholder="",
            height=38 + 35 * (min(len(at_start), _MOST_ROWS_SHOWN) + 1),
            column_config={"Features": st.column_config.TextColumn(width="large")},
        )
    with st.container(horizontal=True):
        button("Realize again", partial(apply, False), type="primary")
        if _is_correctable(edits.latest):
            hint = "The sentence stays what you typed, with its word forms."
            button("Correct the parse", partial(apply, True), help=hint)
        can_undo = edits.earlier or feedback.table_error or edits.has_unapplied_cells
        button("Undo", edits.undo, disabled=not can_undo)
        button("Back to the given tree", edits.start_again, disabled=not edits.earlier)
        _show_download(edits, folder)
    if feedback.table_error:
        show_error(f"{feedback.table_error} Correct the table, or undo the edit.")
    if feedback.notes:
        show_notice(" ".join(feedback.notes))


def _show_download(edits: Edits, folder: ModelFolder) -> None:
    """Offer the tree that the table shows, even if its changes have not been applied."""
    shown = None if edits.has_unapplied_cells else edits.latest
    with suppress(InputError):
        shown = shown or _edited(edits, folder, is_correction=False)[0]
    download_edited(
        "Download as CoNLL-U",
        lambda: to_conllu(drafted(shown, folder.language)) if shown else "",
        "tree.conllu",
        disabled=not shown,
        help=None if shown else "The table is not a tree yet.",
    )


def _edited(edits: Edits, folder: ModelFolder, is_correction: bool) -> tuple[Tree, list[str]]:
    """Return the tree that the table describes, with notes on what was made to agree."""
    table, latest = edits.table or [], edits.latest
    tree, before = from_table(table, latest)
    # A model of the paper's scheme has no list of labels.
    check_feature_values(tree, latest, folder.labels or open_folder(DEFAULT_MODEL).labels)
    if is_correction or (_is_correctable(latest) and _moves_only_arcs(table, latest)):
        return corrected(table, latest), []
    return editor_for(edits.given, folder.language).follow_hand_edit(tree, before)


def _is_correctable(tree: Tree) -> bool:
    return bool(tree.prediction and tree.words)


def _moves_only_arcs(table: Table, tree: Tree) -> bool:
    def words(rows: Table) -> list[tuple[str, str, str]]:
        return [(row["Id"], row["Lemma"], row["Features"]) for row in rows]

    return words(table) == words(as_table(tree))


def _with_changes(table: Table, changes: dict[str, Any]) -> Table:
    """Apply the changes that `st.data_editor` reports to the rows that it was given."""
    edited = [
        row | changes["edited_rows"].get(index, {})
        for index, row in enumerate(table)
        if index not in changes["deleted_rows"]
    ]
    rows = [*edited, *changes["added_rows"]]
    return [{column: row.get(column) or "" for column in table[0]} for row in rows]
