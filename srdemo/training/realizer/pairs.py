"""Training pairs: a track's tree, and the sentence that it came from."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from srdemo.languages.language import Language
from srdemo.trees.tracks import BlindTree, blind
from srdemo.trees.tree import Node, Track, Tree

# Every English treebank has these.
_COMMON_SUBTYPES = frozenset({"acl:relcl", "aux:pass", "compound:prt", "nmod:poss", "nsubj:pass"})


@dataclass(frozen=True, slots=True)
class TrainingPair:
    """A tree and its sentence. `positions` has each node's place in `words`, or -1 for a dummy."""

    tree: BlindTree
    words: tuple[str, ...]
    positions: tuple[int, ...]

    @property
    def half(self) -> int:
        """The half of the data that the pair is in: 0 or 1, whatever its track or annotation."""
        return zlib.crc32(" ".join(self.words).encode()) % 2


def make_pairs(
    trees: Iterable[Tree], tracks: Sequence[Track], language: Language, restyled_share: float = 0
) -> list[TrainingPair]:
    """Make a pair for each UD tree and track, with no repeats. Some shallow trees are restyled."""
    generator = random.Random(0)
    pairs: dict[TrainingPair, None] = {}
    for tree in trees:
        position_of = {node.id: position for position, node in enumerate(tree.nodes)}
        for track in tracks:
            is_restyled = track == "shallow" and generator.random() < restyled_share
            blind_tree, ids = blind(
                _restyled(tree) if is_restyled else tree, track, language.function_words
            )
            positions = tuple(position_of.get(node_id, -1) for node_id in ids)
            pairs[TrainingPair(blind_tree, tree.words, positions)] = None
    return list(pairs)


def with_fewer_shallow(
    pairs: Iterable[TrainingPair], share: float, seed: int
) -> list[TrainingPair]:
    """Keep every deep pair, and about this share of the shallow ones."""
    generator = random.Random(f"shallow {seed}")
    return [pair for pair in pairs if pair.tree.track == "deep" or generator.random() < share]


def _restyled(tree: Tree) -> Tree:
    """Relabel a tree as another treebank might, so that a model does not lean on one style."""
    return replace(tree, nodes=tuple(replace(n, relation=_relation(n)) for n in tree.nodes))


def _relation(node: Node) -> str:
    # A noun before a noun is then known by its lack of a preposition alone, and has no `lin`.
    if node.relation == "compound" and node.upos in ("NOUN", "PROPN"):
        return "nmod"
    return node.relation if node.relation in _COMMON_SUBTYPES else node.base_relation
