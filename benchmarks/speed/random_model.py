"""A seeded random model of BART-base's shape, for timing where the real one cannot be fetched."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import try_to_load_from_cache
from tokenizers import ByteLevelBPETokenizer
from transformers import BartConfig, BartForConditionalGeneration

from srdemo.model.files import write_card
from srdemo.model.folder import ModelFolder
from srdemo.parsing.folder import ParserFolder
from srdemo.trees.tree import Tree

_SIDE = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}


def has_base(folder: ModelFolder | ParserFolder) -> bool:
    """Tell whether a model's base is on this computer, without asking the hub."""
    base = folder.card.base
    if Path(base.name).is_dir():
        return True
    found = try_to_load_from_cache(base.name, "model.safetensors", revision=base.revision)
    return isinstance(found, str)


def make_random_model(like: ModelFolder, trees: Sequence[Tree], folder: Path) -> Path:
    shutil.copytree(like.path, folder, ignore=shutil.ignore_patterns("adapter_*"))
    write_card(folder, like.card.model_copy(update={"method": "full"}))
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(
        [f" {node.form} {node.lemma}" for tree in trees for node in tree.nodes],
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        show_progress=False,
    )
    tokenizer.save_model(str(folder))
    sides = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in _SIDE.items()}
    torch.manual_seed(0)
    config = BartConfig.from_dict({"d_model": 768, **sides})
    BartForConditionalGeneration(config).save_pretrained(folder)
    return folder
