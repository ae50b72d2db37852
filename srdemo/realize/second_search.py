"""A second search for a sentence whose first one put off a hard node until it no longer fitted.

Every beam of the first search can make that mistake, as none has paid for the node yet. The result
ends in filler around a very unlikely word. The second search keeps close to the order of the
linearized string, so it leaves no node behind, and the model's score chooses between the two.
"""

import heapq
from collections.abc import Sequence
from itertools import pairwise

from srdemo.realize.constraints import Constraints, Readings
from srdemo.realize.guide import Word
from srdemo.realize.search import Beam

# Both in nats, and chosen on EWT dev.
_UNLIKELY_SUBWORD = -5.0
_CHARGE_FOR_A_GAP = 6.0


class KeepingOrder:
    """A `Guide` that allows what `constraints` do, but ranks down beams that skip ahead."""

    def __init__(self, constraints: Constraints, expected_order: Sequence[int]) -> None:
        self._constraints = constraints
        self._neighbours = [(1 << a, 1 << b) for a, b in pairwise(expected_order)]

    def start(self) -> Readings:
        return self._constraints.start()

    def allowed(self, state: Readings) -> Sequence[int]:
        return self._constraints.allowed(state)

    def advance(self, state: Readings, token: int) -> Readings:
        return self._constraints.advance(state, token)

    def bonus(self, state: Readings) -> float:
        gaps = min(map(self._gaps, {reading.place.said for reading in state}))
        return self._constraints.bonus(state) - _CHARGE_FOR_A_GAP * gaps

    def words(self, state: Readings, tokens: Sequence[int]) -> list[Word]:
        return self._constraints.words(state, tokens)

    def _gaps(self, said: int) -> int:
        return sum(bool(said & later and not said & earlier) for earlier, later in self._neighbours)


def looks_stuck(beam: Beam) -> bool:
    end_score = beam.score - sum(beam.token_scores)
    return min((*beam.token_scores, end_score)) < _UNLIKELY_SUBWORD


def best_of_both(first: list[Beam], second: list[Beam], width: int) -> list[Beam]:
    distinct = {beam.tokens: beam for beam in (*second, *first)}
    return heapq.nlargest(width, distinct.values(), key=lambda beam: beam.score)
