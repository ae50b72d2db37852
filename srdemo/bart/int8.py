"""A linear layer in 8-bit integers."""

import torch
from torch import nn

from srdemo.bart.calibration import Peaks
from srdemo.bart.int8_kernels import Kernel
from srdemo.bart.repeatable import make_repeatable

_ROWS_AT_ONCE = 4096


class Int8Linear(nn.Module):
    """A linear layer in int8, with a scale for each row of its input.

    Inputs with large `input_peaks` are shrunk, and their weights grown, as in SmoothQuant.
    """

    def __init__(
        self,
        weight: torch.Tensor,
        bias: torch.Tensor,
        kernel: Kernel,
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
        scales = torch.maximum(-lowest, highest).clamp(min=1e-12) / kernel.weight_range
        # In blocks, or the output layer would need a second copy of itself.
        blocks = zip(weight.split(_ROWS_AT_ONCE), scales[:, None].split(_ROWS_AT_ONCE), strict=True)
        whole_numbers = torch.cat([(rows / scale).round_().char() for rows, scale in blocks])
        self._product = kernel.pack(whole_numbers, scales)
        self._bias = bias.clone()

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        if states.dim() > 2:
            return self.forward(states.flatten(0, -2)).view(*states.shape[:-1], -1)
        states = states * self._shrinking
        peaks = states.abs().amax(1, keepdim=True)
        product = self._product(states.div_(peaks))
        return torch.addcmul(self._bias, product, peaks, out=product)


def quantize(model: nn.Module, kernel: Kernel, peaks: Peaks) -> None:
    """Replace each of an encoder's linear layers."""
    make_repeatable(model)
    for name, part in list(model.named_modules()):
        if isinstance(part, nn.Linear):
            model.set_submodule(name, Int8Linear(part.weight, part.bias, kernel, peaks[part]))
