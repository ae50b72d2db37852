"""Searching again for a sentence whose first search put off a hard node until it no longer fitted.

Every beam of the first search can make that mistake, as none has paid for the node yet. The result
ends in filler around a very unlikely word. A retry keeps close to the order of the linearized
string, so that it leaves no node behind, and the model's score chooses among all the results.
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
    """It is made when a subword's log-probability is below `threshold`. The charge is in nats."""

    track: Track
    threshold: float
    charge_for_a_gap: float
    widening: int

    def is_needed(self, constraints: Constraints, beam: Beam) -> bool:
        end_score = beam.score - sum(beam.token_scores)
        lowest = min((*beam.token_scores, end_score))
        return constraints.track == self.track and lowest < self.threshold

    def guide(self, constraints: Constraints, expected_order: Sequence[int]) -> "KeepingOrder":
        return KeepingOrder(constraints, expected_order, self.charge_for_a_gap)


# Chosen on EWT dev. With no filler to escape, the shallow track gains little from a retry.
RETRIES = (
    Retry("deep", -5.0, 6.0, widening=1),
    Retry("deep", -6.5, 3.0, widening=3),
    Retry("shallow", -8.5, 3.0, widening=3),
)


class KeepingOrder:
    """A `Guide` that allows what `constraints` do, but ranks down beams that skip ahead."""

    def __init__(
        self, constraints: Constraints, expected_order: Sequence[int], charge: float
    ) -> None:
        self._constraints, self._charge = constraints, charge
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
        return self._constraints.bonus(state) - self._charge * gaps

    def words(self, state: Readings, tokens: Sequence[int]) -> list[Word]:
        return self._constraints.words(state, tokens)

    def _gaps(self, said: int) -> int:
        return sum(bool(said & later and not said & earlier) for earlier, later in self._neighbours)


def best_of_both(first: list[Beam], second: list[Beam], width: int) -> list[Beam]:
    distinct = {beam.tokens: beam for beam in (*second, *first)}
    return heapq.nlargest(width, distinct.values(), key=lambda beam: beam.score)
