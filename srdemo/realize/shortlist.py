"""The output layer for only the subwords that a constrained search is likely to want.

The whole layer is two fifths of a step's weights. Nearly all of the probability is on common
subwords and the tree's own, so those are enough to steer by. `rescored` then gives the sentences
that were found their true scores.
"""

from collections.abc import Iterable, Sequence

import torch
from torch.nn import functional

from srdemo.realize.network import Network

# BART's subwords are numbered by frequency.
_COMMONEST = 2048


class CommonSubwords:
    def __init__(self, network: Network, always_wanted: Iterable[int]) -> None:
        self.network = network
        self.members = {*range(min(_COMMONEST, len(network.output_bias))), *always_wanted}
        self.tokens = torch.tensor(sorted(self.members))
        weight, bias = network.output_weight[self.tokens], network.output_bias[self.tokens]
        self.logits = network.linear(weight, bias)


class Shortlist:
    """One batch's. A sentence sees only the common subwords and its own, not its neighbours'."""

    def __init__(self, common: CommonSubwords, wanted: Sequence[set[int]]) -> None:
        self._common = common
        network = common.network
        own = [subwords - common.members for subwords in wanted]
        extra = sorted(set().union(*own))
        extra_tokens = torch.tensor(extra, dtype=torch.long)
        self._weight = network.output_weight[extra_tokens]
        is_own = torch.tensor([[t in each for t in extra] for each in own], dtype=torch.bool)
        self._biases = torch.where(is_own, network.output_bias[extra_tokens], -torch.inf)
        tokens = torch.cat([common.tokens, extra_tokens])
        self.column_of = torch.zeros(len(network.output_bias), dtype=torch.long)
        self.column_of[tokens] = torch.arange(len(tokens))

    def log_probabilities(self, states: torch.Tensor, sentences: list[int]) -> torch.Tensor:
        own = torch.addmm(self._biases[sentences], states, self._weight.T)
        return functional.log_softmax(torch.cat([self._common.logits(states), own], dim=1), dim=1)
