"""Asking a loaded model why: its next best sentences, its score for another, and its search."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import torch

from srdemo.errors import InputError
from srdemo.realize.beam import Beam
from srdemo.realize.encoding import Vocabulary
from srdemo.realize.realization import Alternative, Realization
from srdemo.realize.realizer import Realizer
from srdemo.realize.search import beam_search
from srdemo.realize.trace import Attempt, Step, Wish
from srdemo.trees.tree import Track, Tree

_WISHES = 6


class Inspector(Realizer):
    """Apart from `Realizer`, so that these stay out of the public interface."""

    def realize_giving_way(
        self,
        trees: list[Tree],
        track: Track,
        beams: int,
        constraints: bool,
        wait: Callable[[], object],
    ) -> list[Realization | InputError]:
        """`wait` is called before each step, to hold this work up for more urgent work."""
        return list(self._realize_all(trees, track, beams, constraints, before_step=wait))

    @torch.inference_mode()
    def n_best(self, tree: Tree, track: Track, count: int, constraints: bool) -> list[Alternative]:
        task = self._prepare(tree, track, constraints)
        decoder = self._searcher.decoder([task])
        (finished,) = beam_search(decoder, [task.guide], self._vocabulary, count, wanted=count)
        return list(self._realization(task, finished, "").n_best)

    @torch.inference_mode()
    def score_of(self, tree: Tree, track: Track, tokens: tuple[str, ...]) -> Alternative:
        """The log-probability, as the search would have scored it."""
        first, second = self._vocabulary.start
        target = self._vocabulary.target(tokens)
        self._check_fits("The sentence", len(target) + 1)
        decoder, total = self._searcher.decoder([self._prepare(tree, track, False)]), 0.0
        decoder.advance([first], [0], [0])
        for previous, token in pairwise((second, *target)):
            states = decoder.advance([previous], [0], [0])
            total += float(decoder.network.log_probabilities(states)[0, token])
        return Alternative(tokens=tokens, score=total)

    @torch.inference_mode()
    def trace(self, tree: Tree, track: Track, beams: int, constraints: bool) -> list[Step]:
        """The first search, without any retry."""
        task, recorder = self._prepare(tree, track, constraints), _Recorder(self._vocabulary)
        decoder = self._searcher.decoder([task])
        beam_search(decoder, [task.guide], self._vocabulary, beams, watcher=recorder)
        return recorder.steps


class _Recorder:
    """Watches the search of one sentence."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.steps: list[Step] = []

    def __call__(
        self,
        live: list[Beam],
        finished: list[Beam],
        scores: torch.Tensor,
        allowed: Sequence[int] | None,
    ) -> None:
        best = scores.topk(_WISHES)
        tokens = best.indices.tolist()
        # So that a way on is shown even when the model wishes for none that is allowed.
        if allowed and not set(tokens) & set(allowed):
            tokens.append(max(allowed, key=lambda token: float(scores[token])))
        wishes = (
            Wish(self._vocabulary.text([t]), math.exp(scores[t]), allowed is None or t in allowed)
            for t in tokens
        )
        self.steps.append(Step(self._attempts(live), tuple(wishes), self._attempts(finished)))

    def _attempts(self, beams: list[Beam]) -> tuple[Attempt, ...]:
        return tuple(Attempt(self._vocabulary.text(b.tokens).strip(), b.score) for b in beams)
