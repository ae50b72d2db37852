"""Passing a tree to Explore from a link or another page, and a whole file to Evaluate."""

from dataclasses import dataclass

import streamlit as st

from srdemo.runtime.settings import Settings
from srdemo.trees.tree import Tree
from srdemo.ui.widgets.format_choice import FormatChoice


@dataclass(frozen=True)
class SentFile:
    name: str
    data: bytes
    format: FormatChoice


def hand_over(tree: Tree, settings: Settings | None, source: str) -> None:
    st.session_state["handover"] = tree, settings, source


def open_in_explore(tree: Tree, settings: Settings | None) -> None:
    hand_over(tree, settings, "From Evaluate")
    st.switch_page("pages/explore.py")


def handed_tree() -> tuple[str, Tree] | None:
    """A tree from elsewhere, with its source's name. Call it before the widgets that it sets."""
    state = st.session_state
    if "handover" in state:
        tree, settings, state["source"] = state.pop("handover")
        state["handed-tree"] = state["source"], tree
        if settings:
            adopt_settings(settings)
    handed: tuple[str, Tree] | None = state.get("handed-tree")
    return handed


def adopt_settings(settings: Settings) -> None:
    """Call it before the widgets that it sets."""
    state = st.session_state
    state["model"], state["chosen-track"] = settings.model.name, settings.track
    state[f"constraints-{settings.model.name}"] = settings.constraints
    state["beams"] = settings.beams


def send_to_evaluate(file: SentFile) -> None:
    st.session_state["sent-file"] = file
    st.switch_page("pages/evaluate.py")


def sent_file() -> SentFile | None:
    file: SentFile | None = st.session_state.get("sent-file")
    return file
