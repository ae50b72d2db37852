"""Calibrating a realizer for int8 on a few trees that are kept for this alone, at every load."""

from itertools import cycle
from pathlib import Path

import torch
from transformers import BartForConditionalGeneration

from srdemo.bart.calibration import Peaks, recording_peaks
from srdemo.bart.encoding import EncoderInput, Vocabulary, encode_sources
from srdemo.model.folder import ModelFolder
from srdemo.model.inputs import model_input
from srdemo.trees.formats.reader import read_file

# Model-labelled. A change to them changes outputs, and so needs a new DECODER_VERSION.
_TREES_FILE = Path(__file__).with_name("calibration.conllu")
_SOURCE_SUBWORDS, _TARGET_SUBWORDS = 24, 10


@torch.no_grad()
def input_peaks(
    bart: BartForConditionalGeneration,
    label_vectors: torch.Tensor,
    vocabulary: Vocabulary,
    folder: ModelFolder,
) -> Peaks:
    sources, targets = [], []
    for tree, track in zip(read_file(_TREES_FILE).trees, cycle(folder.card.tracks)):
        whole = vocabulary.source(model_input(folder, tree, track).pieces)
        sources.append(
            EncoderInput(whole.tokens[:_SOURCE_SUBWORDS], whole.labels[:_SOURCE_SUBWORDS])
        )
        said = vocabulary.target(tree.words) * _TARGET_SUBWORDS
        targets.append([*vocabulary.start, *said][:_TARGET_SUBWORDS])
    with recording_peaks(bart) as peaks:
        encoded, mask = encode_sources(bart, label_vectors, sources)
        bart.get_decoder()(
            input_ids=torch.tensor(targets),
            encoder_hidden_states=encoded,
            encoder_attention_mask=mask,
            use_cache=False,
        )
    return peaks
