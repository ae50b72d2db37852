"""BART's decoder, one subword at a time, for a changing set of beams."""

from collections.abc import Sequence

import torch

from srdemo.bart.attention import BeamAttention
from srdemo.bart.network import Network


class StepDecoder:
    def __init__(self, network: Network, encoded: torch.Tensor, source_mask: torch.Tensor) -> None:
        self.network = network
        self._device = encoded.device
        keys_values = [layer.source_key_value(encoded) for layer in network.layers]
        if network.is_quantized:  # For the reason that `repeatable` gives.
            keys_values = [each.double() for each in keys_values]
        self._attention = BeamAttention(keys_values, source_mask, network.heads)
        self._position = 0

    def advance(
        self, tokens: Sequence[int], parents: Sequence[int], sentences: Sequence[int]
    ) -> torch.Tensor:
        """Beam i of `sentences[i]` extends the last step's beam `parents[i]` by `tokens[i]`.

        Beams come grouped by sentence, in order. Returns their states, [beam, width].
        """
        attention = self._attention
        attention.begin_step(parents, sentences)
        states = self.network.embed(torch.tensor(tokens, device=self._device), self._position)
        self._position += 1
        for index, layer in enumerate(self.network.layers):
            mixed = attention.to_past(index, layer.query_key_value(states))
            states = layer.past_norm(layer.after_past(mixed).add_(states))
            mixed = attention.to_source(index, layer.source_query(states))
            states = layer.source_norm(layer.after_source(mixed).add_(states))
            hidden = layer.activation(layer.widen(states))
            states = layer.final_norm(layer.narrow(hidden).add_(states))
        return states
