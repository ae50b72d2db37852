"""What a batch's beams attend to, kept once for each sentence.

A sentence's beams stand where its query positions would. Every subword that any of them says gets a
slot, and a mask shows each beam its own ancestors, so nothing is copied when beams change places.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch.nn import functional

_STEPS_BETWEEN_REPACKS = 5
# Dropping finished sentences copies all the others, so it waits until this share is left.
_SHARE_WORTH_A_REPACK = 0.7


class BeamAttention:
    def __init__(
        self, source_keys_values: list[torch.Tensor], source_mask: torch.Tensor, heads: int
    ) -> None:
        """`source_keys_values` has [sentence, position, key and value] for each layer."""
        count, length = source_mask.shape
        self._heads = heads
        # Keys and values are [sentence, position or slot, key or value, head, head width].
        self._source = [each.view(count, length, 2, heads, -1) for each in source_keys_values]
        self._past = [each[:, :0] for each in self._source]
        self._blank = self._source[0].new_zeros(())
        self._source_mask = torch.where(source_mask, self._blank, -torch.inf)[:, None, None]
        self._ancestors = self._blank.new_zeros(count, 1, 0)  # [sentence, beam, slot], 0 or -inf
        self._places = {sentence: sentence for sentence in range(count)}
        self._columns = [0] * count

    def begin_step(self, parents: Sequence[int], sentences: Sequence[int]) -> None:
        """Row i is a beam of `sentences[i]` that extends the last step's row `parents[i]`."""
        counts = Counter(sentences)
        width = max(counts.values())
        is_full = self._ancestors.shape[2] + width > self._past[0].shape[1]
        if is_full or len(counts) <= _SHARE_WORTH_A_REPACK * len(self._places):
            self._repack(list(counts), width * _STEPS_BETWEEN_REPACKS)
        # A cell with no beam repeats row 0, and its result is dropped.
        rows, parent_columns = ([0] * (len(self._places) * width) for _ in range(2))
        columns: list[int] = []
        cells = []
        for row, (parent, sentence) in enumerate(zip(parents, sentences, strict=True)):
            columns.append(columns[-1] + 1 if row and sentences[row - 1] == sentence else 0)
            cells.append(self._places[sentence] * width + columns[-1])
            rows[cells[-1]], parent_columns[cells[-1]] = row, self._columns[parent]
        self._columns = columns
        self._grid = None if len(cells) == len(rows) else (self._tensor(rows), self._tensor(cells))
        inherited = self._ancestors.take_along_dim(
            self._tensor(parent_columns).view(-1, width, 1), dim=1
        )
        own_slot = self._blank.new_full((width, width), -torch.inf).fill_diagonal_(0)
        self._ancestors = torch.cat([inherited, own_slot.expand(len(inherited), -1, -1)], dim=2)

    def to_past(self, layer: int, queries_keys_values: torch.Tensor) -> torch.Tensor:
        count, width, used = self._ancestors.shape
        grid = self._as_grid(queries_keys_values).view(count, width, 3, self._heads, -1)
        past = self._past[layer][:, :used]
        past[:, -width:] = grid[:, :, 1:]
        return self._attend(grid[:, :, 0], past, self._ancestors[:, None])

    def to_source(self, layer: int, queries: torch.Tensor) -> torch.Tensor:
        grid = self._as_grid(queries).view(*self._ancestors.shape[:2], self._heads, -1)
        return self._attend(grid, self._source[layer], self._source_mask)

    def _attend(
        self, queries: torch.Tensor, keys_values: torch.Tensor, mask: torch.Tensor
    ) -> torch.Tensor:
        keys, values = keys_values.permute(2, 0, 3, 1, 4).unbind()
        asked = queries.transpose(1, 2).to(keys.dtype)
        mixed = functional.scaled_dot_product_attention(asked, keys, values, mask)
        cells = mixed.transpose(1, 2).to(queries.dtype).reshape(-1, self._heads * mixed.shape[3])
        return cells if self._grid is None else cells.index_select(0, self._grid[1])

    def _as_grid(self, rows: torch.Tensor) -> torch.Tensor:
        return rows if self._grid is None else rows.index_select(0, self._grid[0])

    def _repack(self, sentences: list[int], spare_slots: int) -> None:
        """Keep only these sentences, and only the slots that some beam descends from."""
        kept = self._tensor([self._places[sentence] for sentence in sentences])
        if len(sentences) < len(self._places):
            self._source = [each.index_select(0, kept) for each in self._source]
            self._source_mask, self._ancestors = self._source_mask[kept], self._ancestors[kept]
            self._places = {sentence: place for place, sentence in enumerate(sentences)}
        is_dead = self._ancestors.isinf().all(dim=1)
        longest = int((~is_dead).sum(dim=1).max())
        slots = is_dead.byte().argsort(dim=1, stable=True)[:, :longest]
        self._ancestors = self._ancestors.take_along_dim(slots[:, None], dim=2)
        for layer, old in enumerate(self._past):
            new = self._past[layer] = old.new_empty(
                len(kept), longest + spare_slots, *old.shape[2:]
            )
            alive = old.flatten(0, 1).index_select(
                0, (kept[:, None] * old.shape[1] + slots).ravel()
            )
            new[:, :longest] = alive.view(len(kept), longest, *old.shape[2:])

    def _tensor(self, values: Sequence[int]) -> torch.Tensor:
        return torch.tensor(values, device=self._blank.device)
