"""Asking a loaded model why: its next best sentences, its score for another, and its search."""

import math
from collections.abc import Sequence
from itertools import pairwise

import torch

from srdemo.bart.encoding import Vocabulary
from srdemo.model.inputs import ModelInput
from srdemo.realize.pipeline import Pipeline
from srdemo.realize.realization import Alternative
from srdemo.realize.search.beam_search import beam_search
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.trace import Candidate, PartialOutput, Step

_CANDIDATES_SHOWN = 6


@torch.inference_mode()
def n_best(
    pipeline: Pipeline, given: ModelInput, count: int, constraints: bool
) -> list[Alternative]:
    """The best sentences, by a search of its own that goes on until they are sure."""
    task = pipeline.prepare(given, constraints)
    decoder = pipeline.searcher.decoder([task])
    (finished,) = beam_search(decoder, [task.constraint], pipeline.vocabulary, count, wanted=count)
    return list(pipeline.realization(task, finished, "").n_best)


@torch.inference_mode()
def score_of(pipeline: Pipeline, given: ModelInput, tokens: tuple[str, ...]) -> Alternative:
    """A sentence's log-probability, as the search would have scored it."""
    first, second = pipeline.vocabulary.start
    target = pipeline.vocabulary.target(tokens)
    pipeline.check_fits("The sentence", len(target) + 1)
    decoder, total = pipeline.searcher.decoder([pipeline.prepare(given, constraints=False)]), 0.0
    decoder.advance([first], [0], [0])
    for previous, token in pairwise((second, *target)):
        states = decoder.advance([previous], [0], [0])
        total += float(decoder.network.log_probabilities(states)[0, token])
    return Alternative(tokens=tokens, score=total)


@torch.inference_mode()
def trace(pipeline: Pipeline, given: ModelInput, beams: int, constraints: bool) -> list[Step]:
    """The steps of the first search, without any retry."""
    task, recorder = pipeline.prepare(given, constraints), _Recorder(pipeline.vocabulary)
    decoder = pipeline.searcher.decoder([task])
    beam_search(decoder, [task.constraint], pipeline.vocabulary, beams, on_step=recorder)
    return recorder.steps


class _Recorder:
    """Watches the search of one sentence."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.steps: list[Step] = []

    def __call__(
        self,
        live: list[Hypothesis],
        finished: list[Hypothesis],
        scores: torch.Tensor,
        allowed: Sequence[int] | None,
    ) -> None:
        best = scores.topk(_CANDIDATES_SHOWN)
        tokens = best.indices.tolist()
        # So that a way on is shown even when none of the likeliest is allowed.
        if allowed and not set(tokens) & set(allowed):
            tokens.append(max(allowed, key=lambda token: float(scores[token])))
        candidates = (
            Candidate(
                self._vocabulary.text([t]), math.exp(scores[t]), allowed is None or t in allowed
            )
            for t in tokens
        )
        self.steps.append(Step(self._as_text(live), tuple(candidates), self._as_text(finished)))

    def _as_text(self, hypotheses: list[Hypothesis]) -> tuple[PartialOutput, ...]:
        return tuple(
            PartialOutput(self._vocabulary.text(h.tokens).strip(), h.score) for h in hypotheses
        )
