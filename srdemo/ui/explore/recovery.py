"""A copy of the visitor's work that their browser holds, for when the server has forgotten it.

A restart, or two minutes offline, ends a session. The open page then starts a new one, and sends
its widgets' values along. So the copy is the value of a hidden widget.
"""

import streamlit as st
from pydantic import BaseModel, Field, ValidationError
from streamlit.delta_generator import DeltaGenerator

from srdemo.errors import InputError, ModelError
from srdemo.runtime.settings import Settings
from srdemo.trees.editing import Table
from srdemo.trees.formats.packing import pack, unpack
from srdemo.trees.tree import Tree
from srdemo.ui.explore.sharing import OPENED_LINK, settings_as_query, settings_in
from srdemo.ui.server.demo import is_demo
from srdemo.ui.views.edits import Edits, edits_of
from srdemo.ui.views.handover import adopt_settings, hand_over
from srdemo.ui.widgets.plain_text import show_error, show_notice

_MOST_EDITS_KEPT = 20
# The browser still has their text, so these sources give their tree again.
_LASTING_SOURCES = ("Type", "Example")


class _Work(BaseModel):
    """What a visitor has on the page. `trees` are packed, from the given one to the latest."""

    source: str
    position: int = Field(ge=1)
    settings: dict[str, str]
    opened_link: dict[str, str] | None
    trees: list[str] = Field(max_length=_MOST_EDITS_KEPT + 1)
    table: Table | None


class Recovery:
    """Restores the work in a session's first run, and renews the copy in all later ones.

    Make it before any widget.
    """

    def __init__(self) -> None:
        self._place: DeltaGenerator | None = st.container(key="recovery")
        state = st.session_state
        if "source" not in state and "handover" not in state:
            if copy := _hidden_box(self._place):
                _restore(copy)
            self._place = None

    def edits_of(self, given: Tree) -> Edits:
        edits = edits_of(given)
        packed, trees, table = st.session_state.pop("recovered-edits", (None, [], None))
        if packed and packed == pack(given):
            edits.trees, edits.table = [given, *trees], table
        return edits

    def keep(self, source: str, edits: Edits | None, settings: Settings) -> None:
        if not self._place:
            return
        state = st.session_state
        trees = [edits.trees[0], *edits.trees[1:][-_MOST_EDITS_KEPT:]] if edits else []
        state["recovery-copy"] = _Work(
            source=source,
            position=state.get("position-Type", 1),
            settings=settings_as_query(settings),
            opened_link=state.get(OPENED_LINK),
            trees=[pack(tree) for tree in trees],
            table=edits.table if edits else None,
        ).model_dump_json()
        _hidden_box(self._place)


def _hidden_box(place: DeltaGenerator) -> str:
    return place.text_input("A copy of your work", key="recovery-copy")


def _restore(copy: str) -> None:
    state = st.session_state
    try:
        work = _Work.model_validate_json(copy)
        trees, settings = [unpack(each) for each in work.trees], settings_in(work.settings)
    except (ValidationError, InputError, ModelError):
        show_error("The server lost this page's work, and any rating just made was not saved.")
        return
    adopt_settings(settings)
    state["position-Type"], state[OPENED_LINK] = work.position, work.opened_link
    notice = "The connection was lost. Your tree, edits and settings are back."
    if work.source in _LASTING_SOURCES or not trees:
        state["source"] = work.source if work.source in _LASTING_SOURCES else "Upload"
    elif work.source == "Upload":
        hand_over(trees[0], None, "From your file")
        notice += " For the file's other sentences, upload it again."
    else:
        hand_over(trees[0], None, work.source)
    if trees:
        given = work.trees[0] if work.source in _LASTING_SOURCES else pack(trees[0])
        state["recovered-edits"] = given, trees[1:], work.table
    if not is_demo():
        notice += " A rating is not saved unless its scale says “Saved.”"
    show_notice(notice)
