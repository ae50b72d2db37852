"""The views whose words light up together: the drawings, the string and the realization."""

from html import escape
from itertools import groupby
from pathlib import Path

import streamlit as st
from graphviz import Digraph

from srdemo.draw.arc_svg import arc_svg
from srdemo.draw.arcs import arc_diagram
from srdemo.draw.files import laid_out
from srdemo.draw.graph import node_class
from srdemo.model.inputs import ModelInput
from srdemo.realize.alignment import Alignment
from srdemo.realize.realization import UNSURE_BELOW
from srdemo.scoring.differences import Marked
from srdemo.trees.tree import Tree
from srdemo.ui.widgets.frame import asset
from srdemo.ui.widgets.plain_text import show_small

_EM_SPACE = "\u2003"  # It separates listed words, as a comma could be one of them.
_LINKING_JS, _DRAWING_JS, _DRAWING_HTML = (
    asset(__file__, name) for name in ("linking.js", "drawing.js", "drawing.html")
)
_SMALLEST_GRAPH = 0.6  # A graph that would have to shrink below this scale scrolls instead.


def link_views() -> None:
    """Add the views' style, and the script that lights up a word in all of them."""
    for name in ("views.css", "screen.css"):
        st.html(Path(__file__).with_name("assets") / name)
    st.components.v2.component("linking", js=_LINKING_JS)(key="linking")


def show_arcs(tree: Tree, key: str, enlargement: float = 1) -> None:
    diagram = arc_diagram(tree)
    _show_drawing(
        arc_svg(diagram), "sr-arcs", "The tree as arcs", key, (min(1, 1 / enlargement), enlargement)
    )
    if not all(arc.is_projective for arc in diagram.arcs):
        show_small("A dashed arc is not projective. The constraints seldom give such an order.")


def show_graph(graph: Digraph, title: str, key: str, enlargement: float = 1) -> None:
    """Show a graph that the server lays out, as `st.graphviz_chart` takes a browser a second."""
    svg = laid_out(graph.source)
    label, scales = f"{title}, as a graph", (_SMALLEST_GRAPH, enlargement)
    _show_drawing(svg[svg.index("<svg") :], "sr-graph", label, key, scales)


def _show_drawing(svg: str, kind: str, label: str, key: str, scales: tuple[float, float]) -> None:
    """Show an SVG that is scaled to fill its place, within the least and greatest of `scales`."""
    drawing = st.components.v2.component(
        "drawing", html=_DRAWING_HTML, js=_DRAWING_JS, isolate_styles=False
    )
    drawing(key=key, data={"svg": svg, "kind": kind, "label": label, "scales": scales})


def show_linked_string(given: ModelInput) -> None:
    ids, spans = given.node_ids, []
    for piece in given.pieces:
        if piece.node is not None:
            stop = ' tabindex="0"' if piece.is_word else ""
            spans.append(
                f'<span class="{node_class(ids[piece.node])}"{stop}>{escape(piece.shown)}</span>'
            )
        elif piece.shown:
            spans.append(escape(piece.shown))
    button = '<button type="button" class="sr-copy">Copy</button>'
    st.html(f'<div class="sr-string"><code dir="ltr">{" ".join(spans)}</code>{button}</div>')


def linked_words(alignment: Alignment, stretches: Marked) -> str:
    """Return a realization as HTML, with words linked to nodes and marked as in `stretches`."""
    marks = [is_marked for stretch, is_marked in stretches for _ in stretch]
    html, end = "", 0
    for word in alignment.words:
        runs = groupby(enumerate(word.text, word.start), lambda entry: marks[entry[0]])
        texts = ((escape("".join(letter for _, letter in run)), mark) for mark, run in runs)
        inner = "".join(f"<mark>{text}</mark>" if mark else text for text, mark in texts)
        kinds = node_class(word.node) if word.node else f"sr-{word.origin}"
        if word.probability < UNSURE_BELOW:
            kinds += " sr-unsure"
        if word.start > end:
            html += " "
        html += f'<span class="{kinds}" tabindex="0" title="{word.probability:.0%}">{inner}</span>'
        end = word.start + len(word.text)
    return html


def show_legend(alignment: Alignment) -> None:
    """List the marked words as text, for a reader who cannot see the marks."""
    words = alignment.words
    _list("Supplied by the model (+)", [word.token for word in words if word.origin == "supplied"])
    unsure = [word for word in words if word.probability < UNSURE_BELOW]
    _list("Unsure (wavy)", [f"{word.token} ({word.probability:.0%})" for word in unsure])
    show_faults(alignment)


def show_faults(alignment: Alignment) -> None:
    _list("Invented (!)", [word.token for word in alignment.words if word.origin == "invented"])
    _list("Dropped", list(alignment.dropped.values()))


def _list(kind: str, words: list[str]) -> None:
    if words:
        show_small(f"{kind}: {_EM_SPACE.join(words)}")
