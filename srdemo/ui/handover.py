"""Opening a tree from another page in Explore."""

from typing import Final

import streamlit as st

from srdemo.runtime.messages import Settings
from srdemo.trees.tree import Tree

HANDED_SOURCE: Final = "From Evaluate"


def open_in_explore(tree: Tree, settings: Settings | None) -> None:
    st.session_state["handover"] = tree, settings
    st.switch_page("pages/explore.py")


def handed_tree() -> Tree | None:
    """Call this before Explore's widgets are made: a new tree sets them."""
    state = st.session_state
    if "handover" in state:
        state["handed-tree"], settings = state.pop("handover")
        state["source"] = HANDED_SOURCE
        if settings:
            state["model"], state["chosen-track"] = settings.model.name, settings.track
            state[f"constraints-{settings.model.name}"] = settings.constraints
            state["beams"] = settings.beams
    tree: Tree | None = state.get("handed-tree")
    return tree
