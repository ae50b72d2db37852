"""A linear layer in 8-bit integers, on oneDNN's prepacked product."""

from functools import cache

import torch
from torch import nn
from torch.nn import functional

_ZERO_POINT = 128
_FULL_RANGE = 127
# Without VNNI, pairs of products are summed in 16 bits, which only 7-bit weights cannot overflow.
_SAFE_RANGE = 63


class Int8Linear(nn.Module):
    """Each row of its input has a scale of its own.

    Inputs with large `input_peaks` are shrunk, and their weights grown, as in SmoothQuant.
    """

    def __init__(
        self,
        weight: torch.Tensor,
        bias: torch.Tensor,
        weight_range: int,
        input_peaks: torch.Tensor | None = None,
    ) -> None:
        super().__init__()
        self._shrinking = torch.ones(weight.shape[1])
        if input_peaks is not None:
            typical = input_peaks.median().clamp(min=1e-6)
            ratios = weight.abs().amax(0).clamp(min=1e-6) / input_peaks.clamp(min=typical)
            # Rounded, so that the last bits of the peaks, which vary by machine, do not matter.
            self._shrinking = (ratios.log2().round() / 2).exp2()
            weight = weight / self._shrinking
        lowest, highest = weight.aminmax(dim=1)
        self._scales = torch.maximum(-lowest, highest).clamp(min=1e-12) / weight_range
        # In blocks, or the output layer would need a second copy of itself.
        blocks = zip(weight.split(4096), self._scales[:, None].split(4096), strict=True)
        whole_numbers = torch.cat([(rows / scale).round_().char() for rows, scale in blocks])
        self._packed = torch.ops.onednn.qlinear_prepack(whole_numbers, None)
        self._zero_points = torch.zeros(len(weight), dtype=torch.long)
        self._input_range = torch.tensor(float(_FULL_RANGE))
        self._zero_point = torch.tensor(_ZERO_POINT, dtype=torch.uint8)
        self._bias = bias.clone()
        self._multiply = torch.ops.onednn.qlinear_pointwise.default

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        if states.dim() > 2:
            return self.forward(states.flatten(0, -2)).unflatten(0, states.shape[:-1])
        count = len(states)
        states = states * self._shrinking
        peaks = states.abs().amax(1, keepdim=True)
        # By way of signed bytes, as torch makes those eight times as fast.
        signed = states.mul_(self._input_range / peaks).round_().char()
        quantized = signed.view(torch.uint8).add_(self._zero_point)
        if spare := _spare_rows(count):
            quantized = functional.pad(quantized, (0, 0, 0, spare))
        product = self._multiply(
            *(quantized, 1 / _FULL_RANGE, _ZERO_POINT),
            *(self._packed, self._scales, self._zero_points),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        product = product[:count] if spare else product
        return torch.addcmul(self._bias, product, peaks, out=product)


def _spare_rows(count: int) -> int:
    """oneDNN compiles and keeps code for each size that it meets, so it meets eight a doubling."""
    return -count % (1 << max(0, count.bit_length() - 4))


@cache
def usable_weight_range() -> int | None:
    """The widest that this processor multiplies rightly, or None if it cannot at all.

    The operator is private to torch and missing from some builds, so it is tried on known sums.
    """
    ones = torch.ones(64, 64)
    for weight_range in (_FULL_RANGE, _SAFE_RANGE):
        try:
            layer = Int8Linear(ones, torch.zeros(64), weight_range)
            sums = torch.cat([layer(ones[:1]), layer(ones)])
        except (AttributeError, RuntimeError):
            return None
        if torch.allclose(sums, torch.tensor(64.0)):
            return weight_range
    return None
