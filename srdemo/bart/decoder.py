"""BART's decoder for a batch of sentences, each with a growing tree of prefixes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray

from srdemo.bart.attention import Attention, Slots, Sources, attention_to
from srdemo.bart.network import Network
from srdemo.bart.vocabulary import EncoderInput

# At first, the cache has room for this many rows for each subword of the sources.
_ROWS_EXPECTED = 3
_FIRST_LENGTH = 32
# The columns of the table of prefixes.
_SENTENCE, _POSITION, _SLOTS = range(3)


def root_of(sentence: int) -> int:
    """Return the number that stands as the parent row of a sentence's first subword."""
    return -1 - sentence


class StepDecoder:
    """A decoder that takes subwords step by step. Each is a row, numbered from 0 over all steps.

    A row's keys and values are kept once, in the slot of its number, for all rows that continue it.
    """

    def __init__(self, network: Network, sources: Sequence[EncoderInput]) -> None:
        self.network, self.row_count = network, 0
        encoded = network.encode(sources)
        caches = [project(encoded) for project in network.source_keys_values]
        room = _ROWS_EXPECTED * len(encoded)
        self._past = [each.new_empty(room, each.shape[1]) for each in caches]
        lengths = [len(source.tokens) for source in sources]
        self._sources = Sources(caches, lengths, network.decoder.heads)
        self._prefixes = _Prefixes(len(sources))

    def advance(self, tokens: Sequence[int], parents: Sequence[int]) -> torch.Tensor:
        """Add a row for each token, after its parent row, and return their states [row, width].

        A parent may be an earlier row of the same call.
        """
        rows = slice(self.row_count, self.row_count + len(tokens))
        self.row_count = rows.stop
        self._make_room(rows)
        sentences, positions, lines = self._prefixes.extend(rows, parents)
        layers = self.network.decoder
        states = layers.embed(tokens, positions.tolist())
        to_past = attention_to(lines, layers.heads, states)
        to_source = self._sources.attention(sentences)
        for layer, (past, source) in enumerate(zip(self._past, self._sources.caches, strict=True)):
            states = layers.self_attention[layer](states, partial(_attend, to_past, past, rows))
            states = self.network.source_attention[layer](states, partial(to_source, cache=source))
            states = layers.feed_forward[layer](states, layers.activation)
        return layers.finished(states)

    def _make_room(self, rows: slice) -> None:
        for layer, old in enumerate(self._past):
            if rows.stop > len(old):
                self._past[layer] = old.new_empty(2 * rows.stop, old.shape[1])
                self._past[layer][: rows.start] = old[: rows.start]


class _Prefixes:
    """A table with a line for each row: its sentence, its position, and the slots of its prefix.

    The sentences' roots come first, so a row's line is its number plus the count of sentences.
    """

    def __init__(self, sentences: int) -> None:
        self._roots = sentences
        self._table = np.full((2 * sentences, _SLOTS + _FIRST_LENGTH), -1, dtype=np.int32)
        self._table[:sentences, _SENTENCE] = np.arange(sentences)[::-1]

    def extend(self, rows: slice, parents: Sequence[int]) -> tuple[Slots, Slots, Slots]:
        """Add the rows, and return their sentences, positions, and slots padded with -1."""
        new, above = np.arange(rows.start, rows.stop), np.array(parents)
        is_waiting = np.ones(len(new), dtype=bool)
        while is_waiting.any():  # Once, unless a parent is among the new rows.
            is_ready = is_waiting & (
                (above < rows.start) | ~is_waiting[(above - rows.start).clip(0)]
            )
            self._add(new[is_ready], above[is_ready], rows.stop)
            is_waiting &= ~is_ready
        lines = self._table[self._roots + rows.start : self._roots + rows.stop]
        positions = lines[:, _POSITION]
        return lines[:, _SENTENCE], positions, lines[:, _SLOTS : _SLOTS + positions.max() + 1]

    def _add(self, rows: NDArray[np.intp], parents: NDArray[np.intp], row_count: int) -> None:
        positions = self._table[self._roots + parents, _POSITION] + 1
        needed = self._roots + row_count, _SLOTS + int(positions.max()) + 1
        spare = [
            (0, need * (need > size)) for need, size in zip(needed, self._table.shape, strict=True)
        ]
        if np.any(spare):
            self._table = np.pad(self._table, spare, constant_values=-1)
        lines = self._table[self._roots + parents]
        lines[:, _POSITION] = positions
        lines[np.arange(len(rows)), _SLOTS + positions] = rows
        self._table[self._roots + rows] = lines


def _attend(
    to_past: Attention, past: torch.Tensor, rows: slice, projected: torch.Tensor
) -> torch.Tensor:
    width = projected.shape[1] // 3
    past[rows] = projected[:, width:]
    return to_past(projected[:, :width], past)
