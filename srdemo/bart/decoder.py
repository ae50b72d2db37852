"""BART's decoder, one subword at a time, for a changing set of beams."""

from collections.abc import Sequence

import torch

from srdemo.bart.attention import BeamAttention
from srdemo.bart.network import DecoderLayer, Network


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
        self._attention.begin_step(parents, sentences)
        states = self.network.embed(torch.tensor(tokens, device=self._device), self._position)
        self._position += 1
        for index, layer in enumerate(self.network.layers):
            states = self._through(layer, index, states)
        return self.network.last_norm(states) if self.network.last_norm else states

    def _through(self, layer: DecoderLayer, index: int, states: torch.Tensor) -> torch.Tensor:
        def to_past(rows: torch.Tensor) -> torch.Tensor:
            return layer.after_past(self._attention.to_past(index, layer.query_key_value(rows)))

        def to_source(rows: torch.Tensor) -> torch.Tensor:
            return layer.after_source(self._attention.to_source(index, layer.source_query(rows)))

        def feed_forward(rows: torch.Tensor) -> torch.Tensor:
            return layer.narrow(layer.activation(layer.widen(rows)))

        for block, norm in (
            (to_past, layer.past_norm),
            (to_source, layer.source_norm),
            (feed_forward, layer.final_norm),
        ):
            if self.network.last_norm:
                states = block(norm(states)).add_(states)
            else:
                states = norm(block(states).add_(states))
        return states
