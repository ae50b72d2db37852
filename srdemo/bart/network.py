"""BART's weights, arranged for searching in the fastest precision that the device has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional
from transformers import BartForConditionalGeneration

from srdemo.bart.calibration import Peaks
from srdemo.bart.device import release_memory
from srdemo.bart.int8 import Int8Linear, quantize
from srdemo.bart.int8_kernels import best_kernel
from srdemo.bart.weights import unmap
from srdemo.model.limits import Precision, check_precision

Function = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True, slots=True)
class DecoderLayer:
    query_key_value: Function
    after_past: Function
    past_norm: Function
    source_query: Function
    source_key_value: Function
    after_source: Function
    source_norm: Function
    widen: Function
    activation: Function
    narrow: Function
    final_norm: Function


class Network:
    """BART's layers as functions. `bart` keeps only its encoder, so no weight is held twice."""

    def __init__(
        self,
        bart: BartForConditionalGeneration,
        precision: Precision,
        calibrate: Callable[[], Peaks],
        shares_base: bool = False,
    ) -> None:
        check_precision(precision)
        on_cpu, is_tuned = bart.device.type == "cpu", precision == "auto"
        self._kernel = best_kernel() if on_cpu and is_tuned else None
        self.bart = bart.half() if is_tuned and not on_cpu else bart
        self.is_quantized = self._kernel is not None
        self.precision = "int8" if self.is_quantized else str(bart.dtype).removeprefix("torch.")
        self._decoder: Any = bart.get_decoder()
        self.heads: int = self._decoder.layers[0].self_attn.num_heads
        # mBART normalises before each block and not after it, and so once more at the end.
        self.last_norm: Function | None = getattr(self._decoder, "layer_norm", None)
        self._peaks = calibrate() if self.is_quantized else {}
        self.layers = [
            self._arranged(self._decoder.layers.pop(0)) for _ in range(len(self._decoder.layers))
        ]
        if self._kernel:
            quantize(bart.get_encoder(), self._kernel, self._peaks)
            self._peaks.clear()  # Its keys are the old layers.
            release_memory(bart.device)
            if not shares_base:
                unmap(bart)
        self.output_weight = bart.lm_head.weight
        self.output_bias = bart.get_buffer("final_logits_bias")[0]
        self._output = self.linear(self.output_weight, self.output_bias)

    def embed(self, tokens: torch.Tensor, positions: torch.Tensor | int) -> torch.Tensor:
        table = self._decoder.embed_positions
        states = self._decoder.embed_tokens(tokens) + table.weight[positions + table.offset]
        return self._decoder.layernorm_embedding(states)  # type: ignore[no-any-return]

    def log_probabilities(self, states: torch.Tensor) -> torch.Tensor:
        return functional.log_softmax(self._output(states).float(), dim=-1)

    def linear(
        self, weight: torch.Tensor, bias: torch.Tensor, peaks: torch.Tensor | None = None
    ) -> Function:
        if self._kernel:
            return Int8Linear(weight, bias, self._kernel, peaks).forward
        return partial(functional.linear, weight=weight, bias=bias)

    def _arranged(self, layer: Any) -> DecoderLayer:
        past, source = layer.self_attn, layer.encoder_attn
        return DecoderLayer(
            query_key_value=self._fused(past.q_proj, past.k_proj, past.v_proj),
            after_past=self._fused(past.out_proj),
            past_norm=_bare(layer.self_attn_layer_norm),
            source_query=self._fused(source.q_proj),
            source_key_value=self._fused(source.k_proj, source.v_proj),
            after_source=self._fused(source.out_proj),
            source_norm=_bare(layer.encoder_attn_layer_norm),
            widen=self._fused(layer.fc1),
            activation=layer.activation_fn.forward,
            narrow=self._fused(layer.fc2),
            final_norm=_bare(layer.final_layer_norm),
        )

    def _fused(self, *layers: nn.Linear) -> Function:
        weights, biases = zip(*((layer.weight, layer.bias) for layer in layers), strict=True)
        return self.linear(torch.cat(weights), torch.cat(biases), self._peaks.get(layers[0]))


def _bare(norm: nn.LayerNorm) -> Function:
    """Calling a module costs as much as normalising a few beams."""
    weight, bias, epsilon = norm.weight.clone(), norm.bias.clone(), norm.eps
    return lambda states: torch.layer_norm(states, weight.shape, weight, bias, epsilon)
