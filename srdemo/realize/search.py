"""Beam search over a batch of sentences, each with a guide of its own."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from srdemo.realize.decoder import StepDecoder
from srdemo.realize.encoding import Vocabulary
from srdemo.realize.guide import Guide

# A beam this far behind its sentence's best, in nats, is not worth a row of the batch.
HOPELESS = 9.0
_HOPELESS_AS_RUNNER_UP = 25.0

Choices = list[tuple[float, int]]


@dataclass(frozen=True, slots=True)
class Beam:
    """`score` is the model's log-probability, never renormalised over what the guide allows."""

    state: Any
    tokens: tuple[int, ...] = ()
    token_scores: tuple[float, ...] = ()
    score: float = 0.0
    parent_row: int = 0


Watcher = Callable[[list[Beam], list[Beam], torch.Tensor, Sequence[int] | None], None]
"""Gets a sentence's live and finished beams, and its best beam's scores and allowed subwords."""


@dataclass
class _Sentence:
    guide: Guide[Any]
    wanted: int
    live: list[Beam]
    finished: list[Beam] = field(default_factory=list)

    def extend(self, choices: list[Choices], first_row: int, width: int, end: int) -> None:
        ranked = []
        for row, (beam, options) in enumerate(zip(self.live, choices, strict=True), first_row):
            for token_score, token in options:
                score = beam.score + token_score
                if token == end:
                    self.finished.append(Beam(beam.state, beam.tokens, beam.token_scores, score))
                    continue
                state = self.guide.advance(beam.state, token)
                token_scores = (*beam.token_scores, token_score)
                longer = Beam(state, (*beam.tokens, token), token_scores, score, row)
                ranked.append((score + self.guide.bonus(state), longer))
        self.finished = heapq.nlargest(width, self.finished, key=lambda beam: beam.score)
        # Scores only fall, so a beam below the last finished sentence that is wanted is lost.
        if len(self.finished) >= self.wanted:
            to_beat = self.finished[self.wanted - 1].score
            ranked = [entry for entry in ranked if entry[1].score > to_beat]
        best = heapq.nlargest(width, ranked, key=lambda entry: entry[0])
        margin = HOPELESS if self.wanted == 1 else _HOPELESS_AS_RUNNER_UP
        self.live = [beam for rank, beam in best if rank >= best[0][0] - margin]


def beam_search(
    decoder: StepDecoder,
    guides: Sequence[Guide[Any]],
    vocabulary: Vocabulary,
    width: int,
    wanted: int = 1,
    watcher: Watcher | None = None,
) -> list[list[Beam]]:
    """Each sentence's finished beams, best first. It goes on until the `wanted` best are sure."""
    everyone = range(len(guides))
    sentences = [_Sentence(guide, wanted, [Beam(guide.start())]) for guide in guides]
    for token in vocabulary.start:
        states = decoder.advance([token] * len(guides), everyone, everyone)
    never_said = [token for token in vocabulary.special if token != vocabulary.end]
    while True:
        scores = decoder.log_probabilities(states)  # [beam, vocabulary]
        scores[:, never_said] = -torch.inf
        allowed = [s.guide.allowed(beam.state) for s in sentences for beam in s.live]
        if watcher:
            watcher(sentences[0].live, sentences[0].finished, scores[0], allowed[0])
        # One more than the width, as one of a beam's choices may be to end.
        choices = _best_choices(scores, allowed, width + 1 if width > 1 else 1)
        row = 0
        for sentence in sentences:
            count = len(sentence.live)
            sentence.extend(choices[row : row + count], row, width, vocabulary.end)
            row += count
        live = [(index, beam) for index, s in enumerate(sentences) for beam in s.live]
        if not live:
            return [sentence.finished for sentence in sentences]
        states = decoder.advance(
            [beam.tokens[-1] for _, beam in live],
            [beam.parent_row for _, beam in live],
            [index for index, _ in live],
        )


def _best_choices(
    scores: torch.Tensor, allowed: list[Sequence[int] | None], count: int
) -> list[Choices]:
    """Each beam's likeliest allowed subwords, fetched from the device for all beams at once."""
    free_rows = [row for row, tokens in enumerate(allowed) if tokens is None]
    best = scores[free_rows].topk(min(count, scores.shape[1]))
    free = zip(best.values.tolist(), best.indices.tolist(), strict=True)
    cells = [row * scores.shape[1] + t for row, tokens in enumerate(allowed) for t in tokens or ()]
    index = torch.tensor(cells, dtype=torch.long, device=scores.device)
    values = iter(scores.flatten()[index].tolist())
    return [
        list(zip(*next(free), strict=True))
        if tokens is None
        else heapq.nlargest(count, [(next(values), token) for token in tokens])
        for tokens in allowed
    ]
