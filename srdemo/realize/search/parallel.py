"""Running two batches at once on a CPU, each with half of the threads.

A step is hundreds of small operations, which threads share badly, with Python between them.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
# Each takes the memory of a batch.
_MOST_AT_ONCE = 2


def parallel_batches(device: torch.device) -> int:
    return min(_MOST_AT_ONCE, torch.get_num_threads()) if device.type == "cpu" else 1


def parallel_map(
    work: Callable[[_Item], _Result], items: Sequence[_Item], workers: int
) -> Iterator[_Result]:
    """Like `map`, on this many threads, which share torch's own threads out among them."""
    if min(workers, len(items)) < 2:
        yield from map(work, items)
        return
    threads = torch.get_num_threads()
    try:
        with ThreadPoolExecutor(workers, "batch", _use_threads, (threads // workers,)) as pool:
            yield from pool.map(work, items)
    finally:
        torch.set_num_threads(threads)  # It is also the default of threads that start later.


def _use_threads(count: int) -> None:
    torch.get_num_threads()  # A thread's first use of torch takes that default, so it goes first.
    torch.set_num_threads(count)
