"""The tools under a realization, one at a time, so that none works until it is asked for."""

import streamlit as st

from srdemo.draw.graph import MAX_NODES
from srdemo.realize.realization import Realization
from srdemo.trees.formats.writer import to_conllu
from srdemo.trees.tree import Tree
from srdemo.ui.explore.alternatives import show_n_best, show_side_by_side
from srdemo.ui.explore.sharing import show_drawing_downloads, show_link
from srdemo.ui.explore.what_if import show_editor
from srdemo.ui.views.edits import Edits
from srdemo.ui.views.parse_notes import parse_note
from srdemo.ui.views.selection import Selection
from srdemo.ui.widgets.plain_text import show_small

_TOOLS = ("What if", "Other sentences", "Side by side", "Link and downloads")


def show_parse_tools(tree: Tree) -> None:
    """For a tree that a parser made: a note that says so, and what can be done about it."""
    if not (note := parse_note(tree)):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="parsed"):
        show_small(note)
        st.button("Correct it", on_click=st.session_state.update, args=({"tool": _TOOLS[0]},))
        st.download_button("Download the tree", to_conllu(tree), "tree.conllu", on_click="ignore")


def show_tools(edits: Edits, selection: Selection, realization: Realization | None) -> None:
    tool = st.segmented_control(
        "Look closer", _TOOLS, key="tool", label_visibility="collapsed", persist_state="session"
    )
    if not tool:
        return
    with st.container(border=True, gap="small", key="closer"):
        if tool == "What if":
            show_editor(edits, selection.folder)
        elif tool == "Other sentences" and realization:
            show_n_best(selection, realization)
        elif tool == "Side by side" and realization:
            show_side_by_side(selection)
        elif tool == "Link and downloads" and len(selection.tree.nodes) <= MAX_NODES:
            show_link(selection.tree, selection.settings)
            show_drawing_downloads(selection)
        else:
            st.write("This tree cannot be shown that way, for the cause given above.")
