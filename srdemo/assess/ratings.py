"""What is rated, and a rating of it."""

from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Literal

from srdemo.errors import InputError

Criterion = Literal["readability", "meaning"]
ItemType = Literal["SYSTEM", "REPEAT", "BAD_REF", "REF"]

CRITERIA: tuple[Criterion, ...] = ("readability", "meaning")
EXPLORE_STUDY = "explore"
# With fewer damaged copies, the test fails too many honest raters.
FEWEST_PAIRS = 8
FEWEST_SEGMENTS = 20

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


def check_score(score: object) -> int:
    if type(score) is not int or not 0 <= score <= 100:
        raise InputError("A score must be a whole number from 0 to 100.")
    return score


def timestamp(moment: datetime) -> str:
    """Of one length, so that these sort as their times do."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now() -> str:
    return timestamp(datetime.now(UTC))
