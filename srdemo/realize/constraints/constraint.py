"""What a beam search asks of whatever decides which subwords may come next."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from srdemo.bart.vocabulary import Vocabulary

State = TypeVar("State")


class OutputWord(NamedTuple):
    """A word of a hypothesis: the index of the node that it says, if any, and its length."""

    text: str
    node: int | None
    subwords: int


class Constraint(Protocol[State]):
    """An automaton over subwords, which may also steer the search with a bonus."""

    largest_gain: float
    """The most that one subword can add to the bonus."""
    pruning_margin: float
    """A beam this far behind its sentence's best, in nats, is not worth a row of the batch."""
    normalizes_length: bool
    """Whether sentences are compared by their score for a subword, and not by their total."""
    may_refuse: bool
    """Whether `advance` may refuse a subword that `allowed` gave, as checking them all is slow."""

    def start(self) -> State: ...

    def allowed(self, state: State) -> Sequence[int] | None:
        """The subwords that may follow, or None for any."""

    def advance(self, state: State, token: int) -> State | None: ...

    def future(self, state: State, tokens: Sequence[int]) -> Hashable:
        """What beams share when they will go on alike, or None if that cannot be told."""

    def bonus(self, state: State) -> float:
        """What is added to a beam's score when it is compared with other unfinished beams."""

    def words(self, state: State, tokens: Sequence[int]) -> list[OutputWord]:
        """The sentence of a beam that may end here."""


class LengthLimit:
    """Free decoding: anything, up to a length. Its state is the number of subwords so far."""

    largest_gain = 0.0
    pruning_margin = 6.0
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

    def future(self, state: int, tokens: Sequence[int]) -> None:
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
