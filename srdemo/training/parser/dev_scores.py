"""Scoring a parser from raw text, as UD's own scorer does when the sentences are given."""

from collections import Counter
from collections.abc import Sequence

from srdemo.model.card import ParserScore
from srdemo.training.language.splitter import tokens_of
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import BLANK, Node, Tree

# The scorer of the CoNLL 2018 shared task looks at no others.
_UNIVERSAL_FEATURES = frozenset({
    "PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number",
    "Case", "Definite", "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident",
    "Polarity", "Person", "Polite",
})  # fmt: skip

_Place = tuple[int, str]
"""Where a word starts among the sentence's characters, and its form."""


def parser_score(
    name: str, gold: Sequence[Tree], parsed: Sequence[Tree | BrokenSentence]
) -> ParserScore:
    right: Counter[str] = Counter()
    total = sum(len(tree.nodes) for tree in (*gold, *parsed) if isinstance(tree, Tree))
    for wanted, found in zip(gold, parsed, strict=True):
        if isinstance(found, Tree):
            right += _right_in(wanted, found)
    columns = ("words", "upos", "features", "lemmas", "uas", "las")
    scores = {column: round(100 * 2 * right[column] / total, 2) for column in columns}
    return ParserScore(data=name, sentences=len(gold), **scores)


def _right_in(gold: Tree, parsed: Tree) -> Counter[str]:
    right: Counter[str] = Counter()
    gold_places, places = _places(gold), _places(parsed)
    found_at = {places[node.id]: node for node in parsed.nodes}
    for wanted in gold.nodes:
        if found := found_at.get(gold_places[wanted.id]):
            is_attached = places.get(found.head) == gold_places.get(wanted.head)
            right.update(
                words=1,
                upos=found.upos == wanted.upos,
                features=_universal(found) == _universal(wanted),
                lemmas=wanted.lemma in (BLANK, found.lemma),
                uas=is_attached,
                las=is_attached and found.base_relation == wanted.base_relation,
            )
    return right


def _places(tree: Tree) -> dict[int, _Place]:
    places: list[_Place] = []
    start = 0
    for token in tokens_of(tree):
        offset = start
        for word in token.words:
            places.append((offset, word.lower()))
            offset += len(word)
        start += len(token.text.replace(" ", ""))
    return {node.id: place for node, place in zip(tree.nodes, places, strict=True)}


def _universal(node: Node) -> list[tuple[str, str]]:
    return [feature for feature in node.feats if feature[0] in _UNIVERSAL_FEATURES]
