"""Attention that gives a sentence the same bits whatever else is in its batch.

Padding changes the order of attention's sums, and so their last bits. In int8, one such bit can
round an input the other way, and every later layer magnifies that. Summed in float64 and then
rounded, they all but always come out the same.
"""

from typing import Any

import torch
from torch import nn
from torch.nn import functional
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import sdpa_mask

_NAME = "float64"


def make_repeatable(encoder: Any) -> None:
    AttentionInterface.register(_NAME, _attend)
    AttentionMaskInterface.register(_NAME, sdpa_mask)
    encoder.config._attn_implementation = _NAME


def _attend(
    _layer: nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor | None,
    scaling: float,
    **_: object,
) -> tuple[torch.Tensor, None]:
    mixed = functional.scaled_dot_product_attention(
        query.double(), key.double(), value.double(), mask, scale=scaling
    )
    return mixed.transpose(1, 2).to(query.dtype, memory_format=torch.contiguous_format), None
