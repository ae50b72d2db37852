"""A parser's base encoder as transformers runs it: BART's, or a model of the RoBERTa family.

XLM-RoBERTa has read a hundred languages, so it parses them better than the English BART does. It
is also a second large download, so the shipped parsers only learn from the trees that it labels.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from transformers.utils import logging

from srdemo.bart.checkpoint import load_bart
from srdemo.model.base import is_roberta

# RoBERTa's first two position vectors are never used.
_UNUSED_POSITIONS = 2


def load_encoder(checkpoint: Path, dropout: float = 0.0) -> nn.Module:
    encoder: nn.Module
    if not is_roberta(checkpoint):
        encoder = load_bart(checkpoint, dropout).get_encoder()
        return encoder
    logging.disable_progress_bar()
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # It would report the unused masked-word layer as a fault.
    try:
        encoder = AutoModel.from_pretrained(
            checkpoint,
            dtype=torch.float32,
            use_kernels=False,
            add_pooling_layer=False,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=dropout,
        )
    finally:
        logging.set_verbosity(verbosity)
    return encoder


class PaddedEncoder:
    """Encodes sentences as `Encoder` does, but with transformers' own code and in its precision."""

    def __init__(self, encoder: nn.Module) -> None:
        self._encoder = encoder
        config = vars(encoder)["config"]
        self.width: int = config.hidden_size
        self.position_count: int = config.max_position_embeddings - (
            0 if config.model_type.endswith("bart") else _UNUSED_POSITIONS
        )
        self._padding: int = config.pad_token_id

    def __call__(self, sentences: Sequence[Sequence[int]]) -> torch.Tensor:
        rows = list(map(torch.tensor, sentences))
        tokens = pad_sequence(rows, batch_first=True, padding_value=-1)
        tokens = tokens.to(next(self._encoder.parameters()).device)
        is_real = tokens >= 0
        encoded = self._encoder(tokens.where(is_real, self._padding), attention_mask=is_real)
        states: torch.Tensor = encoded.last_hidden_state[is_real]
        return states
