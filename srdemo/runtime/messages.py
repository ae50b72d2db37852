"""What the server and the model's process send each other, pickled over pipes."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from srdemo.realize.folder import CARD_FILE, ModelFolder
from srdemo.realize.limits import DEFAULT_BEAMS, check_settings
from srdemo.realize.realization import Realization
from srdemo.trees.tree import Track, Tree


@dataclass(frozen=True)
class Model:
    """`written` tells a folder that was trained again from its earlier self, in every cache."""

    name: str
    path: Path
    written: int

    @classmethod
    def called(cls, name: str) -> "Model":
        path = ModelFolder(name).path
        return cls(name, path, (path / CARD_FILE).stat().st_mtime_ns)


@dataclass(frozen=True)
class Settings:
    model: Model
    track: Track
    beams: int
    constraints: bool

    @classmethod
    def default_for(cls, model: str, track: Track) -> "Settings":
        card = ModelFolder(model).card
        check_settings(card.tracks, track, DEFAULT_BEAMS)
        return cls(Model.called(model), track, DEFAULT_BEAMS, card.is_constrained_by_default)

    @property
    def system_name(self) -> str:
        """Settings that change the output make another system, so their means stay apart."""
        parts = [Path(self.model.name).name, self.track]
        parts += [] if self.constraints else ["free"]
        parts += [] if self.beams == DEFAULT_BEAMS else [f"beams{self.beams}"]
        return "-".join(parts)


@dataclass(frozen=True)
class Request:
    """One sentence that a visitor is waiting for. The result is a `Timed`."""

    tree: Tree
    settings: Settings


@dataclass(frozen=True)
class NBest:
    """The result is a list of `Alternative`s, best first."""

    tree: Tree
    settings: Settings
    count: int


@dataclass(frozen=True)
class ScoreOf:
    """The result is an `Alternative`."""

    tree: Tree
    settings: Settings
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Trace:
    """The result is a list of `Step`s."""

    tree: Tree
    settings: Settings


Question = NBest | ScoreOf | Trace


@dataclass(frozen=True)
class TreesToRealize:
    """A piece of a file. The result has a `Realization` or an `InputError` for each tree."""

    trees: list[Tree]
    settings: Settings


@dataclass(frozen=True)
class PairsToScore:
    """A piece of a file. The result has a BERTScore for each pair."""

    outputs: list[str]
    references: list[str]


FilePiece = TreesToRealize | PairsToScore


@dataclass(frozen=True)
class Order:
    number: int
    work: Request | Question | FilePiece


@dataclass(frozen=True)
class Answer:
    """`result` may be a `SrdemoError`."""

    number: int
    result: Any


@dataclass(frozen=True)
class Timed:
    """`seconds` is the model's time for the batch that held the sentence, without any wait."""

    realization: Realization
    seconds: float


@dataclass(frozen=True)
class Loading:
    task: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class Ready:
    device: str
    warning: str | None


@dataclass(frozen=True)
class Failed:
    cause: str


Status = Loading | Ready | Failed


def send(pipe: IO[bytes], message: Order | Answer | Status) -> None:
    pipe.write(pickle.dumps(message))  # One write, so that two threads' messages cannot mix.
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Messages until the other process ends, even if it ends in the middle of one."""
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            return
