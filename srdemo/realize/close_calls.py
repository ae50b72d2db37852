"""Choosing among sentences that score almost alike, by asking the model again.

A model leans on the `tree` scheme's guess at word order, and so on that guess's mistakes. So close
sentences are also scored from other guesses, each made with half of the order table.
"""

import math
import zlib
from collections.abc import Sequence
from typing import Any

from srdemo.realize.beam import Beam
from srdemo.realize.guide import Guide, Word
from srdemo.trees.order import OrderTable

# Chosen on EWT dev's shallow track.
OTHER_GUESSES = 3
_CLOSE = 1.5  # In nats, summed over the guesses so far.

Subwords = tuple[int, ...]


def half_of(table: OrderTable, guess: int) -> OrderTable:
    return {cue: weight for cue, weight in table.items() if zlib.crc32(cue.encode()) >> guess & 1}


class CloseCall:
    """The sentences still in the running. It is also a `Guide`, which allows just those."""

    largest_gain = 0.0
    margin = math.inf

    def __init__(self, beams: list[Beam], found_by: Guide[Any], end: int) -> None:
        self._beams, self._end = beams, end
        self._words = {beam.tokens: found_by.words(beam.state, beam.tokens) for beam in beams}
        self._totals = _close({beam.tokens: beam.score for beam in beams})

    @property
    def is_open(self) -> bool:
        """Capitals alone are not worth asking about."""
        sentences = (self._words[tokens] for tokens in self._totals)
        return len({tuple(word.text.lower() for word in words) for words in sentences}) > 1

    def add(self, scored_again: list[Beam]) -> None:
        self._totals = _close({b.tokens: self._totals[b.tokens] + b.score for b in scored_again})

    def winner_first(self) -> list[Beam]:
        """They keep the scores that they had from the string that the user sees."""
        winner = max(self._totals, key=self._totals.__getitem__)
        return sorted(self._beams, key=lambda beam: beam.tokens != winner)

    def start(self) -> Subwords:
        return ()

    def allowed(self, state: Subwords) -> Sequence[int]:
        going_on = (tokens for tokens in self._totals if tokens[: len(state)] == state)
        return sorted({(*tokens, self._end)[len(state)] for tokens in going_on})

    def advance(self, state: Subwords, token: int) -> Subwords:
        return (*state, token)

    def bonus(self, state: Subwords) -> float:
        return 0.0

    def words(self, state: Subwords, tokens: Sequence[int]) -> list[Word]:
        return self._words[state]


def _close(scores: dict[Subwords, float]) -> dict[Subwords, float]:
    best = max(scores.values())
    return {tokens: score for tokens, score in scores.items() if score > best - _CLOSE}
