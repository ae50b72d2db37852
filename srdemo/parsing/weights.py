"""Loading a parser's weights, in the fastest precision that the device has."""

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from srdemo.bart.calibration import recording_peaks
from srdemo.bart.device import release_memory
from srdemo.bart.encoding import Vocabulary
from srdemo.bart.int8 import quantize
from srdemo.bart.int8_kernels import best_kernel
from srdemo.bart.weights import load_bart, merge_adapter
from srdemo.errors import ModelError
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.model.base import verified_base
from srdemo.model.files import CLASSIFIERS_FILE
from srdemo.model.limits import Precision, check_precision
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.network import Classifiers, encode_words, subwords_of
from srdemo.progress import Progress
from srdemo.trees.formats.reader import read_file

_CALIBRATION_WORDS = 12


class ParserWeights:
    """BART's encoder with the adapter merged in, and the classifiers."""

    def __init__(
        self, folder: ParserFolder, device: torch.device, precision: Precision, progress: Progress
    ) -> None:
        check_precision(precision)
        base = verified_base(folder.card.base, folder.name, progress)
        progress("Loading the parser", 0, None)
        try:
            encoder = load_bart(base).get_encoder().requires_grad_(False).eval()
            merge_adapter(encoder, folder.path)
            self.classifiers = Classifiers(encoder.config.d_model, folder.labels)
            self.classifiers.load_state_dict(load_file(folder.path / CLASSIFIERS_FILE))
            self.vocabulary = Vocabulary(base, [])
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"The parser in {folder.path} could not be loaded: {error}") from error
        self.positions: int = encoder.config.max_position_embeddings
        if precision == "auto" and device.type == "cpu":
            _to_int8(encoder, self.vocabulary)
        elif precision == "auto":
            encoder.half()
        self.encoder: nn.Module = encoder.to(device)
        self.classifiers.requires_grad_(False).eval().to(device)
        release_memory(device)


def _to_int8(encoder: nn.Module, vocabulary: Vocabulary) -> None:
    if not (kernel := best_kernel()):
        return
    examples = read_file(EXAMPLES_FILE).trees
    sentences = [subwords_of(tree.words[:_CALIBRATION_WORDS], vocabulary) for tree in examples]
    with recording_peaks(encoder) as peaks:
        encode_words(encoder, sentences, vocabulary)
    quantize(encoder, kernel, peaks)
    peaks.clear()
    # The subwords' vectors are most of what is left. Adding their positions' restores float32.
    encoder.get_submodule("embed_tokens").half()
    # Any tensor that is not copied would keep the whole weights file mapped in memory.
    for tensor in (*encoder.parameters(), *encoder.buffers()):
        if tensor.dtype == torch.float32:
            tensor.data = tensor.data.clone()
