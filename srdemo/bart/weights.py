"""Loading a model folder's weights."""

import json
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import BartForConditionalGeneration
from transformers.utils import logging

from srdemo.bart.encoding import Vocabulary
from srdemo.errors import ModelError
from srdemo.model.base import verified_base
from srdemo.model.files import ADAPTER_FILE
from srdemo.model.folder import LABEL_VECTORS_FILE, ModelFolder
from srdemo.progress import Progress


def load_weights(
    folder: ModelFolder, device: torch.device, progress: Progress
) -> tuple[BartForConditionalGeneration, torch.Tensor, Vocabulary]:
    """BART with any adapter merged in, the label vectors, and the vocabulary of both."""
    is_adapter = folder.card.method == "lora"
    checkpoint = (
        verified_base(folder.card.base, folder.name, progress) if is_adapter else folder.path
    )
    progress("Loading the model", 0, None)
    try:
        bart = load_bart(checkpoint).requires_grad_(False).eval()
        if is_adapter:
            merge_adapter(bart, folder.path)
        label_vectors = load_file(folder.path / LABEL_VECTORS_FILE)["vectors"].float()
        vocabulary = Vocabulary(checkpoint, folder.labels)
        return bart.to(device), label_vectors.to(device), vocabulary
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"The model in {folder.path} could not be loaded: {error}") from error


def load_bart(checkpoint: Path, dropout: float = 0.0) -> BartForConditionalGeneration:
    logging.disable_progress_bar()
    return BartForConditionalGeneration.from_pretrained(
        checkpoint,
        dtype=torch.float32,
        dropout=dropout,
        attention_dropout=dropout,
        activation_dropout=dropout,
    )


def merge_adapter(bart: torch.nn.Module, path: Path) -> None:
    """Add a LoRA adapter in peft's format to the weights, so that only training needs peft."""
    config = json.loads((path / "adapter_config.json").read_bytes())
    weights = load_file(path / ADAPTER_FILE)
    for name, down in weights.items():
        if name.endswith(".lora_A.weight"):
            up = weights[name.replace("lora_A", "lora_B")]
            layer = name.removeprefix("base_model.model.").removesuffix(".lora_A.weight")
            scale = config["lora_alpha"] / config["r"]
            bart.get_parameter(f"{layer}.weight").addmm_(up.float(), down.float(), alpha=scale)
