"""Loading a parser's weights, in the fastest precision that the device has."""

from typing import TYPE_CHECKING

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from srdemo.bart.cache import cached_weights
from srdemo.bart.device import memory_checked, release_memory, turn_on
from srdemo.bart.encoder import Encoder
from srdemo.bart.vocabulary import SavedTokenizer, Vocabulary
from srdemo.bart.weights import Arithmetic, Weights
from srdemo.errors import ModelError
from srdemo.model.files import CLASSIFIERS_FILE
from srdemo.model.limits import Precision
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.network import Classifiers
from srdemo.progress import Progress

if TYPE_CHECKING:
    from srdemo.parsing.base_encoder import PaddedEncoder


class ParserWeights:
    """The encoder with the adapter merged in, and the classifiers."""

    def __init__(
        self,
        folder: ParserFolder,
        device: torch.device,
        precision: Precision,
        progress: Progress,
        shares_base: bool = False,
    ) -> None:
        try:
            with turn_on(device), memory_checked(device, "loading the parser"):
                self.encoder, tokenizer = _encoder(folder, device, precision, progress, shares_base)
                self.classifiers = Classifiers(self.encoder.width, folder.labels)
                self.classifiers.load_state_dict(load_file(folder.path / CLASSIFIERS_FILE))
                self.classifiers.requires_grad_(False).eval().to(device)
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"The parser in {folder.path} could not be loaded: {error}") from error
        self.vocabulary = Vocabulary(tokenizer, [], folder.card.language)
        self.positions = self.encoder.position_count
        release_memory(device)


def _encoder(
    folder: ParserFolder,
    device: torch.device,
    precision: Precision,
    progress: Progress,
    shares_base: bool,
) -> tuple["Encoder | PaddedEncoder", SavedTokenizer]:
    """Load the encoder. transformers takes seconds to import, so that waits until it is needed."""
    if folder.card.encoder == "roberta":
        from srdemo.parsing.preparation import unprepared_encoder

        return unprepared_encoder(folder, device, precision, progress)
    arithmetic = Arithmetic.best_for(device, precision)

    def prepare() -> Weights:
        progress("Starting transformers", 0, None)
        from srdemo.parsing.preparation import prepare_weights

        return prepare_weights(folder, arithmetic, progress, shares_base)

    weights = cached_weights(folder.path, arithmetic, prepare)
    return Encoder(weights), weights.description.tokenizer
