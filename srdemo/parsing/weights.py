"""Loading a parser's weights, in the fastest precision that the device has."""

from collections.abc import Sequence

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from srdemo.bart.calibration import recording_peaks
from srdemo.bart.device import release_memory
from srdemo.bart.encoding import Vocabulary
from srdemo.bart.int8 import quantize
from srdemo.bart.int8_kernels import best_kernel
from srdemo.bart.weights import frozen_bart, merge_adapter, unmap
from srdemo.errors import ModelError
from srdemo.model.base import verified_base
from srdemo.model.files import CLASSIFIERS_FILE
from srdemo.model.limits import Precision, check_precision
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.network import Classifiers, encode_words, subwords_of
from srdemo.progress import Progress, no_progress

_CALIBRATION_FILE = "calibration.safetensors"
_CALIBRATION_WORDS = 20


class ParserWeights:
    """BART's encoder with the adapter merged in, and the classifiers."""

    def __init__(
        self,
        folder: ParserFolder,
        device: torch.device,
        precision: Precision,
        progress: Progress,
        shares_base: bool = False,
    ) -> None:
        check_precision(precision)
        base = verified_base(folder.card.base, folder.name, progress)
        progress("Loading the parser", 0, None)
        try:
            encoder = frozen_bart(base, shares_base).get_encoder()
            merge_adapter(encoder, folder.path)
            self.classifiers = Classifiers(encoder.config.d_model, folder.labels)
            self.classifiers.load_state_dict(load_file(folder.path / CLASSIFIERS_FILE))
            self.vocabulary = Vocabulary(base, [], folder.card.language)
            if precision == "auto" and device.type == "cpu":
                _to_int8(encoder, load_file(folder.path / _CALIBRATION_FILE))
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"The parser in {folder.path} could not be loaded: {error}") from error
        self.positions: int = encoder.config.max_position_embeddings
        if precision == "auto" and device.type != "cpu":
            encoder.half()
        self.encoder: nn.Module = encoder.to(device)
        self.classifiers.requires_grad_(False).eval().to(device)
        release_memory(device)


def write_calibration(folder: ParserFolder, sentences: Sequence[Sequence[str]]) -> None:
    """Keep each linear layer's largest inputs on these sentences' words, which int8 allows for."""
    weights = ParserWeights(folder, torch.device("cpu"), "float32", no_progress)
    subwords = [subwords_of(words[:_CALIBRATION_WORDS], weights.vocabulary) for words in sentences]
    with recording_peaks(weights.encoder) as peaks:
        encode_words(weights.encoder, subwords, weights.vocabulary)
    named = {name: peaks[part] for name, part in weights.encoder.named_modules() if part in peaks}
    save_file(named, folder.path / _CALIBRATION_FILE)


def _to_int8(encoder: nn.Module, peaks: dict[str, torch.Tensor]) -> None:
    if not (kernel := best_kernel()):
        return
    quantize(encoder, kernel, {encoder.get_submodule(name): each for name, each in peaks.items()})
    # The subwords' vectors are most of what is left. Adding their positions' restores float32.
    encoder.get_submodule("embed_tokens").half()
    unmap(encoder)
