"""Beam search over a batch of sentences, each with a constraint of its own."""

import bisect
import heapq
import math
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np
import torch

from srdemo.bart.decoder import StepDecoder, root_of
from srdemo.bart.vocabulary import Vocabulary
from srdemo.realize.constraints.constraint import Constraint
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.search.monitor import UNMONITORED, Monitor
from srdemo.realize.search.shortlist import Shortlist, rescore_with_full_layer

# This replaces the constraint's pruning margin, in nats, when runners-up are wanted.
_MARGIN_FOR_RUNNERS_UP = 25.0
_SPARE_CHOICES = 60

Choices = Iterable[tuple[float, int]]
"""A hypothesis's best subwords with their scores. A subword of -1 stands for none."""
_Ranked = tuple[float, Hypothesis]
"""A hypothesis after the negative of its rank, so that the best sorts first."""
_FIRST = itemgetter(0)
Allowed = Sequence[int] | None
StepCallback = Callable[[list[Hypothesis], list[Hypothesis], torch.Tensor, Allowed], object]
"""Called at each step with the live and finished hypotheses, and the best one's next subwords."""


@dataclass
class _Sentence:
    """The beams of one sentence in a batch."""

    constraint: Constraint[Any]
    width: int
    wanted: int
    live: list[Hypothesis]
    finished: list[Hypothesis] = field(default_factory=list)

    def extend(self, choices: list[Choices], first_row: int, end: int) -> None:
        """Extend each live beam by its choices of subword, and keep the best results."""
        constraint = self.constraint
        candidates, has_ended = [], False
        for row, (hypothesis, options) in enumerate(
            zip(self.live, choices, strict=True), first_row
        ):
            merit = hypothesis.merit
            ceiling = merit + hypothesis.bonus + constraint.largest_gain
            is_spelling = constraint.is_spelling(hypothesis.state)
            for token_score, token in options:
                if token == end:
                    self.finished.append(hypothesis.ended(token_score, row))
                    has_ended = True
                elif token >= 0:
                    counted = 0.0 if is_spelling else token_score
                    candidates.append(
                        (ceiling + counted, merit + counted, hypothesis, token, token_score, row)
                    )
        if has_ended:
            self.finished = heapq.nlargest(self.width, self.finished, key=self._final_score)
        # A total only falls, so a hypothesis below the last finished one that is wanted is lost.
        # A mean score per subword could rise again, but seldom does.
        has_enough = len(self.finished) >= self.wanted
        to_beat = self._final_score(self.finished[self.wanted - 1]) if has_enough else -math.inf
        pruning_margin = constraint.margins.pruning if self.wanted == 1 else _MARGIN_FOR_RUNNERS_UP
        best: list[_Ranked] = []
        floor = -math.inf
        # Advancing the constraint is slow, so it is skipped where no bonus could help.
        candidates.sort(key=_FIRST, reverse=True)
        for ceiling, merit, hypothesis, token, token_score, row in candidates:
            if ceiling < floor:
                break
            length = len(hypothesis.tokens) + 2 if constraint.normalizes_length else 1
            if merit / length > to_beat:
                if not (longer := hypothesis.extended(constraint, token, token_score, row)):
                    continue
                key = longer.recombination_key
                has_rival = key is not None and key in [each.recombination_key for _, each in best]
                bisect.insort(best, (-longer.rank, longer), key=_FIRST)
                if has_rival and self.wanted == 1:
                    best = _recombined(best, key, constraint.margins.recombination)
                del best[self.width :]
                last_place = -best[-1][0] if len(best) == self.width else -math.inf
                floor = max(-best[0][0] - pruning_margin, last_place)
        self.live = [hypothesis for cost, hypothesis in best if -cost >= floor]

    def _final_score(self, hypothesis: Hypothesis) -> float:
        if self.constraint.normalizes_length:
            return hypothesis.length_normalized_score
        return hypothesis.merit


