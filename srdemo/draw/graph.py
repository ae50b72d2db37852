"""A tree as a Graphviz graph."""

import re

import graphviz

from srdemo.errors import InputError
from srdemo.trees.tracks import blind, convert
from srdemo.trees.tree import BLANK, Node, Track, Tree

# Laying out a much larger graph would hold up every visitor.
MAX_NODES = 500
_LONGEST_LINE = 26
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Ink stands on a fill of its own, and all else is a middle gray, so one drawing suits both themes.
INK, _MUTED_INK, FILL, GRAY = "#1f2937", "#4b5563", "#dff3f0", "#7c8594"


def input_graph(tree: Tree, track: Track | None = None) -> graphviz.Digraph:
    """The tree as it was given. Words that `track` removes are gray and dashed."""
    kept = {node.id for node in (convert(tree, track) if track else tree).nodes}
    graph = _empty_graph(tree)
    for node in tree.nodes:
        word = node.lemma if node.form == BLANK else node.form
        _add(graph, node, word, [node.upos], dropped=node.id not in kept)
    return graph


def track_graph(tree: Tree, track: Track) -> graphviz.Digraph:
    """What the track leaves. Siblings stand in order of content, as the words' order is gone."""
    graph = _empty_graph(tree)
    by_id = {node.id: node for node in convert(tree, track).nodes}
    for node in (by_id[node_id] for node_id in blind(tree, track)[1]):
        values = [value or name for name, value in node.feats]
        lin = [f"lin={node.lin:+d}"] if node.lin else []
        details = [*values, *lin]
        rows = [" ".join(details[start : start + 3]) for start in range(0, len(details), 3)]
        _add(graph, node, node.lemma, [node.upos, *rows], dropped=False)
    return graph


def node_class(node_id: int) -> str:
    """What every view of a node has, so that a page can light them up together."""
    return f"sr-node sr-node-{node_id}"


def writable(text: str) -> str:
    """XML has no way to write control characters."""
    return _NOT_XML.sub("\ufffd", text)


def check_size(tree: Tree) -> None:
    if len(tree.nodes) > MAX_NODES:
        raise InputError(
            f"The sentence has {len(tree.nodes):,} words; the limit for drawing is {MAX_NODES}."
        )


def _empty_graph(tree: Tree) -> graphviz.Digraph:
    check_size(tree)
    font = {"fontname": "Arial,sans-serif"}
    return graphviz.Digraph(
        graph_attr={
            "bgcolor": "transparent",
            "ordering": "out",
            "nodesep": "0.14",
            "ranksep": "0.2",
        },
        node_attr=font | {"shape": "box", "fontsize": "13", "margin": "0.08,0.04", "width": "0.4"},
        edge_attr=font | {"color": GRAY, "fontcolor": GRAY, "fontsize": "11", "arrowsize": "0.6"},
    )


def _add(graph: graphviz.Digraph, node: Node, word: str, details: list[str], dropped: bool) -> None:
    small = "<BR/>".join(_as_text(detail) for detail in details)
    ink, small_ink = (GRAY, GRAY) if dropped else (INK, _MUTED_INK)
    graph.node(
        str(node.id),
        f'<{_as_text(word)}<BR/><FONT POINT-SIZE="9" COLOR="{small_ink}">{small}</FONT>>',
        style="rounded,dashed" if dropped else "rounded,filled",
        fillcolor=FILL,
        fontcolor=ink,
        color=GRAY,
        tooltip=" ",
        **{"class": node_class(node.id)},
    )
    if node.head:
        label = f"<&nbsp;{_as_text(node.relation)} >"  # SVG would drop a plain space in front.
        graph.edge(str(node.head), str(node.id), label, tooltip=" ")


def _as_text(text: str) -> str:
    """Text for an HTML-like label, in lines short enough to keep a URL's box narrow."""
    characters = [_escaped(character) for character in writable(text)] or [" "]
    starts = range(0, len(characters), _LONGEST_LINE)
    return "<BR/>".join("".join(characters[start : start + _LONGEST_LINE]) for start in starts)


def _escaped(character: str) -> str:
    # Graphviz reads \N and its like even in these labels, and takes a lone ] for markup.
    special = {"\\": "\\\\", "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "]": "&#93;"}
    return special.get(character, character)
