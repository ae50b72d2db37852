"""Beam search for many sentences, in batches that fit the memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import torch

from srdemo.bart.decoder import StepDecoder
from srdemo.bart.device import (
    describe_device,
    is_out_of_memory,
    release_memory,
    turn_given_up,
    turn_on,
)
from srdemo.bart.network import Network
from srdemo.bart.vocabulary import EncoderInput, Vocabulary
from srdemo.errors import ModelError
from srdemo.model.inputs import ModelInput
from srdemo.realize.constraints.constraint import Constraint
from srdemo.realize.search.beam_search import beam_search
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.search.monitor import UNMONITORED, Monitor
from srdemo.realize.search.parallel import parallel_batches, parallel_map
from srdemo.realize.search.shortlist import CommonSubwords, Shortlist

# In units of `SearchTask.size`.
_CPU_BATCH, _GPU_BATCH = 6_000, 100_000
_SMALLEST_SHARE = 1_500  # Less is not split, as each batch reads all the weights at each step.
_SPARE_SUBWORDS = 12
# MPS keeps a graph for each shape that it has met, and the C library keeps freed memory. Later
# sentences reuse both, but they pile up.
_SENTENCES_BETWEEN_RELEASES = 100


@dataclass(frozen=True)
class SearchTask:
    """One sentence to search for. A constrained one lists its own subwords for the shortlist."""

    given: ModelInput
    source: EncoderInput
    constraint: Constraint[Any]
    own_subwords: set[int] | None = None

    def size(self, beams: int) -> int:
        """Return a number that is proportional to the memory that the search takes."""
        return beams * (len(self.source.tokens) + _SPARE_SUBWORDS)


Tasks = dict[int, SearchTask]
NBestLists = dict[int, list[Hypothesis]]
"""Each task's finished hypotheses, best first, under the task's key."""
_Result = TypeVar("_Result")
_Work = Callable[[Tasks, StepDecoder], list[_Result]]


class Searcher:
    """A network that runs tasks in batches, which shrink if the device runs out of memory."""

    def __init__(
        self, network: Network, vocabulary: Vocabulary, supplied_subwords: set[int]
    ) -> None:
        self._network, self._vocabulary = network, vocabulary
        self.device, kernel = network.arithmetic.device, network.arithmetic.kernel
        always_wanted = {vocabulary.end, *supplied_subwords}
        self._common = CommonSubwords(network, kernel, always_wanted) if kernel else None
        self._batch_size = _CPU_BATCH if self.device.type == "cpu" else _GPU_BATCH
        self._since_release = 0

    def search(
        self, tasks: Tasks, beams: int, monitor: Monitor = UNMONITORED, wanted: int = 1
    ) -> NBestLists:
        """Run one beam search for each task."""

        def give_way() -> None:
            with turn_given_up(self.device):
                monitor.before_step()

        def search(batch: Tasks, decoder: StepDecoder) -> list[list[Hypothesis]]:
            own = [task.own_subwords for task in batch.values() if task.own_subwords]
            return beam_search(
                decoder,
                [task.constraint for task in batch.values()],
                self._vocabulary,
                beams,
                wanted=wanted,
                shortlist=Shortlist(self._common, own) if self._common and own else None,
                monitor=replace(monitor, before_step=give_way),
            )

        return self.run(tasks, beams, search, monitor)

    def run(
        self, tasks: Tasks, beams: int, work: _Work[_Result], monitor: Monitor = UNMONITORED
    ) -> dict[int, _Result]:
        """Return the result of `work` for each task. On a CPU, two batches run at once."""
        workers, total = parallel_batches(self.device), sum(t.size(beams) for t in tasks.values())
        share = max(_SMALLEST_SHARE, math.ceil(total / workers))
        batches = _batches(tasks, beams, min(self._batch_size, share))

        def run_and_release(batch: Tasks) -> dict[int, _Result]:
            found = self._run_within_memory(batch, beams, work, monitor)
            self._since_release += len(batch)
            if self._since_release >= _SENTENCES_BETWEEN_RELEASES and self.device.type != "cuda":
                release_memory(self.device)
                self._since_release = 0
            return found

        results: dict[int, _Result] = {}
        for found in parallel_map(run_and_release, batches, workers):
            results |= found
            monitor.after_batch(len(results))
        return results

    def _run_within_memory(
        self, tasks: Tasks, beams: int, work: _Work[_Result], monitor: Monitor
    ) -> dict[int, _Result]:
        found: dict[int, _Result] = {}
        while waiting := {key: task for key, task in tasks.items() if key not in found}:
            monitor.before_step()
            batch = _batches(waiting, beams, self._batch_size)[0]
            if results := self._attempt(work, batch):
                found.update(zip(batch, results, strict=True))
            else:
                self._halve_batches(len(batch), max(task.size(beams) for task in batch.values()))
        return found

    def _halve_batches(self, sentences: int, size_of_each: int) -> None:
        release_memory(self.device)
        if sentences == 1:
            raise ModelError(
                f"{describe_device(self.device)} ran out of memory on a single sentence. "
                "Free some of its memory, use fewer beams, or choose another device."
            )
        self._batch_size = min(self._batch_size, sentences // 2 * size_of_each)

    @torch.inference_mode()
    def _attempt(self, work: _Work[_Result], batch: Tasks) -> list[_Result] | None:
        """Return a batch's results, or None if memory ran out. Raising would keep its tensors."""
        sources = [task.source for task in batch.values()]
        try:
            with turn_on(self.device):
                return work(batch, StepDecoder(self._network, sources))
        except RuntimeError as error:
            if is_out_of_memory(error):
                return None
            raise


def _batches(tasks: Tasks, beams: int, room: int) -> list[Tasks]:
    """Group tasks of similar length, longest first, so that parallel batches end together."""
    waiting = sorted(tasks, key=lambda key: -tasks[key].size(beams))
    batches = []
    while waiting:
        count = max(1, room // tasks[waiting[0]].size(beams))
        batches.append({key: tasks[key] for key in waiting[:count]})
        del waiting[:count]
    return batches
