"""The optimisation loop, and the checkpoints that it resumes from."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Generic

import torch
from peft.tuners.lora import LoraLayer
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from srdemo.bart.device import multiplies_bfloat16_fast
from srdemo.errors import InputError
from srdemo.training.frozen_int8 import freeze_in_int8
from srdemo.training.learner import AnyExample, Learner
from srdemo.training.processes import Processes
from srdemo.training.recipe import Recipe

_CHECKPOINT_VERSION = 1


@dataclass(frozen=True)
class Checkpoints:
    """Where and how often to save. `run` names the data and recipe, so no other resumes it."""

    path: Path
    run: str
    every: int


class Loop(Generic[AnyExample]):
    def __init__(
        self,
        learner: Learner,
        batches: Sequence[list[AnyExample]],
        recipe: Recipe,
        checkpoints: Checkpoints,
        processes: Processes,
    ) -> None:
        self.learner, self.batches = learner, batches
        self.recipe, self.checkpoints = recipe, checkpoints
        self.step = 0
        self._device = processes.device
        if recipe.int8:
            freeze_in_int8(learner, batches[0])
        self._processes, self._joined = processes, processes.joined(learner)
        self._weights = learner.trainable()
        of_bart = [w for name, w in self._weights.items() if name.startswith("bart.")]
        of_labels = [w for name, w in self._weights.items() if not name.startswith("bart.")]
        groups = [{"params": of_bart}, {"params": of_labels}]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._half_precision = not recipe.int8 and multiplies_bfloat16_fast(self._device)
        if self._half_precision:
            _prepare_for_bfloat16(learner.bart)

    def resume(self) -> None:
        path = self.checkpoints.path
        if not path.exists():
            return
        try:
            saved = torch.load(path, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, UnpicklingError):
            raise InputError(f"{path} is damaged. Delete it to start anew.") from None
        if (saved["version"], saved["run"]) != (_CHECKPOINT_VERSION, self.checkpoints.run):
            raise InputError(
                f"{path} is the checkpoint of a run with other data or settings. "
                "Repeat that run's options to resume it, or delete the file to start anew."
            )
        self.learner.load_state_dict(saved["weights"], strict=False)
        self._optimizer.load_state_dict(saved["optimizer"])
        self.step = saved["step"]

    def run(self, on_step: Callable[[float], None], on_checkpoint: Callable[[], None]) -> None:
        while self.step < len(self.batches):
            on_step(self._learn(self.batches[self.step]))
            is_due = self.step % self.checkpoints.every == 0 or self.step == len(self.batches)
            if is_due and self._processes.is_main:
                self._save()
                on_checkpoint()

    @torch.no_grad()
    def loss_on(self, batches: Sequence[list[AnyExample]]) -> float:
        """Return the mean loss for each item of these batches' targets."""
        self.learner.eval()
        with self._autocast():
            total = sum(float(self.learner(batch)) for batch in batches)
        return total / sum(len(example.target) for batch in batches for example in batch)

    def _learn(self, batch: list[AnyExample]) -> float:
        # Seeding each step makes dropout repeat after a resume.
        turn = self.step * self._processes.count + self._processes.index
        torch.manual_seed(self.recipe.seed * 1_000_003 + turn)
        rates = (self.recipe.learning_rate, self.recipe.label_learning_rate)
        for group, rate in zip(self._optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * self._schedule()
        self.learner.train()
        share, weight = self._processes.share_of(batch)
        with self._autocast(), self._attention():
            loss = weight * self._joined(share) / sum(len(example.target) for example in batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.step += 1
        return self._processes.mean(loss.detach())

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self._device.type, torch.bfloat16, enabled=self._half_precision)

    def _attention(self) -> AbstractContextManager[object]:
        # On a CPU, the fused kernel's backward pass in bfloat16 takes a fifth of a step.
        is_slow = self._half_precision and self._device.type == "cpu"
        return sdpa_kernel(SDPBackend.MATH) if is_slow else nullcontext()

    def _schedule(self) -> float:
        total = len(self.batches)
        warmup = int(total * self.recipe.warmup)
        return min((self.step + 1) / (warmup + 1), (total - self.step) / (total - warmup))

    def _save(self) -> None:
        path = self.checkpoints.path
        path.parent.mkdir(parents=True, exist_ok=True)
        state = {
            "version": _CHECKPOINT_VERSION,
            "run": self.checkpoints.run,
            "step": self.step,
            "weights": {name: weight.detach() for name, weight in self._weights.items()},
            "optimizer": self._optimizer.state_dict(),
        }
        unfinished = path.with_suffix(".partial")
        torch.save(state, unfinished)
        unfinished.replace(path)


def _prepare_for_bfloat16(bart: nn.Module) -> None:
    """Spare autocast its copies of the frozen weights and inputs.

    From here on, `bart` runs only under autocast.
    """
    for layer in bart.modules():
        if isinstance(layer, LoraLayer):
            layer.get_base_layer().to(torch.bfloat16)
            layer.cast_input_dtype_enabled = False
