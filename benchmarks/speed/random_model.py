"""A seeded random model of BART-base's shape, for timing where the real one cannot be fetched."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import BartConfig, BartForConditionalGeneration

from srdemo.model.files import write_card
from srdemo.model.folder import ModelFolder
from srdemo.trees.tree import Tree

_SIDE = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}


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
