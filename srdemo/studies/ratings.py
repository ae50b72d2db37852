"""What is rated, a rater's response, the log's row for it, and the thresholds of the analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Literal

from srdemo.errors import InputError

ItemType = Literal["SYSTEM", "REPEAT", "BAD_REF", "REF", "FILLER"]

OUTPUT_TYPES = ("SYSTEM", "REPEAT")
"""The kinds of item that are a system's own output, and so count towards its score."""

CRITERIA = ("readability", "meaning")
EXPLORE_STUDY = "explore"
SIMULATED = "simulated"
"""The start of a simulated rater's pseudonym."""
# With fewer damaged copies, the test fails too many honest raters.
FEWEST_PAIRS = 8
FEWEST_SEGMENTS = 20
FEWEST_FILLERS = 4
LEAST_AS_EXPECTED = 0.75
SCALE_ENDS = {"7": (1.0, 7.0), "100": (0.0, 100.0)}
"""The ends of an experiment's scale, by its name in the log."""
LEVEL = 0.05
RESAMPLES = 1000
LOSS, TIE, WIN = 0, 50, 100
"""The scores of a pairwise comparison."""


@dataclass(frozen=True, kw_only=True)
class Item:
    """A text that is rated on Explore or Learn. All outputs of one input share their `source`."""

    criterion: str
    source: str
    system: str
    track: str
    output: str
    reference: str
    signature: str
    sent_id: str = ""


@dataclass(frozen=True, kw_only=True)
class Response:
    """A rater's answer to one item, as a method has read it. Each field is also a `Rating`'s."""

    score: int
    spans: str = ""
    damage: str = ""
    relations: str = ""
    scale: str = ""
    factors: str = ""
    expected: str = ""


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A row of the log. Its fields are the log's columns, in order.

    In a pairwise comparison, `output` won, tied or lost against `other_output`, and was on `side`.
    """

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
    other_system: str = ""
    other_output: str = ""
    side: str = ""
    sent_id: str = ""
    excluded: int = 0
    spans: str = ""
    damage: str = ""
    relations: str = ""
    scale: str = ""
    factors: str = ""
    expected: str = ""


ALL_COLUMNS = tuple(field.name for field in fields(Rating))
# A log has a method's own columns only if its rows fill the first of them.
_OF_A_METHOD = (
    ("other_system", "other_output", "side"),
    ("spans", "damage", "relations"),
    ("scale", "factors", "expected"),
)


def columns_for(rating: Rating | None) -> list[str]:
    """Return the columns of a log with this first row, or with none."""
    unused = {c for own in _OF_A_METHOD if not (rating and getattr(rating, own[0])) for c in own}
    return [column for column in ALL_COLUMNS if column not in unused]


def read_score(sent: Mapping[str, str]) -> int:
    """Return the whole number from 0 to 100 in the field `score`, or raise `InputError`."""
    text = sent.get("score", "")
    return check_score(int(text) if text.isdecimal() and len(text) <= 3 else None)


def check_score(score: object) -> int:
    if type(score) is not int or not 0 <= score <= 100:
        raise InputError("A score must be a whole number from 0 to 100.")
    return score


def timestamp(moment: datetime) -> str:
    """Format a time as fixed-width ISO 8601, which sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now() -> str:
    return timestamp(datetime.now(UTC))
