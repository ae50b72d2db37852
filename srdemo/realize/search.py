"""Beam search over a batch of sentences, each with a guide of its own."""

import bisect
import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from srdemo.realize.beam import Beam, rescored
from srdemo.realize.decoder import StepDecoder
from srdemo.realize.encoding import Vocabulary
from srdemo.realize.guide import Guide
from srdemo.realize.shortlist import Shortlist

# In nats, in place of the guide's margin, when more than the best sentence is wanted.
_MARGIN_FOR_RUNNERS_UP = 25.0

Choices = list[tuple[float, int]]
Allowed = Sequence[int] | None
Watcher = Callable[[list[Beam], list[Beam], torch.Tensor, Allowed], object]
"""Gets a sentence's live and finished beams, and its best beam's scores and allowed subwords."""


@dataclass
class _Sentence:
    guide: Guide[Any]
    width: int
    wanted: int
    live: list[Beam]
    finished: list[Beam] = field(default_factory=list)

    def extend(self, choices: list[Choices], first_row: int, end: int) -> None:
        candidates = []
        for row, (beam, options) in enumerate(zip(self.live, choices, strict=True), first_row):
            ceiling = beam.score + beam.bonus + self.guide.largest_gain
            for token_score, token in options:
                if token == end:
                    self.finished.append(beam.ended(token_score, row))
                else:
                    candidates.append((ceiling + token_score, beam, token, token_score, row))
        self.finished = heapq.nlargest(self.width, self.finished, key=lambda beam: beam.score)
        # Scores only fall, so a beam below the last finished sentence that is wanted is lost.
        has_enough = len(self.finished) >= self.wanted
        to_beat = self.finished[self.wanted - 1].score if has_enough else -math.inf
        margin = self.guide.margin if self.wanted == 1 else _MARGIN_FOR_RUNNERS_UP
        best: list[Beam] = []
        floor = -math.inf
        # Advancing the guide is slow, so it is skipped where no bonus could save the beam.
        for ceiling, beam, token, token_score, row in sorted(candidates, key=lambda c: -c[0]):
            if ceiling < floor:
                break
            if beam.score + token_score > to_beat:
                longer = beam.extended(self.guide, token, token_score, row)
                bisect.insort(best, longer, key=lambda beam: -beam.rank)
                del best[self.width :]
                last_place = best[-1].rank if len(best) == self.width else -math.inf
                floor = max(best[0].rank - margin, last_place)
        self.live = [beam for beam in best if beam.rank >= floor]


def beam_search(
    decoder: StepDecoder,
    guides: Sequence[Guide[Any]],
    vocabulary: Vocabulary,
    width: int,
    *,
    wanted: int = 1,
    shortlist: Shortlist | None = None,
    watcher: Watcher | None = None,
) -> list[list[Beam]]:
    """Each sentence's finished beams, best first. It goes on until the `wanted` best are sure."""
    owners = list(range(len(guides)))
    sentences = [_Sentence(guide, width, wanted, [Beam(guide.start())]) for guide in guides]
    for token in vocabulary.start:
        states = decoder.advance([token] * len(guides), owners, owners)
    # One more than the width, as one of a beam's choices may be to end.
    count = width + 1 if width > 1 else 1
    history, row = [], 0
    while True:
        if shortlist:
            history.append(states)
            scores = shortlist.log_probabilities(states, owners)
        else:
            scores = decoder.network.log_probabilities(states)
            scores[:, vocabulary.never_said] = -torch.inf
        allowed = [s.guide.allowed(beam.state) for s in sentences for beam in s.live]
        if watcher:
            watcher(sentences[0].live, sentences[0].finished, scores[0], allowed[0])
        choices, first_row = _best_choices(scores, allowed, count, shortlist), row
        for sentence in [sentence for sentence in sentences if sentence.live]:
            own = choices[row - first_row :][: len(sentence.live)]
            sentence.extend(own, row, vocabulary.end)
            row += len(own)
        live = [beam for sentence in sentences for beam in sentence.live]
        if not live:
            break
        owners = [index for index, sentence in enumerate(sentences) for _ in sentence.live]
        parents = [beam.rows[-1] - first_row for beam in live]
        states = decoder.advance([beam.tokens[-1] for beam in live], parents, owners)
    found = [sentence.finished for sentence in sentences]
    if shortlist:
        return rescored(found, torch.cat(history), decoder.network, vocabulary.end)
    return found


def _best_choices(
    scores: torch.Tensor, allowed: list[Allowed], count: int, shortlist: Shortlist | None
) -> list[Choices]:
    """Each beam's likeliest allowed subwords, fetched from the device for all beams at once."""
    choices: dict[int, Choices] = {}
    if free_rows := [row for row, tokens in enumerate(allowed) if tokens is None]:
        best = scores.topk(min(count, scores.shape[1]))
        values, subwords = best.values.tolist(), best.indices.tolist()
        choices |= {row: list(zip(values[row], subwords[row], strict=True)) for row in free_rows}
    if limited := {row: tokens for row, tokens in enumerate(allowed) if tokens is not None}:
        padded = np.full((len(allowed), max(map(len, limited.values()))), -1)
        for row, tokens in limited.items():
            padded[row, : len(tokens)] = tokens
        options = torch.from_numpy(padded).to(scores.device)
        columns = shortlist.column_of[options] if shortlist else options.clamp(min=0)
        offered = scores.gather(1, columns).masked_fill_(options < 0, -torch.inf)
        best = offered.topk(min(count, offered.shape[1]))
        values, subwords = best.values.tolist(), options.gather(1, best.indices).tolist()
        for row in limited:
            choices[row] = [
                each for each in zip(values[row], subwords[row], strict=True) if each[1] >= 0
            ]
    return [choices[row] for row in range(len(allowed))]
