"""Which inputs of each linear layer run large, learned from the example trees at every load.

A few of BART's are hundreds of times the others, and would leave them no room in eight bits.
"""

from itertools import cycle

import torch
from torch import nn
from transformers import BartForConditionalGeneration

from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.realize.encoding import Source, Vocabulary, encode_sources
from srdemo.realize.folder import ModelFolder
from srdemo.trees.linearize import linearize_blind
from srdemo.trees.reader import read_file
from srdemo.trees.tracks import blind

Peaks = dict[nn.Module, torch.Tensor]
_SOURCE_SUBWORDS, _TARGET_SUBWORDS = 24, 10


@torch.no_grad()
def input_peaks(
    bart: BartForConditionalGeneration,
    label_vectors: torch.Tensor,
    vocabulary: Vocabulary,
    folder: ModelFolder,
) -> Peaks:
    sources, targets = [], []
    for tree, track in zip(read_file(EXAMPLES_FILE).trees, cycle(folder.card.tracks)):
        pieces = linearize_blind(blind(tree, track)[0], folder.card.scheme, folder.order)
        whole = vocabulary.source(pieces)
        sources.append(Source(whole.tokens[:_SOURCE_SUBWORDS], whole.labels[:_SOURCE_SUBWORDS]))
        said = vocabulary.target(tree.words) * _TARGET_SUBWORDS
        targets.append([*vocabulary.start, *said][:_TARGET_SUBWORDS])
    peaks: Peaks = {}

    def record(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        peaks[layer] = inputs[0].abs().amax(dim=(0, 1))

    layers = (part for part in bart.modules() if isinstance(part, nn.Linear))
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    encoded, mask = encode_sources(bart, label_vectors, sources)
    bart.get_decoder()(
        input_ids=torch.tensor(targets),
        encoder_hidden_states=encoded,
        encoder_attention_mask=mask,
        use_cache=False,
    )
    for hook in hooks:
        hook.remove()
    return peaks
