"""Rescoring near ties: choosing among sentences that score almost alike.

A model leans on the `tree` scheme's guess at word order, and so on that guess's mistakes. So close
sentences are also scored from other guesses, each made with half of the order table.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from srdemo.bart.encoding import Vocabulary
from srdemo.realize.constraints.constraint import Constraint, OutputWord
from srdemo.realize.constraints.tree_constraint import TreeConstraint
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.search.searcher import BeforeStep, NBestLists, Searcher, Tasks
from srdemo.trees.linearize import linearize_blind
from srdemo.trees.order import OrderTable

# Chosen on EWT dev's shallow track.
OTHER_GUESSES = 3
_TIE_MARGIN = 1.5  # In nats, summed over the guesses so far.

Subwords = tuple[int, ...]


def half_of(table: OrderTable, guess: int) -> OrderTable:
    return {cue: weight for cue, weight in table.items() if zlib.crc32(cue.encode()) >> guess & 1}


class Rescorer:
    """The pass that settles near ties, for a model of the `tree` scheme with this order table."""

    def __init__(self, searcher: Searcher, vocabulary: Vocabulary, order: OrderTable) -> None:
        self._searcher, self._vocabulary = searcher, vocabulary
        self._other_orders = [half_of(order, guess) for guess in range(OTHER_GUESSES)]

    def with_ties_settled(
        self, tasks: Tasks, found: NBestLists, beams: int, before_step: BeforeStep
    ) -> NBestLists:
        ties = {
            key: NearTie(found[key], task.constraint, self._vocabulary.end)
            for key, task in tasks.items()
            if isinstance(task.constraint, TreeConstraint) and task.given.tree.track == "shallow"
        }
        for order in self._other_orders:
            asked = {}
            for key, tie in ties.items():
                if tie.is_open:
                    pieces = linearize_blind(tasks[key].given.tree, "tree", order)
                    source = self._vocabulary.source(pieces)
                    asked[key] = replace(tasks[key], source=source, constraint=tie)
            for key, again in self._searcher.search(asked, beams, before_step, beams).items():
                ties[key].add(again)
        return found | {key: tie.winner_first() for key, tie in ties.items()}


class NearTie:
    """The sentences still in the running. It is also a `Constraint`, which allows just those."""

    largest_gain = 0.0
    pruning_margin = math.inf
    normalizes_length = False

    def __init__(self, hypotheses: list[Hypothesis], found_by: Constraint[Any], end: int) -> None:
        self._hypotheses, self._end = hypotheses, end
        self._words = {each.tokens: found_by.words(each.state, each.tokens) for each in hypotheses}
        self._totals = _close({each.tokens: each.score for each in hypotheses})

    @property
    def is_open(self) -> bool:
        """Whether sentences that differ in more than their capitals are still tied."""
        sentences = (self._words[tokens] for tokens in self._totals)
        return len({tuple(word.text.lower() for word in words) for words in sentences}) > 1

    def add(self, scored_again: list[Hypothesis]) -> None:
        self._totals = _close({b.tokens: self._totals[b.tokens] + b.score for b in scored_again})

    def winner_first(self) -> list[Hypothesis]:
        """The hypotheses, with the scores that they had from the string that the user sees."""
        winner = max(self._totals, key=self._totals.__getitem__)
        return sorted(self._hypotheses, key=lambda each: each.tokens != winner)

    def start(self) -> Subwords:
        return ()

    def allowed(self, state: Subwords) -> Sequence[int]:
        going_on = (tokens for tokens in self._totals if tokens[: len(state)] == state)
        return sorted({(*tokens, self._end)[len(state)] for tokens in going_on})

    def advance(self, state: Subwords, token: int) -> Subwords:
        return (*state, token)

    def bonus(self, state: Subwords) -> float:
        return 0.0

    def words(self, state: Subwords, tokens: Sequence[int]) -> list[OutputWord]:
        return self._words[state]


def _close(scores: dict[Subwords, float]) -> dict[Subwords, float]:
    best = max(scores.values())
    return {tokens: score for tokens, score in scores.items() if score > best - _TIE_MARGIN}
