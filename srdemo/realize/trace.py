"""A beam search, recorded step by step. It needs no torch, so pages can hold it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    """A subword that the model would say next. Empty text is the end of the sentence."""

    text: str
    probability: float
    is_allowed: bool


@dataclass(frozen=True)
class PartialOutput:
    """A hypothesis as text."""

    text: str
    score: float


@dataclass(frozen=True)
class Step:
    """The beams, best first; the model's likeliest ways on for the best; and what has ended."""

    beams: tuple[PartialOutput, ...]
    candidates: tuple[Candidate, ...]
    finished: tuple[PartialOutput, ...]
