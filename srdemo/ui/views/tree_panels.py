"""The panels that show a tree's graphs, its arcs and its linearized string."""

from collections.abc import Sequence

import streamlit as st
from graphviz import Digraph
from streamlit.delta_generator import DeltaGenerator

from srdemo.draw.graph import MAX_NODES, check_size, input_graph, track_graph
from srdemo.errors import InputError
from srdemo.model.inputs import model_input
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import Track, Tree
from srdemo.ui.views.linked_views import show_arcs, show_graph, show_linked_string
from srdemo.ui.views.selection import Selection
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error

_MOST_NODES_SIDE_BY_SIDE = 14
_WHAT_IS_LEFT: dict[Track, str] = {
    "shallow": "Lemmas, in no order.",
    "deep": "Content words, in no order.",
}


def show_graphs(
    selection: Selection, under: DeltaGenerator, beside: DeltaGenerator
) -> DeltaGenerator:
    """Show the graphs, and return a place for the string.

    A small tree's first graph goes `beside` the sentence, and its string `under` it. A large
    tree's graphs need the page's width, so its string goes beside.
    """
    tree, track = selection.tree, selection.settings.track
    try:
        check_size(tree)
    except InputError as error:
        show_error(str(error))
        return beside
    given = selection.given
    left = track_graph(given.tree, given.node_ids)
    graphs = [(f"What the {track} track leaves", _WHAT_IS_LEFT[track], left)]
    if tree.format == "ud":
        note = "The deep track removes the dashed words." if track == "deep" else _origin(selection)
        graphs.insert(0, ("The tree", note, input_graph(tree, set(given.node_ids))))
    else:
        graphs = [("The tree", f"In the {track} format, so it takes no other track.", left)]
    if len(tree.nodes) > _MOST_NODES_SIDE_BY_SIDE:
        show_titled_graphs(tree, graphs)
        return beside
    _show_in([beside, st.container()][: len(graphs)], graphs)
    return under


def _origin(selection: Selection) -> str:
    if selection.is_edited:
        return "As you edited it."
    prediction = selection.tree.prediction
    return "As a model parsed it." if prediction and prediction.is_whole else "As it was given."


def show_arcs_panel(tree: Tree) -> None:
    if len(tree.nodes) > MAX_NODES:
        return  # The graph's panel says why.
    with st.container(border=True, gap="xsmall", key="arcs"):
        heading("As arcs" if tree.format == "ud" else "As arcs, by line")
        show_arcs(tree, "arc-diagram")


def show_titled_graphs(
    tree: Tree, graphs: list[tuple[str, str, Digraph]], enlargement: float = 1
) -> None:
    """Show graphs, each with a title and a note. Small ones stand side by side."""
    is_small = len(tree.nodes) <= _MOST_NODES_SIDE_BY_SIDE
    places = st.columns(len(graphs)) if is_small else [st.container() for _ in graphs]
    _show_in(places, graphs, enlargement)


def _show_in(
    places: Sequence[DeltaGenerator], graphs: list[tuple[str, str, Digraph]], enlargement: float = 1
) -> None:
    for index, (place, (title, note, graph)) in enumerate(zip(places, graphs, strict=True)):
        with place.container(border=True, height="stretch", gap="xxsmall", key=f"graph-{index}"):
            heading(title, note)
            show_graph(graph, title, f"drawing-{index}", enlargement)


def show_string(selection: Selection, scheme: Scheme) -> None:
    with st.container(border=True, height="stretch", gap="xxsmall", key="linearized"):
        folder = selection.folder
        if scheme == folder.card.scheme:
            heading("Linearized", "What the model reads.")
            show_linked_string(selection.given)
        else:
            heading("Linearized", "The paper's scheme. The model still reads the tree scheme.")
            show_linked_string(
                model_input(folder, selection.tree, selection.settings.track, scheme)
            )
