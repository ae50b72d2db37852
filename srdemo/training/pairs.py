"""Training pairs: a track's tree, and the sentence that it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from srdemo.trees.tracks import BlindTree, blind
from srdemo.trees.tree import Track, Tree


@dataclass(frozen=True, slots=True)
class Pair:
    """`positions` gives each node's place in `words`, or -1 for a dummy subject."""

    tree: BlindTree
    words: tuple[str, ...]
    positions: tuple[int, ...]


def make_pairs(trees: Iterable[Tree], tracks: Sequence[Track]) -> list[Pair]:
    """One pair a UD tree and track, without repeats."""
    pairs: dict[Pair, None] = {}
    for tree in trees:
        position_of = {node.id: position for position, node in enumerate(tree.nodes)}
        for track in tracks:
            blind_tree, ids = blind(tree, track)
            positions = tuple(position_of.get(node_id, -1) for node_id in ids)
            pairs[Pair(blind_tree, tree.words, positions)] = None
    return list(pairs)
