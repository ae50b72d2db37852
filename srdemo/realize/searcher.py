"""Searching for many sentences: in batches that fit, and again where a search got stuck."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from srdemo.errors import ModelError
from srdemo.realize.beam import Beam
from srdemo.realize.constraints import Constraints
from srdemo.realize.decoder import StepDecoder
from srdemo.realize.device import describe_device, is_out_of_memory, release_memory
from srdemo.realize.encoding import Source, Vocabulary, encode_sources
from srdemo.realize.guide import Guide
from srdemo.realize.lanes import in_lanes, lane_count
from srdemo.realize.network import Network
from srdemo.realize.retries import RETRIES, KeepingOrder, Retry, best_of_both
from srdemo.realize.search import beam_search
from srdemo.realize.shortlist import CommonSubwords, Shortlist

# A batch's memory grows with its size: its beams times their sources' subwords and a few more.
_CPU_BATCH, _GPU_BATCH = 4_000, 100_000
_SPARE_SUBWORDS = 12

Found = Iterator[tuple[int, list[Beam]]]


@dataclass(frozen=True)
class Task:
    """The last two are for a constrained search."""

    source: Source
    guide: Guide[Any]
    node_ids: tuple[int, ...]
    expected_order: tuple[int, ...] = ()
    own_subwords: set[int] | None = None


class Searcher:
    def __init__(
        self,
        network: Network,
        label_vectors: torch.Tensor,
        vocabulary: Vocabulary,
        free_subwords: set[int],
    ) -> None:
        self._network, self._vocabulary = network, vocabulary
        self._label_vectors = label_vectors.to(network.output_weight.dtype)
        self._device = label_vectors.device
        always_wanted = {vocabulary.end, *free_subwords}
        self._common = CommonSubwords(network, always_wanted) if network.is_quantized else None
        self._batch_size = _CPU_BATCH if self._device.type == "cpu" else _GPU_BATCH

    def search(
        self, tasks: dict[int, Task], beams: int, before_step: Callable[[], object]
    ) -> Found:
        """Each task's key and finished beams, in no set order. `before_step` may block."""
        results = self._in_batches(tasks, beams, before_step)
        for retry in RETRIES:
            results = self._retry_where_stuck(results, tasks, beams, retry, before_step)
        return results

    def decoder(self, tasks: list[Task]) -> StepDecoder:
        sources = [task.source for task in tasks]
        encoded = encode_sources(self._network.bart, self._label_vectors, sources)
        return StepDecoder(self._network, *encoded)

    def _retry_where_stuck(
        self,
        results: Found,
        tasks: dict[int, Task],
        beams: int,
        retry: Retry,
        before_step: Callable[[], object],
    ) -> Found:
        earlier, stuck = {}, {}
        for index, finished in results:
            task = tasks[index]
            if isinstance(task.guide, Constraints) and retry.is_needed(finished[0]):
                guide = KeepingOrder(task.guide, task.expected_order, retry.charge_for_a_gap)
                earlier[index], stuck[index] = finished, replace(task, guide=guide)
            else:
                yield index, finished
        for index, finished in self._in_batches(stuck, beams * retry.widening, before_step):
            yield index, best_of_both(earlier[index], finished, beams)

    def _in_batches(
        self, tasks: dict[int, Task], beams: int, before_step: Callable[[], object]
    ) -> Found:
        def search(batch: list[int]) -> list[list[Beam]] | None:
            return self._search([tasks[index] for index in batch], beams, before_step)

        lanes = lane_count(self._device)
        waiting = {i: beams * (len(t.source.tokens) + _SPARE_SUBWORDS) for i, t in tasks.items()}
        while waiting:
            batches = _batches(waiting, self._batch_size, lanes)
            for batch, found in zip(batches, in_lanes(search, batches, lanes), strict=True):
                if found is None:
                    self._make_room(len(batch), waiting[batch[0]])
                    continue
                if self._device.type == "cpu" and len(batches) > lanes:
                    release_memory(self._device)
                yield from zip(batch, found, strict=True)
                for index in batch:
                    del waiting[index]

    def _make_room(self, sentences: int, size_of_each: int) -> None:
        release_memory(self._device)
        if sentences == 1:
            raise ModelError(
                f"{describe_device(self._device)} ran out of memory on a single sentence. "
                "Free some of its memory, use fewer beams, or run on the CPU."
            )
        self._batch_size = min(self._batch_size, sentences // 2 * size_of_each)

    @torch.inference_mode()
    def _search(
        self, tasks: list[Task], beams: int, before_step: Callable[[], object]
    ) -> list[list[Beam]] | None:
        """None when memory runs out. Returning, not raising, lets the failed tensors go."""
        before_step()
        own = [task.own_subwords for task in tasks if task.own_subwords]
        try:
            return beam_search(
                self.decoder(tasks),
                [task.guide for task in tasks],
                self._vocabulary,
                beams,
                shortlist=Shortlist(self._common, own) if self._common and own else None,
                watcher=lambda *_: before_step(),
            )
        except RuntimeError as error:
            if is_out_of_memory(error):
                return None
            raise


def _batches(sizes: dict[int, int], largest: int, lanes: int) -> list[list[int]]:
    """Longest first, so that a batch has little padding, and small enough to fill every lane."""
    waiting = sorted(sizes, key=lambda index: -sizes[index])
    room = min(largest, math.ceil(sum(sizes.values()) / lanes))
    batches = []
    while waiting:
        count = max(1, room // sizes[waiting[0]])
        batches.append(waiting[:count])
        del waiting[:count]
    return batches
