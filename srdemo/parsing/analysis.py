"""What a parser makes of a sentence's words. It needs no torch."""

from dataclasses import dataclass

from srdemo.trees.tree import Node


@dataclass(frozen=True)
class Analysis:
    """A tree's nodes, with the probability of each one's arc, its Number and its Tense."""

    nodes: tuple[Node, ...]
    arc_probabilities: tuple[float, ...]
    number_probabilities: tuple[float, ...]
    tense_probabilities: tuple[float, ...]
