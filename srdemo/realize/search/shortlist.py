"""The output layer for only the subwords that a constrained search is likely to want.

The whole layer is two fifths of a step's weights. Nearly all of the probability is on common
subwords and the tree's own, so those are enough to steer by. In the sentences that are found, each
subword that was in any doubt then gets its score from the whole layer.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import chain

import torch
from torch.nn import functional

from srdemo.bart.int8 import Int8Linear, quantized
from srdemo.bart.int8_kernels import Kernel
from srdemo.bart.network import Network
from srdemo.realize.search.hypothesis import Hypothesis

# BART's subwords are numbered by frequency.
_COMMONEST = 2048
# Each row's scores take 200 kB.
_ROWS_AT_ONCE = 64
# Most subwords are surer than this. On EWT dev, the whole layer moves 99% of those by under 0.05
# nats, which is less than int8 does.
_SURE = math.log(0.98)

Choice = tuple[int, int]
"""A row of the decoder, and a subword that follows it."""


class CommonSubwords:
    """The part of the output layer that all sentences share, in int8."""

    def __init__(self, network: Network, kernel: Kernel, always_wanted: Iterable[int]) -> None:
        self.network = network
        self.members = {*range(min(_COMMONEST, len(network.output_bias))), *always_wanted}
        self.tokens = torch.tensor(sorted(self.members))
        weight, bias = network.output_weight[self.tokens], network.output_bias[self.tokens]
        self.logits = Int8Linear(
            kernel, bias=bias, **quantized(weight.float(), kernel.weight_range)
        )


class Shortlist:
    """One batch's output layer, in which a sentence has only the common subwords and its own."""

    def __init__(self, common: CommonSubwords, wanted: Sequence[set[int]]) -> None:
        self._common = common
        network = common.network
        own = [subwords - common.members for subwords in wanted]
        extra = sorted(set().union(*own))
        extra_tokens = torch.tensor(extra, dtype=torch.long)
        self._weight = network.output_weight[extra_tokens].float()
        tokens = torch.cat([common.tokens, extra_tokens])
        self.column_of = torch.zeros(len(network.output_bias), dtype=torch.long)
        self.column_of[tokens] = torch.arange(len(tokens))
        self._biases = torch.full((len(own), len(extra)), -torch.inf)
        for biases, subwords in zip(self._biases, map(list, own), strict=True):
            biases[self.column_of[subwords] - len(common.tokens)] = network.output_bias[subwords]

    def log_probabilities(self, states: torch.Tensor, sentences: list[int]) -> torch.Tensor:
        own = torch.addmm(self._biases[sentences], states, self._weight.T)
        return functional.log_softmax(torch.cat([self._common.logits(states), own], dim=1), dim=1)


def rescore_with_full_layer(
    sentences: list[list[Hypothesis]], states: torch.Tensor, network: Network, end: int
) -> list[list[Hypothesis]]:
    """Rescore each sentence's doubtful subwords with the whole output layer, and sort again."""

    def choices(hypothesis: Hypothesis) -> list[Choice]:
        return list(zip(hypothesis.rows, (*hypothesis.tokens, end), strict=True))

    def with_true_scores(hypothesis: Hypothesis) -> Hypothesis:
        return hypothesis.rescored([scores[choice] for choice in choices(hypothesis)])

    scores: dict[Choice, float] = {}
    for each in chain.from_iterable(sentences):
        scores.update(zip(choices(each), (*each.token_scores, each.end_score), strict=True))
    scores |= full_scores((each for each in scores if scores[each] < _SURE), states, network)
    return [
        sorted(map(with_true_scores, hypotheses), key=lambda b: -b.merit)
        for hypotheses in sentences
    ]


def full_scores(
    choices: Iterable[Choice], states: torch.Tensor, network: Network
) -> dict[Choice, float]:
    """Return each choice's log-probability under the whole output layer."""
    made = sorted(choices)
    values: list[float] = []
    for block in torch.tensor(made, device=states.device).split(_ROWS_AT_ONCE) if made else ():
        rows, places = block[:, 0].unique(return_inverse=True)
        values += network.log_probabilities(states[rows])[places, block[:, 1]].tolist()
    return dict(zip(made, values, strict=True))
