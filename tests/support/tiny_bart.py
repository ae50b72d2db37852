"""A BART small enough to train in seconds, made with no network."""

from string import ascii_lowercase

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    MBartConfig,
    MBartForConditionalGeneration,
    MBartTokenizer,
    XLMRobertaConfig,
    XLMRobertaForMaskedLM,
    XLMRobertaTokenizer,
)
from transformers.models.mbart.tokenization_mbart import FAIRSEQ_LANGUAGE_CODES

from srdemo.bart.checkpoint import load_realizer
from srdemo.bart.vocabulary import Vocabulary
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.model.folder import ModelFolder
from srdemo.progress import no_progress
from srdemo.realize.pipeline import Pipeline
from srdemo.training.realizer.run import TrainingRun
from srdemo.training.recipe import Recipe
from srdemo.training.run import RunOptions
from tests.support.trees import example_trees


def make_tiny_bart(folder, seed=0, width=32):
    folder.mkdir(parents=True)
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(
        [f" {' '.join(tree.words)}" for tree in example_trees().values()],
        vocab_size=400,
        min_frequency=1,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        show_progress=False,
    )
    tokenizer.save_model(str(folder))
    sides = {"layers": 2, "attention_heads": 2, "ffn_dim": 2 * width}
    config = BartConfig(
        vocab_size=tokenizer.get_vocab_size(),
        d_model=width,
        max_position_embeddings=256,
        init_std=0.1,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sides.items()},
    )
    torch.manual_seed(seed)
    BartForConditionalGeneration(config).save_pretrained(folder)
    return folder


def make_tiny_mbart(folder):
    """Its subwords are the small letters and a few capitals, so others are unknown to it."""
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *ascii_lowercase, *"LD.'", "▁le", "▁chat"]
    vocabulary = [(piece, -1.0) for piece in (*pieces, *FAIRSEQ_LANGUAGE_CODES, "<mask>")]
    MBartTokenizer(vocab=vocabulary).save_pretrained(folder)
    sides = {"layers": 2, "attention_heads": 2, "ffn_dim": 64}
    config = MBartConfig(
        vocab_size=len(vocabulary),
        d_model=32,
        max_position_embeddings=256,
        init_std=0.1,
        scale_embedding=True,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sides.items()},
    )
    torch.manual_seed(0)
    MBartForConditionalGeneration(config).save_pretrained(folder)
    return folder


def make_tiny_roberta(folder):
    words = {f"▁{word}" for tree in example_trees().values() for word in tree.words}
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *sorted(words), "<mask>"]
    XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(folder)
    config = XLMRobertaConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=42,
        initializer_range=0.1,
    )
    torch.manual_seed(0)
    XLMRobertaForMaskedLM(config).save_pretrained(folder)
    return folder


def training_run(
    base,
    output,
    *,
    files=(EXAMPLES_FILE,),
    dev=(),
    progress=no_progress,
    start_from=None,
    language="en",
    **recipe,
):
    checkpoints = output.with_name(f"{output.name}-checkpoints")
    options = RunOptions(
        files, dev, output, checkpoints, 3, None, "cpu", language, "MIT", "", start_from
    )
    return TrainingRun(options, Recipe(base=str(base), **recipe), progress, print)


def stop_at_seven(task, done, _total):
    if (task, done) == ("Training", 7):
        raise KeyboardInterrupt


def pipeline_of(model, precision="auto"):
    return Pipeline(ModelFolder(model), torch.device("cpu"), precision)


def stock_model(folder):
    """transformers' own model, with the label vectors and the vocabulary."""
    bart, labels, tokenizer = load_realizer(folder)
    return bart, labels, Vocabulary.of(folder, tokenizer)
