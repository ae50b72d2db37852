"""Attention in which each row looks at its own list of slots, so that beams share a cache.

On a CPU, a row's sums do not depend on the other rows, down to the last bit. That matters in int8,
where one bit can round an input the other way, and every later layer magnifies it.
"""

import warnings
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

Slots = NDArray[np.int32]

# softmax sums a row that is shorter than the processor's vectors in another order.
_SHORTEST_ROW = 16
_SLOTS_GATHERED_AT_ONCE = 100_000

with warnings.catch_warnings(action="ignore"):
    torch.ones(1, 1).to_sparse_csr()  # torch calls such tensors beta, but only the first time.


class Attention(Protocol):
    def __call__(self, queries: torch.Tensor, cache: torch.Tensor) -> torch.Tensor:
        """Attend with queries [row, width] to a cache of each slot's key and value."""


def attention_to(slots: Slots, heads: int, like: torch.Tensor) -> Attention:
    """Build the attention for rows that see these slots, padded with -1, on `like`'s device."""
    padded = np.full((len(slots), max(_SHORTEST_ROW, slots.shape[1])), -1, dtype=np.int32)
    padded[:, : slots.shape[1]] = slots
    return (_InPlace if _reads_in_place(like) else _Gathered)(padded, heads, like)


def _reads_in_place(like: torch.Tensor) -> bool:
    return like.is_cpu and like.dtype == torch.float32


class Sources:
    """Each layer's keys and values for a batch's sources, which all of a sentence's rows share."""

    def __init__(self, caches: list[torch.Tensor], lengths: Sequence[int], heads: int) -> None:
        self.caches, self._heads, self._like = caches, heads, caches[0][:0]
        lengths_of = np.array(lengths, dtype=np.int32)[:, None]
        places = np.arange(max(_SHORTEST_ROW, *lengths), dtype=np.int32)
        starts = lengths_of.cumsum(dtype=np.int32)[:, None] - lengths_of
        self._slots = np.where(places < lengths_of, starts + places, np.int32(-1))
        if not _reads_in_place(self._like):
            slots = torch.from_numpy(self._slots).to(self._like.device, torch.long)
            self._is_seen = (slots >= 0)[:, None, None]
            padded = (each[slots.clamp(min=0)].view(*slots.shape, 2, heads, -1) for each in caches)
            self.caches = [each.permute(2, 0, 3, 1, 4).contiguous() for each in padded]

    def attention(self, sentences: Slots) -> Attention:
        """Build the attention for rows that belong to these sentences."""
        if _reads_in_place(self._like):
            slots = self._slots[sentences]
            longest = max(_SHORTEST_ROW, int((slots >= 0).sum(axis=1).max()))
            return _InPlace(slots[:, :longest], self._heads, self._like)
        return _BySentence(sentences, self._heads, self._is_seen)


class _InPlace:
    """Attention by sparse products, which read each key and value where it lies in the cache."""

    def __init__(self, slots: Slots, heads: int, like: torch.Tensor) -> None:
        self._heads, self._length = heads, slots.shape[1]
        # The cache is seen as a table of one head's vectors: a slot's keys, then its values.
        first_keys = np.maximum(slots, 0)[:, None] * (2 * heads)
        keys = first_keys + np.arange(heads, dtype=np.int32)[:, None]
        self._keys = torch.from_numpy(keys.ravel())
        mask = np.where(slots < 0, np.float32("-inf"), np.float32(0))
        self._mask = torch.from_numpy(mask.repeat(heads, axis=0).ravel())
        self._starts = torch.arange(0, keys.size + 1, self._length, dtype=torch.int32)
        self._wanted: torch.Tensor | None = None

    def __call__(self, queries: torch.Tensor, cache: torch.Tensor) -> torch.Tensor:
        size = queries.shape[1] // self._heads
        asked, table = queries.reshape(-1, size), cache.view(-1, size)
        if len(table) < self._length:  # A sparse row may not have more entries than columns.
            table = functional.pad(table, (0, 0, 0, self._length))
        if self._wanted is None:  # The sparse pattern is the same for every layer.
            shape = len(asked), len(table)
            self._wanted = torch.sparse_csr_tensor(
                self._starts, self._keys, self._mask, shape, check_invariants=False
            )
        scores = torch.sparse.sampled_addmm(self._wanted, asked, table.T, alpha=size**-0.5)
        shares = scores.values().view(-1, self._length).softmax(dim=1).view(-1)
        values = table[self._heads :]
        mixed = torch.embedding_bag(values, self._keys, self._starts, False, 0, False, shares, True)
        return mixed[0].view(queries.shape)


class _Gathered:
    """Attention that first copies each row's keys and values together, which suits a GPU."""

    def __init__(self, slots: Slots, heads: int, like: torch.Tensor) -> None:
        self._heads = heads
        self._rows_at_once = max(1, _SLOTS_GATHERED_AT_ONCE // slots.shape[1])
        on_device = torch.from_numpy(slots).to(like.device, torch.long)
        self._blocks = [
            (block.clamp(min=0), (block >= 0)[:, None, None])
            for block in on_device.split(self._rows_at_once)
        ]

    def __call__(self, queries: torch.Tensor, cache: torch.Tensor) -> torch.Tensor:
        mixed = []
        for rows, (slots, is_seen) in zip(
            queries.split(self._rows_at_once), self._blocks, strict=True
        ):
            seen = cache[slots].view(*slots.shape, 2, self._heads, -1)
            keys, values = seen.permute(2, 0, 3, 1, 4).unbind()
            asked = rows.reshape(len(rows), self._heads, 1, -1)
            mixed.append(functional.scaled_dot_product_attention(asked, keys, values, is_seen))
        return torch.cat(mixed).reshape(queries.shape)


class _BySentence:
    """Attention that lays the rows out by sentence, so that beams copy no keys or values."""

    def __init__(self, sentences: Slots, heads: int, is_seen: torch.Tensor) -> None:
        self._heads, self._is_seen = heads, is_seen
        order = sentences.argsort(kind="stable")
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - sentences[order].searchsorted(sentences[order])
        self._rows_each = int(ranks.max()) + 1
        self._places = torch.from_numpy(sentences * self._rows_each + ranks).to(is_seen.device)

    def __call__(self, queries: torch.Tensor, cache: torch.Tensor) -> torch.Tensor:
        count, width = len(self._is_seen), queries.shape[1]
        laid_out = queries.new_zeros(count * self._rows_each, width)
        laid_out[self._places] = queries
        asked = laid_out.view(count, self._rows_each, self._heads, -1).transpose(1, 2)
        mixed = functional.scaled_dot_product_attention(asked, cache[0], cache[1], self._is_seen)
        return mixed.transpose(1, 2).reshape(-1, width)[self._places]
