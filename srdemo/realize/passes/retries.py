"""Searching again for a sentence whose first search put off a hard node until it no longer fitted.

Every beam of the first search can make that mistake, as none has paid for the node yet. The result
ends in filler around a very unlikely word. A retry keeps close to the order of the linearized
string, so that it leaves no node behind, and the model's score chooses among all the results.
A sentence that is not projective gets stuck in the same way, so a retry may also break subtrees.
"""

import heapq
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from srdemo.languages.language import Breaks
from srdemo.realize.constraints.constraint import OutputWord
from srdemo.realize.constraints.tree_constraint import Matches, TreeConstraint
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.search.monitor import Monitor
from srdemo.realize.search.searcher import NBestLists, Searcher, Tasks
from srdemo.trees.tree import Track


@dataclass(frozen=True)
class Retry:
    """A further search, which is run when a subword's log-probability is below `threshold`.

    The penalties are in nats. If `break_penalty` is None, subtrees stay contiguous.
    """

    track: Track
    threshold: float
    gap_penalty: float
    beams_factor: int
    break_penalty: float | None = None

    def is_needed(self, track: Track, best: Hypothesis) -> bool:
        return track == self.track and min((*best.counted_scores, best.end_score)) < self.threshold

    def penalized(
        self, constraint: TreeConstraint, expected_order: Sequence[int]
    ) -> "OrderPenalty":
        if self.break_penalty is None:
            return OrderPenalty(constraint, expected_order, self.gap_penalty)
        loosened = constraint.allowing_breaks()
        return OrderPenalty(loosened, expected_order, self.gap_penalty, self.break_penalty)


# Chosen on EWT dev. Allowing breaks in the first search spoils as many sentences as it mends.
RETRIES = (
    Retry("deep", threshold=-5.0, gap_penalty=6.0, beams_factor=1),
    Retry("deep", threshold=-6.5, gap_penalty=3.0, beams_factor=3),
    Retry("shallow", threshold=-6.5, gap_penalty=2.0, beams_factor=1, break_penalty=1.0),
    Retry("shallow", threshold=-8.5, gap_penalty=3.0, beams_factor=3, break_penalty=2.0),
)


def retry_stuck_searches(
    searcher: Searcher, tasks: Tasks, found: NBestLists, beams: int, monitor: Monitor
) -> NBestLists:
    """Search again for each sentence that has a very unlikely subword, and keep the best found."""
    found = dict(found)
    for retry in RETRIES:
        stuck = {
            key: replace(task, constraint=retry.penalized(task.constraint, task.given.spoken_order))
            for key, task in tasks.items()
            if isinstance(task.constraint, TreeConstraint)
            and not task.constraint.is_held
            and retry.is_needed(task.given.tree.track, found[key][0])
        }
        for key, again in searcher.search(stuck, beams * retry.beams_factor, monitor).items():
            found[key] = merge_n_best(found[key], again, beams)
    return found


def allow_early_breaks(tasks: Tasks, breaks: Breaks) -> Tasks:
    """Let the first search break subtrees, in a language that does so too often for a retry."""
    if breaks.penalty is None:
        return tasks
    loosened = {
        key: OrderPenalty(task.constraint.allowing_breaks(), (), 0.0, breaks.penalty)
        for key, task in tasks.items()
        if isinstance(task.constraint, TreeConstraint)
    }
    return tasks | {key: replace(tasks[key], constraint=each) for key, each in loosened.items()}


class OrderPenalty:
    """A `TreeConstraint` with penalties for skipping ahead in an order and for each break."""

    normalizes_length = False

    def __init__(
        self,
        constraint: TreeConstraint,
        expected_order: Sequence[int],
        gap_penalty: float,
        break_penalty: float = 0.0,
    ) -> None:
        self._constraint, self._gap_penalty = constraint, gap_penalty
        self._break_penalty = break_penalty
        self.largest_gain = constraint.largest_gain + gap_penalty
        self.margins = constraint.margins._replace(pruning=constraint.margins.pruning + gap_penalty)
        self.may_refuse = constraint.may_refuse
        self._neighbours = [(1 << a, 1 << b) for a, b in pairwise(expected_order)]
        self._gaps_by_said: dict[int, int] = {}

    def start(self) -> Matches:
        return self._constraint.start()

    def allowed(self, state: Matches) -> Sequence[int]:
        return self._constraint.allowed(state)

    def advance(self, state: Matches, token: int) -> Matches | None:
        return self._constraint.advance(state, token)

    def recombination_key(self, state: Matches, tokens: Sequence[int]) -> Hashable:
        return self._constraint.recombination_key(state, tokens)

    def bonus(self, state: Matches) -> float:
        gaps = min(map(self._gaps, {match.coverage.said for match in state}))
        breaks = min(match.coverage.breaks for match in state)
        penalty = self._gap_penalty * gaps + self._break_penalty * breaks
        return self._constraint.bonus(state) - penalty

    def prior(self, state: Matches) -> float:
        return self._constraint.prior(state)

    def is_spelling(self, state: Matches) -> bool:
        return self._constraint.is_spelling(state)

    def words(self, state: Matches, tokens: Sequence[int]) -> list[OutputWord]:
        return self._constraint.words(state, tokens)

    def _gaps(self, said: int) -> int:
        if said not in self._gaps_by_said:
            gaps = [1 for earlier, later in self._neighbours if said & later and not said & earlier]
            self._gaps_by_said[said] = len(gaps)
        return self._gaps_by_said[said]


def merge_n_best(first: list[Hypothesis], second: list[Hypothesis], width: int) -> list[Hypothesis]:
    """Merge two n-best lists into one of at most `width` distinct hypotheses, best first."""
    distinct = {each.tokens: each for each in (*second, *first)}
    return heapq.nlargest(width, distinct.values(), key=lambda each: each.merit)
