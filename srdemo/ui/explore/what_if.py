"""Editing the tree in a table, with every step undoable."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from srdemo.errors import InputError
from srdemo.languages.language import Language
from srdemo.trees.editing import Table, as_table, corrected, from_table
from srdemo.trees.formats.writer import to_conllu
from srdemo.trees.tree import Tree
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small

_MOST_ROWS_SHOWN = 13


@dataclass
class Edits:
    """A tree's history, from the given one to the latest. A new `key` resets the table."""

    trees: list[Tree]
    notes: list[str] = field(default_factory=list)
    fault: str = ""
    key: str = field(default_factory=secrets.token_hex)

    @property
    def earlier(self) -> Tree | None:
        return self.trees[-2] if len(self.trees) > 1 else None

    def apply(self, language: Language, is_correction: bool = False) -> None:
        """Take the table's changes. A correction is another analysis of the same sentence."""
        if self.key not in st.session_state:
            return
        latest = self.trees[-1]
        table = _with_changes(as_table(latest), st.session_state[self.key])
        if table == as_table(latest):
            self._keep(self.trees)
            return
        try:
            if is_correction or (is_correctable(latest) and _moves_only_arcs(table, latest)):
                self._keep([*self.trees, corrected(table, latest)])
                return
            tree, before = from_table(table, latest)
        except InputError as error:
            self.fault = str(error)
            return
        tree, notes = language.with_agreement(tree, before)
        self._keep([*self.trees, tree])
        self.notes = notes

    def undo(self) -> None:
        self._keep(self.trees if self.fault else self.trees[:-1] or self.trees)

    def start_again(self) -> None:
        self._keep(self.trees[:1])

    def _keep(self, trees: list[Tree]) -> None:
        self.trees, self.notes, self.fault, self.key = trees, [], "", secrets.token_hex()


def edits_of(tree: Tree) -> Edits:
    """Each tree keeps its edits for the visit, so that a look at another loses none."""
    by_tree: dict[Tree, Edits] = st.session_state.setdefault("edits", {})
    for other in [key for key, edits in by_tree.items() if key != tree and not edits.earlier]:
        del by_tree[other]
    edits = by_tree.setdefault(tree, Edits([tree]))
    edits.trees[0] = tree
    return edits


def show_editor(edits: Edits, language: Language) -> None:
    import pandas as pd  # Here, as it would hold up a fresh server's first graph for a second.

    table = as_table(edits.trees[-1])
    show_small(
        "Change a cell, such as Number=Plur to Number=Sing. Add a word in the last row: an id such "
        "as 2.5 puts it after word 2. To remove one, tick its left edge and press Delete."
    )
    with st.container(key="editor"), st.form("what-if", border=False):
        st.data_editor(
            pd.DataFrame(table),
            key=edits.key,
            num_rows="dynamic",
            hide_index=True,
            placeholder="",
            height=38 + 35 * (min(len(table), _MOST_ROWS_SHOWN) + 1),
            column_config={"Features": st.column_config.TextColumn(width="large")},
        )
        with st.container(horizontal=True):
            st.form_submit_button(
                "Realize again", type="primary", on_click=edits.apply, args=(language,)
            )
            if is_correctable(edits.trees[-1]):
                st.form_submit_button(
                    "Correct the parse",
                    on_click=edits.apply,
                    args=(language, True),
                    help="The sentence stays what you typed, with its word forms.",
                )
    with st.container(horizontal=True):
        st.button("Undo", on_click=edits.undo, disabled=not (edits.earlier or edits.fault))
        st.button("Back to the given tree", on_click=edits.start_again, disabled=not edits.earlier)
        st.download_button(
            "Download as CoNLL-U", to_conllu(edits.trees[-1]), "tree.conllu", on_click="ignore"
        )
    if edits.fault:
        show_error(f"{edits.fault} Mend the table, or undo the edit.")
    if edits.notes:
        show_notice(" ".join(edits.notes))


def is_correctable(tree: Tree) -> bool:
    return bool(tree.prediction and tree.words)


def _moves_only_arcs(table: Table, tree: Tree) -> bool:
    def words(rows: Table) -> list[tuple[str, str, str]]:
        return [(row["Id"], row["Lemma"], row["Features"]) for row in rows]

    return words(table) == words(as_table(tree))


def _with_changes(table: Table, changes: dict[str, Any]) -> Table:
    edited = [
        row | changes["edited_rows"].get(index, {})
        for index, row in enumerate(table)
        if index not in changes["deleted_rows"]
    ]
    rows = [*edited, *changes["added_rows"]]
    return [{column: row.get(column) or "" for column in table[0]} for row in rows]
