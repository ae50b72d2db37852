"""Sharing a file's trees among the processes of `accelerate launch`. Without it there is one."""

import os
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any

import torch
from torch import distributed

from srdemo.errors import InputError, ModelError
from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.trees.tree import Tree

_Realize = Callable[[list[Tree]], Iterator[Realization | InputError]]

# The results of a round are written before the next begins.
_TREES_EACH_A_ROUND = 512
# The others wait while the first process reads and parses the file.
_LONGEST_WAIT = timedelta(days=1)


class Sharing:
    """The processes of one command. The first hands out the trees, and collects the results."""

    def __init__(self) -> None:
        # Only Python objects travel, so the CPU's backend serves cards too.
        distributed.init_process_group("gloo", timeout=_LONGEST_WAIT)
        self.count = distributed.get_world_size()

    @staticmethod
    def own_device(name: str) -> str:
        """Return this process's card if there are cards to choose from, and else `name`."""
        if name in ("auto", "cuda") and (cards := torch.cuda.device_count()):
            return f"cuda:{int(os.environ.get('LOCAL_RANK', '0')) % cards}"
        return name

    def check_alike(self, signature: str) -> None:
        """Raise `ModelError` unless every process would give the same sentences."""
        signatures: list[Any] = [None] * self.count
        distributed.all_gather_object(signatures, signature)
        if others := set(signatures) - {signature}:
            raise ModelError(
                f"The processes differ: one runs {signature}, and another {min(others)}. Give them "
                "the same model, and --precision float32 if their hardware differs."
            )

    def lead(
        self, trees: Sequence[Tree], realize: _Realize, progress: Progress
    ) -> Iterator[Realization | InputError]:
        """Yield each tree's result in order. Only the first process calls this."""
        size = _TREES_EACH_A_ROUND * self.count
        for start in range(0, len(trees), size):
            progress("Realizing", start, len(trees))
            chosen = list(trees[start : start + size])
            shares = [chosen[place :: self.count] for place in range(self.count)]
            found: list[Any] = [None] * self.count
            is_last = start + size >= len(trees)
            own, _ = self._receive([(share, is_last) for share in shares])
            distributed.gather_object(list(realize(own)), found)
            if is_last:
                progress("Realizing", len(trees), len(trees))
                distributed.destroy_process_group()
            yield from (found[n % self.count][n // self.count] for n in range(len(chosen)))

    def follow(self, realize: _Realize) -> None:
        """Realize the shares that the first process sends, up to its last."""
        is_last = False
        while not is_last:
            own, is_last = self._receive(None)
            distributed.gather_object(list(realize(own)))
        distributed.destroy_process_group()

    def _receive(self, sent: list[Any] | None) -> tuple[list[Tree], bool]:
        received: list[Any] = [None]
        distributed.scatter_object_list(received, sent, src=0)
        share: tuple[list[Tree], bool] = received[0]
        return share
