"""The word orders that a tree allows: each node once, `lin` kept, and subtrees contiguous.

A break is an exception, which leaves a subtree to finish it later, as "what" does in "what people
have to say".
"""

from typing import NamedTuple

from srdemo.trees.tracks import BlindTree


class Coverage(NamedTuple):
    """The nodes written so far, as a bit mask. `inside` heads the smallest unfinished subtree."""

    said: int
    inside: int
    breaks: int = 0


class WordOrder:
    """An automaton over one tree's nodes, whose state is a `Coverage`."""

    def __init__(self, tree: BlindTree) -> None:
        self._tree = tree
        count = len(tree.nodes)
        self._subtree = tree.subtree_masks
        self._shape = [0] * count
        shapes: dict[object, int] = {}
        for index in reversed(range(count)):
            node, dependents = tree.nodes[index], tree.dependents[index]
            below = tuple(self._shape[dependent] for dependent in dependents)
            content = (node.lemma, node.upos, node.feats, node.relation, node.lin, below)
            self._shape[index] = shapes.setdefault(content, len(shapes))
        self.start = Coverage(0, 0)
        self._next: dict[tuple[int, int], list[int]] = {}

    def is_complete(self, coverage: Coverage) -> bool:
        return coverage.said == self._subtree[0]

    def next_nodes(self, coverage: Coverage, most_breaks: int) -> list[int]:
        """Return the indexes of the nodes that may be written next."""
        nodes: list[int] = []
        heads = [0 if coverage.breaks < most_breaks else coverage.inside]
        for head in heads:
            # Most subtrees are as they were at the last step, or in another beam.
            key = head, coverage.said & self._subtree[head]
            if (members := self._next.get(key)) is None:
                members = self._next[key] = self._next_in_family(*key)
            for member in members:
                (nodes if member == head else heads).append(member)
        return nodes

    def after(self, coverage: Coverage, node: int) -> Coverage:
        """Return the coverage once this node has been written."""
        said, inside = coverage.said | 1 << node, node
        while inside and not self._subtree[inside] & ~said:
            inside = self._tree.nodes[inside].head
        is_break = not self._subtree[coverage.inside] & 1 << node
        return Coverage(said, inside, coverage.breaks + is_break)

    def _next_in_family(self, head: int, said: int) -> list[int]:
        """Return those of a head and its dependents whose turn it may be."""
        nodes = self._tree.nodes
        waiting = [d for d in self._tree.dependents[head] if self._subtree[d] & ~said]
        head_waits = bool(self._subtree[head] & 1 << head & ~said)
        # `lin` orders words, so the rest of a broken subtree need not wait for a turn.
        ranks = {d: nodes[d].lin for d in waiting if nodes[d].lin and not said & 1 << d}
        # The head ranks as 0 among its ordered dependents.
        turn = min([*ranks.values(), 0] if head_waits else ranks.values(), default=0)
        # Only one of several equal siblings is offered, or equivalent matches would multiply.
        by_shape = {
            (self._shape[d], self._subtree[d] & said): d
            for d in reversed(waiting)
            if ranks.get(d, turn) == turn
        }
        dependents = list(by_shape.values())
        return [head, *dependents] if head_waits and turn == 0 else dependents
