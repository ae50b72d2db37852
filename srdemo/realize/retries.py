"""Searching again for a sentence whose first search put off a hard node until it no longer fitted.

Every beam of the first search can make that mistake, as none has paid for the node yet. The result
ends in filler around a very unlikely word. A retry keeps close to the order of the linearized
string, so that it leaves no node behind, and the model's score chooses among all the results.
A sentence that is not projective gets stuck in the same way, so a retry may also break subtrees.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from srdemo.realize.beam import Beam
from srdemo.realize.constraints import Constraints, Readings
from srdemo.realize.guide import Word
from srdemo.trees.tree import Track


@dataclass(frozen=True)
class Retry:
    """It is made when a subword's log-probability is below `threshold`.

    The charges are in nats. With none for a break, subtrees stay whole.
    """

    track: Track
    threshold: float
    charge_for_a_gap: float
    widening: int
    charge_for_a_break: float = 0.0

    def is_needed(self, constraints: Constraints, beam: Beam) -> bool:
        end_score = beam.score - sum(beam.token_scores)
        lowest = min((*beam.token_scores, end_score))
        return constraints.track == self.track and lowest < self.threshold

    def guide(self, constraints: Constraints, expected_order: Sequence[int]) -> "KeepingOrder":
        if self.charge_for_a_break:
            constraints = constraints.allowing_breaks()
        return KeepingOrder(
            constraints, expected_order, self.charge_for_a_gap, self.charge_for_a_break
        )


# Chosen on EWT dev. Allowing breaks in the first search spoils as many sentences as it mends.
RETRIES = (
    Retry("deep", -5.0, 6.0, widening=1),
    Retry("deep", -6.5, 3.0, widening=3),
    Retry("shallow", -6.5, 2.0, widening=1, charge_for_a_break=1.0),
    Retry("shallow", -8.5, 3.0, widening=3, charge_for_a_break=2.0),
)


class KeepingOrder:
    """A `Guide` that allows what `constraints` do, but ranks down beams that skip ahead."""

    def __init__(
        self,
        constraints: Constraints,
        expected_order: Sequence[int],
        charge: float,
        charge_for_a_break: float = 0.0,
    ) -> None:
        self._constraints, self._charge = constraints, charge
        self._charge_for_a_break = charge_for_a_break
        self.largest_gain = constraints.largest_gain + charge
        self.margin = constraints.margin + charge
        self._neighbours = [(1 << a, 1 << b) for a, b in pairwise(expected_order)]

    def start(self) -> Readings:
        return self._constraints.start()

    def allowed(self, state: Readings) -> Sequence[int]:
        return self._constraints.allowed(state)

    def advance(self, state: Readings, token: int) -> Readings:
        return self._constraints.advance(state, token)

    def bonus(self, state: Readings) -> float:
        gaps = min(map(self._gaps, {reading.place.said for reading in state}))
        breaks = min(reading.place.breaks for reading in state)
        charged = self._charge * gaps + self._charge_for_a_break * breaks
        return self._constraints.bonus(state) - charged

    def words(self, state: Readings, tokens: Sequence[int]) -> list[Word]:
        return self._constraints.words(state, tokens)

    def _gaps(self, said: int) -> int:
        return sum(bool(said & later and not said & earlier) for earlier, later in self._neighbours)


def best_of_both(first: list[Beam], second: list[Beam], width: int) -> list[Beam]:
    distinct = {beam.tokens: beam for beam in (*second, *first)}
    return heapq.nlargest(width, distinct.values(), key=lambda beam: beam.score)
