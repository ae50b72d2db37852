"""Products of rows between -1 and 1 with prepacked 8-bit weights, and which suits this processor.

The operators are private to torch and missing from some builds, so each is tried on known sums.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import torch
from torch.nn import functional

_ZERO_POINT = 128
_FULL_RANGE = 127
# Without VNNI, pairs of products are summed in 16 bits, which only 7-bit weights cannot overflow.
_SAFE_RANGE = 63

Product = Callable[[torch.Tensor], torch.Tensor]
"""A multiplication by packed weights. It may overwrite its input."""


class Kernel(NamedTuple):
    """One way to multiply. `pack` takes whole-number weights, and a scale for each row."""

    pack: Callable[[torch.Tensor, torch.Tensor], Product]
    weight_range: int


def _onednn(weight: torch.Tensor, scales: torch.Tensor) -> Product:
    packed = torch.ops.onednn.qlinear_prepack(weight, None)
    zero_points = torch.zeros(len(weight), dtype=torch.long)
    input_range = torch.tensor(float(_FULL_RANGE))
    zero_point = torch.tensor(_ZERO_POINT, dtype=torch.uint8)
    multiply = torch.ops.onednn.qlinear_pointwise.default

    def product(rows: torch.Tensor) -> torch.Tensor:
        # By way of signed bytes, as torch makes those eight times as fast.
        quantized = rows.mul_(input_range).round_().char().view(torch.uint8).add_(zero_point)
        # oneDNN compiles and keeps code for each size that it meets, so it meets eight a doubling.
        if spare := -len(rows) % (1 << max(0, len(rows).bit_length() - 4)):
            quantized = functional.pad(quantized, (0, 0, 0, spare))
        result: torch.Tensor = multiply(
            *(quantized, 1 / _FULL_RANGE, _ZERO_POINT),
            *(packed, scales, zero_points),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return result[:-spare] if spare else result

    return product


def _fbgemm(weight: torch.Tensor, scales: torch.Tensor) -> Product:
    zero_points = torch.zeros(len(weight), dtype=torch.long)
    with warnings.catch_warnings(action="ignore"):  # Quantized tensors are deprecated.
        quantized = torch._make_per_channel_quantized_tensor(weight, scales, zero_points, 0)
    packed = torch.ops.quantized.linear_prepack(quantized, None)
    # The wrapper around `_op` searches its arguments in Python at every call.
    multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default._op
    return lambda rows: multiply(rows, 1 / _FULL_RANGE, _ZERO_POINT, packed)


# Without VNNI, oneDNN repacks the weights at every call, and FBGEMM is five times as fast.
KERNELS = (Kernel(_onednn, _FULL_RANGE), Kernel(_fbgemm, _SAFE_RANGE), Kernel(_onednn, _SAFE_RANGE))


def is_usable(kernel: Kernel) -> bool:
    with suppress(AttributeError, RuntimeError):
        largest = torch.full((64, 64), kernel.weight_range, dtype=torch.int8)
        product = kernel.pack(largest, torch.full((64,), 1 / kernel.weight_range))
        sums = torch.cat([product(torch.ones(rows, 64)) for rows in (1, 64)])
        return torch.allclose(sums, torch.tensor(64.0))
    return False


@cache
def best_kernel() -> Kernel | None:
    return next(filter(is_usable, KERNELS), None)
