"""A tree with the record of the edits that made it, each of which can be undone."""

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator, PrivateAttr

from srdemo.errors import InputError
from srdemo.languages.editing.transforms import Editor, Value
from srdemo.trees.changing.table import Table, as_table
from srdemo.trees.formats.packing import pack, unpack
from srdemo.trees.formats.writer import to_conllu
from srdemo.trees.tree import Tree

PackedTree = Annotated[
    Tree,
    PlainValidator(lambda tree: tree if isinstance(tree, Tree) else unpack(str(tree))),
    PlainSerializer(pack),
]


def tree_key(tree: Tree) -> str:
    """Hash a tree's CoNLL-U, which packing leaves the same, without its id or a parser's doubts."""
    content = to_conllu(replace(tree, sent_id="", prediction=None))
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


class Edit(BaseModel, frozen=True):
    """One edit, with the tree as it was before."""

    before: PackedTree
    undone_by: tuple[str, Value | None] | None = None
    """For a switch, its name and the value that it had. None for an edit in the table."""


@dataclass
class Feedback:
    """What the page shows about the latest tree until the next edit. It is never serialized."""

    notes: list[str] = field(default_factory=list)
    table_error: str = ""
    switch_error: str = ""
    editor_key: str = field(default_factory=secrets.token_hex)
    editor_rows: Table = field(default_factory=list)
    """The rows that the editor was opened with. The widget holds only the changes to them."""


class Edits(BaseModel):
    """The latest version of a tree, and the edits that led to it, oldest first."""

    latest: PackedTree
    history: list[Edit] = Field(default_factory=list)
    table: Table | None = None
    """The editor's rows, with any cells that have not been applied yet."""
    _feedback: Feedback = PrivateAttr(default_factory=Feedback)

    @property
    def feedback(self) -> Feedback:
        return self._feedback

    @property
    def given(self) -> Tree:
        """The tree before any edit."""
        return self.history[0].before if self.history else self.latest

    @property
    def earlier(self) -> Tree | None:
        """The tree before the last edit, or None if there was no edit."""
        return self.history[-1].before if self.history else None

    @property
    def has_unapplied_cells(self) -> bool:
        return self.table is not None and self.table != as_table(self.latest)

    @property
    def is_empty(self) -> bool:
        return not (self.history or self.has_unapplied_cells)

    def apply_table(self, tree: Tree, notes: list[str]) -> None:
        """Record an edit in the table, which gave this tree."""
        self._go_to(tree, [*self.history, Edit(before=self.latest)])
        self.feedback.notes = notes

    def switch(self, name: str, value: Value | None, editor: Editor) -> None:
        """Set one switch of the grammar, or leave the reason why not in the feedback."""
        if self.has_unapplied_cells:
            refusal = "The table under “What if” has changes. Apply or undo those first."
            self.feedback.switch_error = refusal
        elif self.history and self.history[-1].undone_by == (name, value):
            # Undoing restores what the opposite edit could not, such as “she” from “they”.
            self._step_back()
        elif value is not None:
            # An edit with no opposite, such as asking for the subject, gives way to another value.
            is_replaced = self.history and self.history[-1].undone_by == (name, None)
            tree, history = (
                (self.history[-1].before, self.history[:-1])
                if is_replaced
                else (self.latest, self.history)
            )
            edit = Edit(before=tree, undone_by=(name, editor.read(tree).get(name)))
            try:
                if (edited := editor.apply(tree, {name: value})) is not tree:
                    self._go_to(edited, [*history, edit])
            except InputError as error:
                self.feedback.switch_error = str(error)

    def undo(self) -> None:
        """Discard the cells that have not been applied or, if there are none, the last edit."""
        if self.has_unapplied_cells or self.feedback.table_error or not self.history:
            self._go_to(self.latest, self.history)
        else:
            self._step_back()

    def start_again(self) -> None:
        self._go_to(self.given, [])

    def attach_to(self, given: Tree) -> None:
        """Start the history from an equal tree, which may have moved to another id or line."""

        def moved(tree: Tree) -> Tree:
            return replace(tree, sent_id=given.sent_id, line=given.line)

        trees = [given, *(moved(edit.before) for edit in self.history[1:])]
        self.latest = moved(self.latest) if self.history else given
        self.history = [
            Edit(before=tree, undone_by=edit.undone_by)
            for tree, edit in zip(trees, self.history, strict=False)
        ]

    def shortened(self, most: int) -> "Edits":
        """Return a copy with at most this many edits, in which the oldest are merged into one."""
        history = self.history
        if len(history) > most:
            history = [Edit(before=self.given), *history[len(history) - most + 1 :]]
        return Edits(latest=self.latest, history=history, table=self.table)

    def _step_back(self) -> None:
        self._go_to(self.history[-1].before, self.history[:-1])

    def _go_to(self, tree: Tree, history: list[Edit]) -> None:
        self.latest, self.history, self.table, self._feedback = tree, history, None, Feedback()
