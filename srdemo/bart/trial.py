"""Timing decoder steps on a device, for where a GPU need not be faster than the CPU.

One sentence's step is hundreds of small operations on shapes that keep changing, and MPS compiles
a graph for each new shape.
"""

import time
from functools import partial

import numpy as np
import torch
from torch.nn import functional

from srdemo.bart.attention import attention_to
from srdemo.bart.int8 import Int8Linear, quantized
from srdemo.bart.weights import Arithmetic, Function

# These are BART-base's decoder, and a sentence of average length.
_LAYERS, _WIDTH, _HEADS, _STEPS = 6, 768, 12, 16
_SHAPES = (
    (_WIDTH, 3 * _WIDTH),
    *[(_WIDTH, _WIDTH)] * 3,
    (_WIDTH, 4 * _WIDTH),
    (4 * _WIDTH, _WIDTH),
)
_MOST_BEAMS = 5


@torch.inference_mode()
def seconds_for_a_sentence(device: torch.device) -> float:
    """Time a second sentence's steps in the device's usual precision, after a first has run."""
    arithmetic = Arithmetic.best_for(device, "auto")
    layers = [[_linear(*shape, arithmetic) for shape in _SHAPES] for _ in range(_LAYERS)]
    cache = torch.ones(64, 2 * _WIDTH, dtype=arithmetic.dtype, device=device)

    def run(source_length: int) -> float:
        started = time.perf_counter()
        for step in range(_STEPS):
            rows = 1 + step % _MOST_BEAMS
            states = torch.ones(rows, _WIDTH, dtype=arithmetic.dtype, device=device)
            to_past, to_source = (
                attention_to(np.tile(np.arange(length, dtype=np.int32), (rows, 1)), _HEADS, states)
                for length in (step + 1, source_length)
            )
            for own_in, own_out, source_in, source_out, widen, narrow in layers:
                states = _normed(own_out(to_past(own_in(states)[:, :_WIDTH], cache)) + states)
                states = _normed(source_out(to_source(source_in(states), cache)) + states)
                states = _normed(narrow(functional.gelu(widen(states))) + states)
            states[:, 0].tolist()  # A search waits for each step's result too.
        return time.perf_counter() - started

    run(30)
    return run(33)


def _linear(inputs: int, outputs: int, arithmetic: Arithmetic) -> Function:
    weight = torch.linspace(-1, 1, outputs).outer(torch.linspace(-1, 2, inputs)) / inputs
    if kernel := arithmetic.kernel:
        parts = quantized(weight, kernel.weight_range)
        return Int8Linear(kernel, bias=torch.zeros(outputs), **parts)
    return partial(functional.linear, weight=weight.to(arithmetic.device, arithmetic.dtype))


def _normed(states: torch.Tensor) -> torch.Tensor:
    return torch.layer_norm(states, (_WIDTH,))
