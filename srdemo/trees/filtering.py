"""Finding sentences in a treebank."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tree import BLANK, Node, Tree

LemmasOfText = Callable[[str], list[Collection[str]]]
"""For each word of a text, the lemmas that it can have."""


@dataclass(frozen=True)
class SentenceFilter:
    """A search. One word must fit all that is given, in any case; `nsubj` finds `nsubj:pass`.

    `word` may be several, as “New York” is, and “don't” to a treebank.
    """

    word: str = ""
    lemma: str = ""
    relation: str = ""
    fewest_words: int | None = None
    most_words: int | None = None

    def positions_in(self, treebank: Treebank, lemmas_of: LemmasOfText) -> list[int]:
        """The places of the sentences that match, counted from 1."""
        spelling, lemma = _folded(self.word), _folded(self.lemma)
        relation, lemmas = f"{_folded(self.relation)}:", lemmas_of(self.word.casefold())

        def fits(node: Node) -> bool:
            has_relation = relation == ":" or f"{node.relation}:".casefold().startswith(relation)
            return has_relation and (not lemma or lemma == _folded(node.lemma))

        def candidates(tree: Tree) -> Collection[Node]:
            if not spelling:
                return tree.nodes
            has_forms = tree.format == "ud" and any(node.form != BLANK for node in tree.nodes)
            return _spelling_out(tree, spelling) if has_forms else _with_lemmas(tree, lemmas)

        return [
            position
            for position, tree in enumerate(treebank.sentences, start=1)
            if isinstance(tree, Tree)
            and (self.fewest_words or 0) <= len(tree.nodes) <= (self.most_words or len(tree.nodes))
            and any(map(fits, candidates(tree)))
        ]


def _spelling_out(tree: Tree, spelling: str) -> list[Node]:
    """The words of each run, or multiword token, that is spelt so."""
    forms = [_folded(node.form) for node in tree.nodes]
    found = [
        node
        for first, last, text in tree.multiwords
        for node in tree.nodes
        if first <= node.id <= last and _folded(text) == spelling
    ]
    for start in range(len(forms)):
        run, end = "", start
        while end < len(forms) and spelling.startswith(run + forms[end]):
            run, end = run + forms[end], end + 1
        if run == spelling:
            found += tree.nodes[start:end]
    return found


def _with_lemmas(tree: Tree, lemmas: list[Collection[str]]) -> list[Node]:
    """With no forms or order, it is enough that each word's lemma is somewhere in the tree."""
    by_word = [[node for node in tree.nodes if node.lemma.casefold() in each] for each in lemmas]
    return [node for nodes in by_word for node in nodes] if all(by_word) else []


def _folded(text: str) -> str:
    return "".join(text.split()).casefold().replace("’", "'")
