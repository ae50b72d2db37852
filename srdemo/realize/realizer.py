"""Trees to sentences with a fine-tuned BART."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from srdemo.bart.device import choose_device, describe_device
from srdemo.errors import InputError
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import ModelFolder
from srdemo.model.limits import DEFAULT_BEAMS, Precision
from srdemo.progress import Progress, no_progress
from srdemo.realize.pipeline import Pipeline
from srdemo.realize.realization import Realization
from srdemo.trees.tree import Track, Tree


class Realizer:
    """A loaded model, by name or folder. Where `constraints` is None, its card decides.

    The precision "auto" is int8 on a CPU that can multiply it, and float16 on a GPU.
    """

    def __init__(
        self,
        model: str | Path = DEFAULT_MODEL,
        *,
        device: str | None = None,
        precision: Precision = "auto",
        progress: Progress = no_progress,
    ) -> None:
        folder = ModelFolder(model)
        self._device = choose_device(device)
        self._pipeline = Pipeline(folder, self._device, precision, progress)

    @property
    def device(self) -> str:
        """The device that the model runs on, in words."""
        return describe_device(self._device)

    def realize(
        self,
        tree: Tree,
        track: Track,
        *,
        beams: int = DEFAULT_BEAMS,
        constraints: bool | None = None,
    ) -> Realization:
        """One tree's sentence. Raises `InputError` for a tree that the model cannot take."""
        (result,) = self.realize_all([tree], track, beams=beams, constraints=constraints)
        if isinstance(result, InputError):
            raise result
        return result

    def realize_all(
        self,
        trees: Iterable[Tree],
        track: Track,
        *,
        beams: int = DEFAULT_BEAMS,
        constraints: bool | None = None,
        progress: Progress = no_progress,
    ) -> Iterator[Realization | InputError]:
        """One result a tree, in order. A tree that the model cannot take yields its error."""
        constrained = self._is_constrained(constraints)
        yield from self._pipeline.realize_all(list(trees), track, beams, constrained, progress)

    def signature(
        self, track: Track, *, beams: int = DEFAULT_BEAMS, constraints: bool | None = None
    ) -> str:
        """What a realization made with these settings carries, to say what made it."""
        return self._pipeline.signature(track, beams, self._is_constrained(constraints))

    def _is_constrained(self, asked: bool | None) -> bool:
        return self._pipeline.folder.is_constrained_by_default if asked is None else asked
