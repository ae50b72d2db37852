"""Frozen layers that multiply in 8-bit integers, forward and backward."""

from typing import Any, cast

import torch
from peft.tuners.lora import LoraLayer
from torch import nn

from srdemo.bart.int8 import Int8Linear, quantized
from srdemo.bart.int8_kernels import Kernel, best_kernel
from srdemo.errors import InputError
from srdemo.training.learner import AnyExample, Learner


def freeze_in_int8(learner: Learner, trial: list[AnyExample]) -> None:
    """Make the layers under the adapter multiply in int8. The adapter stays in float32.

    The `trial` batch shows which features run large, and is not learned from.
    """
    kernel = best_kernel()
    if kernel is None or not next(learner.parameters()).is_cpu:
        raise InputError("--int8 needs a CPU that multiplies 8-bit integers fast. Leave it out.")
    adapted = (each for each in learner.modules() if isinstance(each, LoraLayer))
    layers = [cast(nn.Linear, each.get_base_layer()) for each in adapted]
    peaks = {layer: _Peaks() for layer in layers}
    hooks = [layer.register_forward_hook(peaks[layer].note) for layer in layers]
    learner.eval()
    learner(trial).backward()
    learner.zero_grad()
    for hook in hooks:
        hook.remove()
    for layer in layers:
        # The layer itself stays, as peft reads and saves through it.
        layer.forward = _Int8Layer(layer, kernel, peaks[layer])  # type: ignore[assignment]


class _Peaks:
    """The largest size of each feature of a layer's input, and of its output's gradient."""

    of_inputs: torch.Tensor | None = None
    of_gradients: torch.Tensor | None = None

    def note(self, _layer: nn.Module, inputs: tuple[torch.Tensor], output: torch.Tensor) -> None:
        self.of_inputs = _feature_peaks(inputs[0])
        if output.requires_grad:
            output.register_hook(self._note_gradient)

    def _note_gradient(self, gradient: torch.Tensor) -> None:
        self.of_gradients = _feature_peaks(gradient)


def _feature_peaks(states: torch.Tensor) -> torch.Tensor:
    rows = states.detach().flatten(end_dim=-2).abs()
    # Each row is quantized by its own peak, and gradients' rows differ by orders of magnitude.
    return (rows / rows.amax(1, keepdim=True).clamp(min=torch.finfo().tiny)).amax(0)


class _Int8Layer:
    def __init__(self, layer: nn.Linear, kernel: Kernel, peaks: _Peaks) -> None:
        weight, limit = layer.weight.detach(), kernel.weight_range
        self.forward = Int8Linear(
            kernel, **quantized(weight, limit, peaks.of_inputs), bias=layer.bias.detach()
        )
        self.backward = Int8Linear(
            kernel,
            **quantized(weight.T.contiguous(), limit, peaks.of_gradients),
            bias=torch.zeros(layer.in_features),
        )

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        rows = states.flatten(end_dim=-2)
        product: torch.Tensor = _Product.apply(rows, self)  # type: ignore[no-untyped-call]
        return product.view(*states.shape[:-1], -1)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, layer: _Int8Layer) -> torch.Tensor:
        context.layer = layer
        return layer.forward(rows)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return context.layer.backward(gradient), None
