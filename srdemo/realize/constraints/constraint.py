"""The interface that decides which subwords may come next, and its form for free decoding."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from srdemo.bart.vocabulary import Vocabulary

State = TypeVar("State")


class OutputWord(NamedTuple):
    """A word of a hypothesis, with its node's index, if it has one, and its number of subwords."""

    text: str
    node: int | None
    subwords: int


class Margins(NamedTuple):
    """How far a beam may fall behind, in nats, before it is dropped."""

    pruning: float
    """Behind its sentence's best beam."""
    recombination: float
    """Behind a beam that will continue alike."""


class Constraint(Protocol[State]):
    """An automaton over subwords, which may also steer the search with a bonus."""

    largest_gain: float
    """The most that one subword can add to the bonus."""
    margins: Margins
    normalizes_length: bool
    """Whether sentences are compared by their mean score per subword, and not by their total."""
    may_refuse: bool
    """Whether `advance` may refuse a subword that `allowed` offered without a full check."""

    def start(self) -> State: ...

    def allowed(self, state: State) -> Sequence[int] | None:
        """Return the subwords that may follow, or None if any may."""

    def advance(self, state: State, token: int) -> State | None: ...

    def recombination_key(self, state: State, tokens: Sequence[int]) -> Hashable:
        """Return a key that is equal for beams that will continue alike, or None if unknown."""

    def bonus(self, state: State) -> float:
        """Return what is added to a beam's score when it is ranked among unfinished beams."""

    def prior(self, state: State) -> float:
        """Return what is added to a beam's score for good. It never rises."""
        return 0.0

    def is_spelling(self, state: State) -> bool:
        """Tell whether the next subword only spells out a settled word, and so is not counted."""
        return False

    def words(self, state: State, tokens: Sequence[int]) -> list[OutputWord]:
        """Return the words of a beam that may end in this state."""


class LengthLimit(Constraint[int]):
    """Free decoding's constraint, which limits only the length. Its state counts the subwords."""

    largest_gain = 0.0
    margins = Margins(6.0, math.inf)
    may_refuse = False
    normalizes_length = True  # By their totals, a sentence that drops a hard word would win.

    def __init__(self, vocabulary: Vocabulary, limit: int) -> None:
        self._vocabulary, self.limit = vocabulary, limit

    def start(self) -> int:
        return 0

    def allowed(self, state: int) -> Sequence[int] | None:
        return [self._vocabulary.end] if state >= self.limit else None

    def advance(self, state: int, token: int) -> int:
        return state + 1

    def recombination_key(self, state: int, tokens: Sequence[int]) -> None:
        return None

    def bonus(self, state: int) -> float:
        return 0.0

    def words(self, state: int, tokens: Sequence[int]) -> list[OutputWord]:
        groups: list[list[int]] = []
        for token in tokens:
            if not groups or self._vocabulary.starts_word(token):
                groups.append([])
            groups[-1].append(token)
        return [OutputWord("".join(self._vocabulary.text(g).split()), None, len(g)) for g in groups]
