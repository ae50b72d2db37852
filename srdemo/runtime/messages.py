"""What the server and the model's process send each other, pickled over pipes."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from srdemo.errors import SrdemoError
from srdemo.realize.realization import Realization
from srdemo.trees.tree import Track, Tree


@dataclass(frozen=True)
class Settings:
    track: Track
    beams: int
    constraints: bool


@dataclass(frozen=True)
class Request:
    tree: Tree
    settings: Settings


@dataclass(frozen=True)
class Timed:
    """`seconds` is the model's time for the batch that held the sentence, without any wait."""

    realization: Realization
    seconds: float


@dataclass(frozen=True)
class Answer:
    request: Request
    result: Timed | SrdemoError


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


def send(pipe: IO[bytes], message: Request | Answer | Status) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Messages until the other process ends, even if it ends in the middle of one."""
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            return
