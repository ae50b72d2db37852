"""Each engine in a process of its own, so that its memory is its own, taking turns."""

import resource
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context

import torch

from benchmarks.speed.engines import CTranslate2, Ours, Setup, Stock
from srdemo.trees.tree import Track, Tree

Engine = Stock | CTranslate2 | Ours
# Short turns spread a noisy machine's slow spells over all engines.
_SENTENCES_A_TURN = 5
_engine: Engine
_device: torch.device


@dataclass
class Figures:
    single_seconds: list[float] = field(default_factory=list)
    file_seconds: float = 0
    outputs: list[str] = field(default_factory=list)
    outside_seconds: float = 0
    peak_bytes: int = 0


class Contestant(ProcessPoolExecutor):
    def __init__(self, kind: type[Engine], setup: Setup) -> None:
        super().__init__(1, get_context("spawn"))
        self.name = f"{kind.__name__}, {self.submit(_load, kind, setup).result()}"

    def timed(self, trees: Sequence[Tree], track: Track) -> tuple[float, list[str]]:
        return self.submit(_timed, trees, track).result()


def race(
    contestants: Sequence[Contestant], file: Sequence[Tree], singles: Sequence[Tree], track: Track
) -> list[Figures]:
    """Time the engines. The file goes first, so that no engine has met its sentences before."""
    figures = {contestant: Figures() for contestant in contestants}
    for contestant, own in figures.items():
        contestant.timed(file[:1], track)
        own.file_seconds, own.outputs = contestant.timed(file, track)
    for start in range(0, len(singles), _SENTENCES_A_TURN):
        turn = singles[start : start + _SENTENCES_A_TURN]
        for contestant, own in figures.items():
            own.single_seconds += [contestant.timed([tree], track)[0] for tree in turn]
    for contestant, own in figures.items():
        own.outside_seconds = contestant.submit(_outside_the_network, file, track).result()
        own.peak_bytes = contestant.submit(_peak_on_device).result()
    return list(figures.values())


def peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _peak_on_device() -> int:
    if _device.type == "cuda":
        return torch.cuda.max_memory_allocated(_device)
    return torch.mps.driver_allocated_memory() if _device.type == "mps" else peak_bytes()


def _outside_the_network(trees: Sequence[Tree], track: Track) -> float:
    return _engine.seconds_outside_the_network(trees, track) if isinstance(_engine, Ours) else 0


def _load(kind: type[Engine], setup: Setup) -> str:
    global _engine, _device
    _device = torch.device(setup.device)
    torch.set_num_threads(setup.threads)
    _engine = kind(setup)
    return _engine.precision


def _timed(trees: Sequence[Tree], track: Track) -> tuple[float, list[str]]:
    started = time.perf_counter()
    outputs = _engine.realize(trees, track)
    return time.perf_counter() - started, outputs
