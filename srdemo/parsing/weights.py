"""Loading a parser's weights, in the fastest precision that the device has."""

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from srdemo.bart.cache import cached_weights
from srdemo.bart.device import release_memory, turn_on
from srdemo.bart.encoder import Encoder
from srdemo.bart.vocabulary import Vocabulary
from srdemo.bart.weights import Arithmetic, Weights
from srdemo.errors import ModelError
from srdemo.model.files import CLASSIFIERS_FILE
from srdemo.model.limits import Precision
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.network import Classifiers
from srdemo.progress import Progress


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
        arithmetic = Arithmetic.best_for(device, precision)

        def prepare() -> Weights:
            progress("Starting transformers", 0, None)
            from srdemo.parsing.preparation import prepare_weights  # It takes seconds.

            return prepare_weights(folder, arithmetic, progress, shares_base)

        try:
            with turn_on(device):
                weights = cached_weights(folder.path, arithmetic, prepare)
                self.encoder = Encoder(weights)
                self.classifiers = Classifiers(self.encoder.width, folder.labels)
                self.classifiers.load_state_dict(load_file(folder.path / CLASSIFIERS_FILE))
                self.classifiers.requires_grad_(False).eval().to(device)
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"The parser in {folder.path} could not be loaded: {error}") from error
        self.vocabulary = Vocabulary(weights.description.tokenizer, [], folder.card.language)
        self.positions = self.encoder.position_count
        release_memory(device)
