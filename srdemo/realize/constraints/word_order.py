"""Which nodes may be said next: each once, with `lin` kept, and subtrees whole but for breaks.

A break leaves a subtree to finish it later, as "what" does in "what people have to say".
"""

from typing import NamedTuple

from srdemo.trees.tracks import BlindTree


class Coverage(NamedTuple):
    """The nodes said so far, a bit for each. `inside` heads the smallest unfinished subtree."""

    said: int
    inside: int
    breaks: int = 0


class WordOrder:
    """The orders that one tree allows."""

    def __init__(self, tree: BlindTree) -> None:
        self._tree = tree
        count = len(tree.nodes)
        self._spoken = [0 if tree.is_silent(index) else 1 << index for index in range(count)]
        self._subtree = list(self._spoken)
        self._shape = [0] * count
        shapes: dict[object, int] = {}
        for index in reversed(range(count)):
            node, dependents = tree.nodes[index], tree.dependents[index]
            for dependent in dependents:
                self._subtree[index] |= self._subtree[dependent]
            below = tuple(self._shape[dependent] for dependent in dependents)
            content = (node.lemma, node.upos, node.feats, node.relation, node.lin, below)
            self._shape[index] = shapes.setdefault(content, len(shapes))
        self.start = Coverage(0, 0)

    def is_complete(self, coverage: Coverage) -> bool:
        return coverage.said == self._subtree[0]

    def next_nodes(self, coverage: Coverage, most_breaks: int) -> list[int]:
        nodes: list[int] = []
        heads = [0 if coverage.breaks < most_breaks else coverage.inside]
        for head in heads:
            for member in self._next_in_family(head, coverage.said):
                (nodes if member == head else heads).append(member)
        return nodes

    def after(self, coverage: Coverage, node: int) -> Coverage:
        said, inside = coverage.said | 1 << node, node
        while inside and not self._subtree[inside] & ~said:
            inside = self._tree.nodes[inside].head
        is_break = not self._subtree[coverage.inside] & 1 << node
        return Coverage(said, inside, coverage.breaks + is_break)

    def _next_in_family(self, head: int, said: int) -> list[int]:
        nodes = self._tree.nodes
        waiting = [d for d in self._tree.dependents[head] if self._subtree[d] & ~said]
        head_waits = bool(self._spoken[head] & ~said)
        # `lin` orders words, so the rest of a broken subtree need not wait for a turn.
        ranks = {d: nodes[d].lin for d in waiting if nodes[d].lin and not said & 1 << d}
        # The head ranks as 0 among its ordered dependents.
        turn = min([*ranks.values(), 0] if head_waits else ranks.values(), default=0)
        # Of equal siblings only one is offered, or the ways to say them would multiply.
        by_shape = {
            (self._shape[d], self._subtree[d] & said): d
            for d in reversed(waiting)
            if ranks.get(d, turn) == turn
        }
        dependents = list(by_shape.values())
        return [head, *dependents] if head_waits and turn == 0 else dependents
