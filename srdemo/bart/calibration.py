"""Which inputs of each linear layer run large, for int8 to allow for.

A few of BART's are hundreds of times the others, and would leave them no room in eight bits.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

Peaks = dict[nn.Module, torch.Tensor]


@contextmanager
def recording_peaks(model: nn.Module) -> Iterator[Peaks]:
    """Each linear layer's largest inputs, on the last batch that the model runs meanwhile."""
    peaks: Peaks = {}

    def record(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        peaks[layer] = inputs[0].abs().amax(dim=(0, 1))

    layers = (part for part in model.modules() if isinstance(part, nn.Linear))
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    try:
        yield peaks
    finally:
        for hook in hooks:
            hook.remove()
