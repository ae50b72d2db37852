"""Which node each word of a realization says, and what was supplied, invented or dropped."""

from dataclasses import dataclass
from typing import Literal

from srdemo.realize.folder import ModelFolder
from srdemo.realize.realization import Realization
from srdemo.text.inflections import inflections
from srdemo.trees.linearize import linearize_blind, word_order
from srdemo.trees.tracks import blind
from srdemo.trees.tree import Track, Tree

UNSURE_BELOW = 0.6


@dataclass(frozen=True)
class SaidWord:
    """`start` is its place in the realization's text."""

    text: str
    start: int
    node: int | None
    origin: Literal["tree", "supplied", "invented"]
    probability: float


@dataclass(frozen=True)
class Alignment:
    """`dropped` has the lemmas of the nodes that no word says, by their id."""

    words: list[SaidWord]
    dropped: dict[int, str]


def align(realization: Realization, tree: Tree, track: Track, folder: ModelFolder) -> Alignment:
    """Free decoding names no nodes, so its words are matched to them by their possible forms."""
    blind_tree, ids = blind(tree, track)
    order = word_order(linearize_blind(blind_tree, folder.card.scheme, folder.order))
    unsaid = {ids[i]: blind_tree.nodes[i] for i in order if not blind_tree.is_silent(i)}
    nodes = list(realization.nodes)
    is_free = all(node is None for node in nodes)
    if is_free:
        forms = {
            node_id: {
                form.lower()
                for form in (
                    node.lemma,
                    *folder.lexicon.candidates(node, track),
                    # In any tense or number: a wrong form is neither dropped nor invented.
                    *inflections(node.lemma, node.upos, (("Number", "Plur"),), "deep"),
                )
            }
            for node_id, node in unsaid.items()
        }
        for index, token in enumerate(realization.tokens):
            nodes[index] = next((n for n, fit in forms.items() if token.lower() in fit), None)
            forms.pop(nodes[index] or 0, None)
    may_add = set(folder.lexicon.free_words) if track == "deep" else set()
    words, end = [], 0
    for token, node, chance in zip(
        realization.tokens, nodes, realization.probabilities, strict=True
    ):
        start = end + realization.text.startswith(" ", end)
        # The first capital can make a word longer, as ß becomes SS.
        capitalized = token[:1].upper() + token[1:]
        text = capitalized if realization.text.startswith(capitalized, start) else token
        end = start + len(text)
        is_added = not is_free or token.lower() in may_add
        words.append(
            SaidWord(
                text,
                start,
                node,
                "tree" if node else "supplied" if is_added else "invented",
                chance,
            )
        )
    return Alignment(words, {i: node.lemma for i, node in unsaid.items() if i not in nodes})