def _recombined(ranked: list[_Ranked], key: Hashable, margin: float) -> list[_Ranked]:
    """Drop the hypotheses with this key that are well behind its best, as they would stay so."""
    highest = next(cost for cost, each in ranked if each.recombination_key == key) + margin
    return [each for each in ranked if each[0] < highest or each[1].recombination_key != key]


def beam_search(
    decoder: StepDecoder,
    constraints: Sequence[Constraint[Any]],
    vocabulary: Vocabulary,
    width: int,
    *,
    wanted: int = 1,
    shortlist: Shortlist | None = None,
    on_step: StepCallback | None = None,
    monitor: Monitor = UNMONITORED,
) -> list[list[Hypothesis]]:
    """Return each sentence's hypotheses, best first, stopping when its `wanted` best are sure."""
    owners = list(range(len(constraints)))
    sentences = [
        _Sentence(constraint, width, wanted, [Hypothesis(constraint.start())])
        for constraint in constraints
    ]
    first_tokens = [token for token in vocabulary.start for _ in owners]
    states = decoder.advance(first_tokens, [*map(root_of, owners), *owners])
    history, row = [states[: len(owners)]], len(owners)
    states = states[row:]
    # One more than the width, as one of a hypothesis's choices may be to end.
    count = width + 1 if width > 1 else 1
    if any(each.may_refuse for each in constraints):
        count += _SPARE_CHOICES
    while True:
        if shortlist:
            history.append(states)
            scores = shortlist.log_probabilities(states, owners)
        else:
            scores = decoder.network.log_probabilities(states)
        allowed = [
            s.constraint.allowed(hypothesis.state) for s in sentences for hypothesis in s.live
        ]
        # A constraint may need <unk>, for a letter that mBART has no subword for.
        if None in allowed:
            scores[:, vocabulary.never_said] = -torch.inf
        monitor.before_step()
        if on_step:
            on_step(sentences[0].live, sentences[0].finished, scores[0], allowed[0])
        choices, first_row = _best_choices(scores, allowed, count, shortlist), row
        for sentence in [sentence for sentence in sentences if sentence.live]:
            own = choices[row - first_row : row - first_row + len(sentence.live)]
            sentence.extend(own, row, vocabulary.end)
            row += len(own)
            if not sentence.live:
                monitor.after_sentence()
        live = [hypothesis for sentence in sentences for hypothesis in sentence.live]
        if not live:
            break
        owners = [index for index, sentence in enumerate(sentences) for _ in sentence.live]
        parents = [hypothesis.rows[-1] for hypothesis in live]
        states = decoder.advance([hypothesis.tokens[-1] for hypothesis in live], parents)
    found = [sentence.finished for sentence in sentences]
    if shortlist:
        return rescore_with_full_layer(found, torch.cat(history), decoder.network, vocabulary.end)
    return found


def _best_choices(
    scores: torch.Tensor, allowed: list[Allowed], count: int, shortlist: Shortlist | None
) -> list[Choices]:
    """Return each hypothesis's likeliest allowed subwords, which are chosen on the device."""
    if any(tokens is None for tokens in allowed):
        best = scores.topk(min(count, scores.shape[1]))
        free = list(map(zip, best.values.tolist(), best.indices.tolist()))
        if all(tokens is None for tokens in allowed):
            return list(free)
    listed = array("q")
    for tokens in allowed:
        listed.extend(tokens or ())
    lengths = np.array([len(tokens or ()) for tokens in allowed])[:, None]
    padded = np.full((len(allowed), max(1, lengths.max())), -1)
    padded[np.arange(padded.shape[1]) < lengths] = listed
    options = torch.from_numpy(padded).to(scores.device)
    columns = shortlist.column_of[options] if shortlist else options.clamp(min=0)
    offered = scores.gather(1, columns).masked_fill_(options < 0, -torch.inf)
    best = offered.topk(min(count, offered.shape[1]))
    limited = map(zip, best.values.tolist(), options.gather(1, best.indices).tolist())
    return [free[row] if allowed[row] is None else each for row, each in enumerate(limited)]
