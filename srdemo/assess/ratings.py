"""What is rated, and a rating of it."""

from dataclasses import dataclass, fields
from typing import Literal

Criterion = Literal["readability", "meaning"]

# The shared task's own words, so that results compare with its.
STATEMENTS: dict[Criterion, str] = {
    "readability": (
        "The text reads well and is free from grammatical errors and awkward constructions."
    ),
    "meaning": "The meaning of the gray text is adequately expressed by the black text.",
}


@dataclass(frozen=True, kw_only=True)
class Item:
    """One text to judge. `source` is the same for all outputs of one input."""

    criterion: Criterion
    source: str
    system: str
    track: str
    output: str
    reference: str
    signature: str


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A row of the log. Its fields are the log's columns, in order."""

    study: str
    rater: str
    batch: str
    position: int
    criterion: str
    system: str
    segment: int
    item_type: str
    score: int
    started_at: str
    submitted_at: str
    track: str
    output: str
    reference: str
    signature: str


COLUMNS = tuple(field.name for field in fields(Rating))
