"""Loading BART with transformers, for training and for preparing weights."""

import copy
import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    BartForConditionalGeneration,
    GenerationConfig,
)
from transformers.utils import logging

from srdemo.bart.vocabulary import EncoderInput, SavedTokenizer, label_sums
from srdemo.errors import ModelError
from srdemo.model.base import is_roberta, verified_base, weights_hash
from srdemo.model.files import ADAPTER_FILE
from srdemo.model.folder import LABEL_VECTORS_FILE, ModelFolder
from srdemo.progress import Progress, no_progress


def load_realizer(
    folder: ModelFolder, progress: Progress = no_progress, shares_base: bool = False
) -> tuple[BartForConditionalGeneration, torch.Tensor, SavedTokenizer]:
    """Load BART with any adapter merged in, the label vectors, and the tokenizer."""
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
        return bart, label_vectors, read_tokenizer(checkpoint)
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"The model in {folder.path} could not be loaded: {error}") from error


def read_tokenizer(checkpoint: Path) -> SavedTokenizer:
    # XLM-RoBERTa's tokenizer drops the space that `Vocabulary` puts before a word.
    tokenizer = AutoTokenizer.from_pretrained(checkpoint, add_prefix_space=is_roberta(checkpoint))
    # The network may lack the tokenizer's last special token, as bart-large-cnn lacks <mask>.
    size = AutoConfig.from_pretrained(checkpoint).vocab_size
    special = [token for token in tokenizer.all_special_ids if token < size]
    return SavedTokenizer(
        definition=tokenizer.backend_tokenizer.to_str(),
        beginning=tokenizer.bos_token_id,
        end=tokenizer.eos_token_id,
        mask=tokenizer.mask_token_id if tokenizer.mask_token_id < size else tokenizer.unk_token_id,
        special=special,
        languages=getattr(tokenizer, "lang_code_to_id", {}),
    )


def copy_tokenizer(checkpoint: Path, folder: Path) -> None:
    AutoTokenizer.from_pretrained(checkpoint, add_prefix_space=False).save_pretrained(folder)


def load_bart(checkpoint: Path, dropout: float = 0.0) -> BartForConditionalGeneration:
    """Load BART, or mBART, whose parts have the same names."""
    logging.disable_progress_bar()
    config = AutoConfig.from_pretrained(
        checkpoint, dropout=dropout, attention_dropout=dropout, activation_dropout=dropout
    )
    # A summarizer's rules for generating are not a realizer's, so they are neither read nor saved.
    vars(config).pop("force_bos_token_to_be_generated", None)
    bart: BartForConditionalGeneration = AutoModelForSeq2SeqLM.from_pretrained(
        checkpoint,
        config=config,
        generation_config=GenerationConfig.from_model_config(config),
        dtype=torch.float32,
        use_kernels=False,  # On a GPU, transformers would fetch kernels from the hub.
    )
    return bart


def frozen_bart(checkpoint: Path, is_shared: bool) -> BartForConditionalGeneration:
    """Load BART for inference. With `is_shared`, its weights are read once for all callers.

    A caller may then replace its tensors, but must never write to them.
    """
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


def encode_sources(
    bart: BartForConditionalGeneration, label_vectors: torch.Tensor, sources: Sequence[EncoderInput]
) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the encoder's states [batch, length, width], and a mask that is False at padding."""
    rows = [torch.tensor(source.tokens) for source in sources]
    tokens = pad_sequence(rows, batch_first=True, padding_value=-1).to(label_vectors.device)
    mask = tokens >= 0
    encoder = bart.get_encoder()
    embedded = encoder.embed_tokens(tokens.clamp(min=0))
    # This runs even with no labels, as training in several processes fails on an unused weight.
    added = label_sums(label_vectors, sources).split(list(map(len, rows)))
    embedded = embedded + pad_sequence(list(added), batch_first=True)
    return encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state, mask
