"""Training in bfloat16, on hardware that multiplies it faster than float32."""

import torch
from peft.tuners.lora import LoraLayer
from torch import nn


def multiplies_bfloat16_fast(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(map(capabilities.get, ("avx512_bf16", "amx_bf16")))


def prepare_for_bfloat16(bart: nn.Module) -> None:
    """Spare autocast its copies of the frozen weights and inputs.

    From here on, `bart` runs only under autocast.
    """
    for layer in bart.modules():
        if isinstance(layer, LoraLayer):
            layer.get_base_layer().to(torch.bfloat16)
            layer.cast_input_dtype_enabled = False
