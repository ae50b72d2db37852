"""Finding sentences in a treebank."""

from dataclasses import dataclass

from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tree import Node, Tree


@dataclass(frozen=True)
class SentenceFilter:
    """A search. One word must fit all that is given, in any case; `nsubj` finds `nsubj:pass`."""

    word: str = ""
    lemma: str = ""
    relation: str = ""
    fewest_words: int | None = None
    most_words: int | None = None

    def positions_in(self, treebank: Treebank) -> list[int]:
        """The places of the sentences that match, counted from 1."""
        word, lemma, relation = (
            t.strip().casefold() for t in (self.word, self.lemma, self.relation)
        )

        def fits(node: Node) -> bool:
            return (
                (not word or word == node.form.casefold())
                and (not lemma or lemma == node.lemma.casefold())
                and (not relation or f"{node.relation}:".casefold().startswith(f"{relation}:"))
            )

        return [
            position
            for position, tree in enumerate(treebank.sentences, start=1)
            if isinstance(tree, Tree)
            and (self.fewest_words or 0) <= len(tree.nodes) <= (self.most_words or len(tree.nodes))
            and any(map(fits, tree.nodes))
        ]
