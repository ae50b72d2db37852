"""A partial or finished sentence in a beam search."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from srdemo.realize.constraints.constraint import Constraint


class Hypothesis(NamedTuple):
    """The subwords of one beam, with the constraint's state after them.

    `score` is the model's log-probability, never renormalised over what the constraint allows.
    `rows` has the row of the decoder's states that each subword, and then the end, was chosen from.
    `spelling` has the places of the subwords that do not count, and `spelling_score` their sum.
    """

    state: Any
    tokens: tuple[int, ...] = ()
    token_scores: tuple[float, ...] = ()
    score: float = 0.0
    bonus: float = 0.0
    rows: tuple[int, ...] = ()
    recombination_key: Hashable = None
    prior: float = 0.0
    spelling: tuple[int, ...] = ()
    spelling_score: float = 0.0

    @property
    def merit(self) -> float:
        """What sentences are compared by. For a model with no dictionary, it is the score."""
        return self.score - self.spelling_score + self.prior

    @property
    def rank(self) -> float:
        return self.score - self.spelling_score + self.prior + self.bonus

    @property
    def end_score(self) -> float:
        return self.score - sum(self.token_scores)

    @property
    def counted_scores(self) -> list[float]:
        return [each for place, each in enumerate(self.token_scores) if place not in self.spelling]

    @property
    def length_normalized_score(self) -> float:
        """The mean score per subword, counting the sentence's end as one."""
        return self.score / (len(self.tokens) + 1)

    def extended(
        self, constraint: Constraint[Any], token: int, token_score: float, row: int
    ) -> "Hypothesis | None":
        """Return the hypothesis with one more subword, or None if the constraint refuses it."""
        if (state := constraint.advance(self.state, token)) is None:
            return None
        tokens, token_scores = (*self.tokens, token), (*self.token_scores, token_score)
        score, rows = self.score + token_score, (*self.rows, row)
        bonus, key = constraint.bonus(state), constraint.recombination_key(state, tokens)
        spelling, spelling_score = self.spelling, self.spelling_score
        if constraint.is_spelling(self.state):
            spelling, spelling_score = (*spelling, len(self.tokens)), spelling_score + token_score
        prior = constraint.prior(state)
        return Hypothesis(
            state, tokens, token_scores, score, bonus, rows, key, prior, spelling, spelling_score
        )

    def rescored(self, scores: Sequence[float]) -> "Hypothesis":
        """Return a finished hypothesis with these scores for its subwords and its end."""
        return self._replace(
            token_scores=tuple(scores[:-1]),
            score=sum(scores),
            spelling_score=sum(scores[place] for place in self.spelling),
        )

    def ended(self, end_score: float, row: int) -> "Hypothesis":
        return self._replace(score=self.score + end_score, rows=(*self.rows, row))
