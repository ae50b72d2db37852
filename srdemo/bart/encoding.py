"""Pieces and words as subword ids, and the label vectors that are added to them."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, BartForConditionalGeneration

from srdemo.trees.linearize import Piece

_WORDS_CACHED = 100_000


@dataclass(frozen=True, slots=True)
class EncoderInput:
    """An encoder's input: a subword at each position, and the ids of the labels added to it."""

    tokens: tuple[int, ...]
    labels: tuple[tuple[int, ...], ...]


class Vocabulary:
    """BART's subwords, and our labels in a table apart, where no text can reach them."""

    def __init__(
        self, tokenizer_folder: Path, labels: Sequence[str], language_code: str = ""
    ) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder, add_prefix_space=False)
        self.labels = tuple(labels)
        self._trained: dict[str, int] = {}
        self._label_ids = {label: index for index, label in enumerate(labels)}
        self.end: int = self.tokenizer.eos_token_id
        # mBART begins a sentence with a token for its language, such as fr_XX.
        languages: dict[str, int] = getattr(self.tokenizer, "lang_code_to_id", {})
        own = (token for name, token in languages.items() if name.startswith(f"{language_code}_"))
        self.start: tuple[int, int] = (self.end, next(own, self.tokenizer.bos_token_id))
        self.is_multilingual = bool(languages)
        self.special: list[int] = self.tokenizer.all_special_ids
        self.never_said = [token for token in self.special if token != self.end]
        self._lock = threading.Lock()  # The tokenizer is not thread-safe.
        self.word = lru_cache(maxsize=_WORDS_CACHED)(self._encode_word)

    def _encode_word(self, word: str) -> tuple[int, ...]:
        with self._lock:
            subwords = self.tokenizer.encode(
                f" {word}", add_special_tokens=False, split_special_tokens=True, verbose=False
            )
            if self._trained:
                return tuple(part for subword in subwords for part in self._in_trained(subword))
        return tuple(subwords)

    def keep_to(self, trained: Sequence[int]) -> None:
        """From now on, spell words with these subwords wherever they can be.

        A model of another language forgets how to copy an English subword that it never met.
        """
        names = self.tokenizer.convert_ids_to_tokens(list(trained))
        self._trained = dict(zip(names, trained, strict=True))
        self.word.cache_clear()

    def _in_trained(self, subword: int) -> list[int]:
        """Its longest trained beginning, and so on; or itself, if those cannot spell it."""
        rest, parts = str(self.tokenizer.convert_ids_to_tokens(subword)), []
        while rest:
            ends = (end for end in range(len(rest), 0, -1) if rest[:end] in self._trained)
            if not (end := next(ends, 0)):
                return [subword]
            parts.append(self._trained[rest[:end]])
            rest = rest[end:]
        return parts

    def source(self, pieces: Sequence[Piece]) -> EncoderInput:
        """A linearized tree's subwords and labels, less the labels that training never saw."""
        tokens: list[int] = []
        labels: list[tuple[int, ...]] = []
        special = {"<s>": self.start[1], "</s>": self.end}
        for piece in pieces:
            subwords = (special[piece.text],) if piece.special else self.word(piece.text)
            known = tuple(self._label_ids[name] for name in piece.labels if name in self._label_ids)
            tokens += subwords
            labels += [known] * len(subwords)
        return EncoderInput(tuple(tokens), tuple(labels))

    def target(self, words: Sequence[str]) -> tuple[int, ...]:
        return (*(token for word in words for token in self.word(word)), self.end)

    def starts_word(self, token: int) -> bool:
        # SentencePiece drops the space before a text's first word.
        return self.text([token])[:1].isspace() or self._subword(token).startswith("▁")

    def _subword(self, token: int) -> str:
        with self._lock:
            return str(self.tokenizer.convert_ids_to_tokens(token))

    def text(self, tokens: Sequence[int]) -> str:
        with self._lock:
            decoded = self.tokenizer.decode(
                list(tokens), skip_special_tokens=True, clean_up_tokenization_spaces=False
            )
        return str(decoded)


def encode_sources(
    bart: BartForConditionalGeneration, label_vectors: torch.Tensor, sources: Sequence[EncoderInput]
) -> tuple[torch.Tensor, torch.Tensor]:
    """The encoder's states [batch, length, width], and which of them are not padding."""
    device = label_vectors.device
    rows = [torch.tensor(source.tokens) for source in sources]
    tokens = pad_sequence(rows, batch_first=True, padding_value=-1).to(device)
    mask = tokens >= 0
    length = tokens.shape[1]
    entries = [
        (row * length + position, label)
        for row, source in enumerate(sources)
        for position, labels in enumerate(source.labels)
        for label in labels
    ]
    encoder = bart.get_encoder()
    embedded = encoder.embed_tokens(tokens.clamp(min=0))
    present = torch.zeros(tokens.numel(), len(label_vectors))
    present[tuple(torch.tensor(entries, dtype=torch.long).view(-1, 2).T)] = 1
    # Saved vectors have few enough bits for their sums to be exact in float64, in any order.
    is_exact = device.type == "cpu" and not label_vectors.requires_grad
    vectors = label_vectors.double() if is_exact else label_vectors
    # Even with no labels: training in several processes fails if a weight goes unused.
    embedded = embedded + (present.to(vectors) @ vectors).to(label_vectors).view_as(embedded)
    return encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state, mask
