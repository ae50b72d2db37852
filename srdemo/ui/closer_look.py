"""The tools under a realization, one at a time, so that none works until it is asked for."""

import streamlit as st

from srdemo.draw.graph import MAX_NODES
from srdemo.realize.folder import open_folder
from srdemo.realize.realization import Realization
from srdemo.runtime.messages import Settings
from srdemo.text.detokenize import readable
from srdemo.ui.alternatives import show_n_best, show_side_by_side
from srdemo.ui.sharing import show_drawing_downloads, show_link
from srdemo.ui.what_if import Edits, show_editor

_TOOLS = ("What if", "Other sentences", "Side by side", "Link and downloads")


def show_tools(edits: Edits, settings: Settings, realization: Realization | None) -> None:
    tree = edits.trees[-1]
    tool = st.segmented_control(
        "Look closer", _TOOLS, key="tool", label_visibility="collapsed", persist_state="session"
    )
    if not tool:
        return
    with st.container(border=True, gap="small", key="closer"):
        if tool == "What if":
            show_editor(edits, open_folder(settings.model.path).card.is_english)
        elif tool == "Other sentences" and realization:
            show_n_best(tree, settings, realization)
        elif tool == "Side by side" and realization:
            show_side_by_side(tree, settings, tree.text or readable(tree.words))
        elif tool == "Link and downloads" and len(tree.nodes) <= MAX_NODES:
            show_link(tree, settings)
            show_drawing_downloads(tree, settings.track)
        else:
            st.write("This tree cannot be shown that way, for the cause given above.")
