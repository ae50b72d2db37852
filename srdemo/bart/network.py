"""A realizer's whole network: the encoder with its labels, the decoder and the output layer."""

from collections.abc import Sequence

import torch
from torch.nn import functional

from srdemo.bart.encoder import Encoder
from srdemo.bart.layers import Layers, blocks_of
from srdemo.bart.vocabulary import EncoderInput, label_sums
from srdemo.bart.weights import Weights

LABELS = "labels"


class Network:
    def __init__(self, weights: Weights) -> None:
        self.arithmetic = weights.arithmetic
        self._encoder = Encoder(weights)
        self.position_count = self._encoder.position_count
        self._label_vectors = weights.tensors[LABELS].clone()
        self.decoder = Layers(weights, "decoder")
        self.source_attention = blocks_of(weights, "decoder", "source")
        self.source_keys_values = [
            weights.linear(f"decoder.{layer}.source.key_value")
            for layer in range(len(self.source_attention))
        ]
        self._output = weights.linear("output")
        self.output_weight = weights.tensors[weights.description.output_subwords]
        self.output_bias = weights.tensors["output.bias"].clone()

    def encode(self, sources: Sequence[EncoderInput]) -> torch.Tensor:
        added = label_sums(self._label_vectors, sources)
        return self._encoder([source.tokens for source in sources], added)

    def log_probabilities(self, states: torch.Tensor) -> torch.Tensor:
        return functional.log_softmax(self._output(states).float(), dim=-1)
