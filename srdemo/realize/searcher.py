"""Searching for many sentences: in batches that fit, and again where a search got stuck."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from srdemo.errors import ModelError
from srdemo.realize.beam import Beam
from srdemo.realize.close_calls import OTHER_GUESSES, CloseCall
from srdemo.realize.constraints import Constraints
from srdemo.realize.decoder import StepDecoder
from srdemo.realize.device import describe_device, is_out_of_memory, release_memory
from srdemo.realize.encoding import Source, Vocabulary, encode_sources
from srdemo.realize.guide import Guide
from srdemo.realize.lanes import in_lanes, lane_count
from srdemo.realize.network import Network
from srdemo.realize.retries import RETRIES, best_of_both
from srdemo.realize.search import beam_search
from srdemo.realize.shortlist import CommonSubwords, Shortlist

# In units of `Task.size`.
_CPU_BATCH, _GPU_BATCH = 4_000, 100_000
_SPARE_SUBWORDS = 12

Found = dict[int, list[Beam]]
Pause = Callable[[], object]


@dataclass(frozen=True)
class Task:
    """The last three are for a constrained search. `other_source` takes a guess's number."""

    source: Source
    guide: Guide[Any]
    node_ids: tuple[int, ...]
    expected_order: tuple[int, ...] = ()
    own_subwords: set[int] | None = None
    other_source: Callable[[int], Source] | None = None

    def size(self, beams: int) -> int:
        """What its memory grows with."""
        return beams * (len(self.source.tokens) + _SPARE_SUBWORDS)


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

    def search(self, tasks: dict[int, Task], beams: int, before_step: Pause) -> Iterator[Found]:
        """A batch at a time, in no set order."""

        def search_batch(batch: dict[int, Task]) -> Found:
            found = self._fitting(batch, beams, before_step)
            for retry in RETRIES:
                stuck = {
                    key: replace(task, guide=retry.guide(task.guide, task.expected_order))
                    for key, task in batch.items()
                    if isinstance(task.guide, Constraints)
                    and retry.is_needed(task.guide, found[key][0])
                }
                for key, again in self._fitting(stuck, beams * retry.widening, before_step).items():
                    found[key] = best_of_both(found[key], again, beams)
            found |= self._close_calls_settled(batch, found, beams, before_step)
            if self._device.type == "cpu" and len(batches) > lanes:
                release_memory(self._device)
            return found

        lanes = lane_count(self._device)
        each_lanes_share = math.ceil(sum(task.size(beams) for task in tasks.values()) / lanes)
        batches = _batches(tasks, beams, min(self._batch_size, each_lanes_share))
        return in_lanes(search_batch, batches, lanes)

    def decoder(self, tasks: list[Task]) -> StepDecoder:
        sources = [task.source for task in tasks]
        encoded = encode_sources(self._network.bart, self._label_vectors, sources)
        return StepDecoder(self._network, *encoded)

    def _close_calls_settled(
        self, tasks: dict[int, Task], found: Found, beams: int, before_step: Pause
    ) -> Found:
        sources = {key: task.other_source for key, task in tasks.items() if task.other_source}
        end = self._vocabulary.end
        calls = {key: CloseCall(found[key], tasks[key].guide, end) for key in sources}
        for guess in range(OTHER_GUESSES):
            asked = {
                key: replace(tasks[key], source=sources[key](guess), guide=call)
                for key, call in calls.items()
                if call.is_open
            }
            for key, again in self._fitting(asked, beams, before_step, wanted=beams).items():
                calls[key].add(again)
        return {key: call.winner_first() for key, call in calls.items()}

    def _fitting(
        self, tasks: dict[int, Task], beams: int, before_step: Pause, wanted: int = 1
    ) -> Found:
        """One search for each, in batches as small as memory demands."""
        found: Found = {}
        while waiting := {key: task for key, task in tasks.items() if key not in found}:
            batch = _batches(waiting, beams, self._batch_size)[0]
            if finished := self._search(list(batch.values()), beams, before_step, wanted):
                found.update(zip(batch, finished, strict=True))
            else:
                self._make_room(len(batch), max(task.size(beams) for task in batch.values()))
        return found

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
        self, tasks: list[Task], beams: int, before_step: Pause, wanted: int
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
                wanted=wanted,
                shortlist=Shortlist(self._common, own) if self._common and own else None,
                watcher=lambda *_: before_step(),
            )
        except RuntimeError as error:
            if is_out_of_memory(error):
                return None
            raise


def _batches(tasks: dict[int, Task], beams: int, room: int) -> list[dict[int, Task]]:
    """Longest first, so that a batch has little padding and the lanes end together."""
    waiting = sorted(tasks, key=lambda key: -tasks[key].size(beams))
    batches = []
    while waiting:
        count = max(1, room // tasks[waiting[0]].size(beams))
        batches.append({key: tasks[key] for key in waiting[:count]})
        del waiting[:count]
    return batches
