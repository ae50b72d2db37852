"""A sentence in the making."""

from typing import Any, NamedTuple

import torch

from srdemo.realize.guide import Guide
from srdemo.realize.network import Network

# Each row's scores take 200 kB.
_ROWS_AT_ONCE = 64


class Beam(NamedTuple):
    """`score` is the model's log-probability, never renormalised over what the guide allows.

    `rows` number the decoder's states that its subwords, and at last its end, were chosen from.
    """

    state: Any
    tokens: tuple[int, ...] = ()
    token_scores: tuple[float, ...] = ()
    score: float = 0.0
    bonus: float = 0.0
    rows: tuple[int, ...] = ()

    @property
    def rank(self) -> float:
        return self.score + self.bonus

    @property
    def score_a_subword(self) -> float:
        """Its end counts as one."""
        return self.score / (len(self.tokens) + 1)

    def extended(self, guide: Guide[Any], token: int, token_score: float, row: int) -> "Beam":
        state = guide.advance(self.state, token)
        tokens, token_scores = (*self.tokens, token), (*self.token_scores, token_score)
        score, rows = self.score + token_score, (*self.rows, row)
        return Beam(state, tokens, token_scores, score, guide.bonus(state), rows)

    def ended(self, end_score: float, row: int) -> "Beam":
        return self._replace(score=self.score + end_score, rows=(*self.rows, row))


def rescored(
    sentences: list[list[Beam]], states: torch.Tensor, network: Network, end: int
) -> list[list[Beam]]:
    """Each sentence's finished beams, scored and sorted by the whole output layer."""

    def choices(beam: Beam) -> list[tuple[int, int]]:
        return list(zip(beam.rows, (*beam.tokens, end), strict=True))

    def with_true_scores(beam: Beam) -> Beam:
        true = [scores[choice] for choice in choices(beam)]
        return beam._replace(token_scores=tuple(true[:-1]), score=sum(true))

    made = sorted({choice for beams in sentences for beam in beams for choice in choices(beam)})
    values: list[float] = []
    for block in torch.tensor(made).split(_ROWS_AT_ONCE):
        rows, places = block[:, 0].unique(return_inverse=True)
        values += network.log_probabilities(states[rows])[places, block[:, 1]].tolist()
    scores = dict(zip(made, values, strict=True))
    return [sorted(map(with_true_scores, beams), key=lambda b: -b.score) for beams in sentences]
