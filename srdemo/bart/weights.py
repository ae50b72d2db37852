"""Loading a model folder's weights."""

import copy
import json
from functools import lru_cache
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM, BartForConditionalGeneration
from transformers.utils import logging

from srdemo.bart.encoding import Vocabulary
from srdemo.errors import ModelError
from srdemo.model.base import verified_base, weights_hash
from srdemo.model.files import ADAPTER_FILE
from srdemo.model.folder import LABEL_VECTORS_FILE, ModelFolder
from srdemo.progress import Progress


def load_weights(
    folder: ModelFolder, device: torch.device, progress: Progress, shares_base: bool = False
) -> tuple[BartForConditionalGeneration, torch.Tensor, Vocabulary]:
    """BART with any adapter merged in, the label vectors, and the vocabulary of both."""
    is_adapter = folder.card.method == "lora"
    checkpoint = (
        verified_base(folder.card.base, folder.name, progress) if is_adapter else folder.path
    )
    progress("Loading the model", 0, None)
    try:
        bart = frozen_bart(checkpoint, shares_base and is_adapter)
        if is_adapter:
            merge_adapter(bart, folder.path)
        label_vectors = load_file(folder.path / LABEL_VECTORS_FILE)["vectors"].float()
        vocabulary = Vocabulary(checkpoint, folder.labels, folder.language.code)
        vocabulary.keep_to(folder.trained_subwords)
        return bart.to(device), label_vectors.to(device), vocabulary
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"The model in {folder.path} could not be loaded: {error}") from error


def load_bart(checkpoint: Path, dropout: float = 0.0) -> BartForConditionalGeneration:
    """BART, or mBART, whose parts have the same names."""
    logging.disable_progress_bar()
    bart: BartForConditionalGeneration = AutoModelForSeq2SeqLM.from_pretrained(
        checkpoint,
        dtype=torch.float32,
        dropout=dropout,
        attention_dropout=dropout,
        activation_dropout=dropout,
    )
    return bart


def frozen_bart(checkpoint: Path, is_shared: bool) -> BartForConditionalGeneration:
    """A shared one is read once. Its tensors may be replaced, but never written to."""
    if not is_shared:
        bart = load_bart(checkpoint)
        bart.requires_grad_(False).eval()
        return bart
    base = _kept_base(checkpoint, weights_hash(checkpoint))
    same_storage = {id(w): torch.nn.Parameter(w.data, False) for w in base.parameters()}
    twin: BartForConditionalGeneration = copy.deepcopy(base, same_storage)
    return twin


@lru_cache(maxsize=1)
def _kept_base(checkpoint: Path, _weights_hash: str) -> BartForConditionalGeneration:
    return frozen_bart(checkpoint, is_shared=False)


def unmap(model: torch.nn.Module) -> None:
    """Copy the few tensors that int8 leaves, which would keep the whole weights file in memory."""
    for tensor in (*model.parameters(), *model.buffers()):
        if tensor.dtype == torch.float32:
            tensor.data = tensor.data.clone()


def merge_adapter(bart: torch.nn.Module, path: Path) -> None:
    """Add a LoRA adapter in peft's format to the weights, so that only training needs peft."""
    config = json.loads((path / "adapter_config.json").read_bytes())
    weights = load_file(path / ADAPTER_FILE)
    for name, down in weights.items():
        if name.endswith(".lora_A.weight"):
            up = weights[name.replace("lora_A", "lora_B")]
            layer = name.removeprefix("base_model.model.").removesuffix(".lora_A.weight")
            scale = config["lora_alpha"] / config["r"]
            weight = bart.get_parameter(f"{layer}.weight")
            weight.data = weight.data.addmm(up.float(), down.float(), alpha=scale)
