"""A rating study: how it is designed, and the texts that are frozen with it."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from srdemo.errors import InputError
from srdemo.studies.criteria import Checked, Criterion
from srdemo.studies.ratings import CRITERIA, EXPLORE_STUDY, ItemType
from srdemo.studies.spans import ERROR_KINDS, Relations

DEFAULT_METHOD = "direct"
FILLER = "filler"
HUMAN = "human"
JOINER = "+"
MOST_RATINGS_AN_ITEM = 1000
BUILT_IN_CRITERIA = (*CRITERIA, "acceptability")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)

Spacing = Literal["same", "as-written"]
Scale = Literal["slider", "7"]
_Kind = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30)]


class Design(Checked):
    """What a study samples, and how it is rated.

    `criteria` names the criteria to rate: built-in ones, and any of `own_criteria`. `method` names
    a rating method. `batches_per_rater` holds for each criterion. `scale` is an experiment's,
    and `error_kinds` are the owner's own kinds of error span.
    """

    criteria: tuple[str, ...] = Field(default=CRITERIA, min_length=1)
    segments: int = Field(default=100, ge=1)
    min_words: int = Field(default=5, ge=1)
    max_words: int = Field(default=35, ge=1)
    seed: int = Field(default=0, ge=0)
    batch_size: int = Field(default=100, ge=10, le=100, multiple_of=10)
    ratings_per_item: int = Field(default=3, ge=1, le=MOST_RATINGS_AN_ITEM)
    batches_per_rater: int = Field(default=1, ge=1)
    idle_minutes: int = Field(default=60, ge=1, le=1_000_000)
    method: str = DEFAULT_METHOD
    only_differing: bool = False
    spacing: Spacing = "same"
    own_criteria: tuple[Criterion, ...] = ()
    scale: Scale = "slider"
    error_kinds: tuple[_Kind, ...] = Field(default=(), max_length=10)

    @model_validator(mode="after")
    def _check_criteria(self) -> Self:
        known = [*BUILT_IN_CRITERIA, *(each.name for each in self.own_criteria)]
        for name in known:
            if known.count(name) > 1:
                raise ValueError(f"There is a criterion “{name}” already. Choose another name")
        for name in self.criteria:
            if name not in known:
                raise ValueError(f"There is no criterion “{name}”. Use {', '.join(known)}")
        for own in self.own_criteria:
            if any(bool(each.reference) != own.shows_reference for each in own.practice):
                need = "need a" if own.shows_reference else "should have no"
                raise ValueError(f"The practice items of “{own.title}” {need} reference")
        return self

    @property
    def criteria_in_order(self) -> list[str]:
        """List first the criteria that show no reference, whose ratings a seen one would sway."""
        return sorted(dict.fromkeys(self.criteria), key=self.shows_reference)

    @property
    def all_error_kinds(self) -> list[str]:
        return list(dict.fromkeys([*ERROR_KINDS, *map(str.lower, self.error_kinds)]))

    def own_criterion(self, name: str) -> Criterion | None:
        return next((each for each in self.own_criteria if each.name == name), None)

    def shows_reference(self, criterion: str) -> bool:
        own = self.own_criterion(criterion)
        return own.shows_reference if own else criterion == "meaning"

    def tests_raters(self, criterion: str) -> bool:
        own = self.own_criterion(criterion)
        return own.tests_raters if own else True

    def changed(self, **settings: object) -> Self:
        """Return a copy with these settings, or raise `InputError` if they make no design."""
        return self.checked(**dict(self) | settings)


@dataclass(frozen=True)
class System:
    name: str
    track: str
    signature: str


@dataclass(frozen=True)
class Segment:
    """One input: where it stood in its file, its human text if any, and each system's text.

    `relations` and `factors` are by system. In an experiment a system is a condition, and a filler
    may be `expected` to be "good" or "bad".
    """

    source_position: int
    source_id: str
    reference: str
    outputs: dict[str, str]
    relations: dict[str, Relations] = field(default_factory=dict)
    factors: dict[str, dict[str, str]] = field(default_factory=dict)
    expected: str = ""


class ShownText(NamedTuple):
    """A text on a rater's screen, and the name of the system or control that it comes from."""

    source: str
    text: str


@dataclass(frozen=True)
class BatchItem:
    """One item of a batch. `system` joins the names of all the systems that gave its `output`.

    `segment` counts from 1. In a pair, `output` is shown on `side` and `other_output` opposite.
    """

    system: str
    segment: int
    item_type: ItemType
    output: str
    other_system: str = ""
    other_output: str = ""
    side: Literal["", "A", "B"] = ""

    @property
    def shown(self) -> list[ShownText]:
        """List the item's texts in the order that a rater sees them, each with its true source."""
        source = {"BAD_REF": "damaged copy", "REF": HUMAN}.get(self.item_type, self.system)
        texts = [ShownText(source, self.output)]
        if self.other_output:
            texts.append(ShownText(self.other_system, self.other_output))
        return texts[::-1] if self.side == "B" else texts


@dataclass(frozen=True)
class Batch:
    criterion: str
    items: tuple[BatchItem, ...]


@dataclass(frozen=True)
class Screening:
    """How many sentences were `examined`, and on how many of them the `compared` systems differ."""

    examined: int
    differing: int
    compared: tuple[str, ...]

    @property
    def share(self) -> float:
        return self.differing / self.examined

    def __str__(self) -> str:
        return (
            f"The systems differ on {self.differing:,} of the {self.examined:,} sentences examined "
            f"({self.share:.0%}), and only such sentences were sampled."
        )


@dataclass(frozen=True)
class Study:
    """A study as it is frozen when it is made: its design, its texts and its batches."""

    name: str
    design: Design
    systems: dict[str, System]
    segments: tuple[Segment, ...]
    batches: dict[str, Batch]
    notices: tuple[str, ...] = ()
    screening: Screening | None = None

    def batches_of(self, criterion: str) -> dict[str, Batch]:
        return {name: batch for name, batch in self.batches.items() if batch.criterion == criterion}

    def reference_of(self, item: BatchItem) -> str:
        return self.segments[item.segment - 1].reference

    def systems_of(self, item: BatchItem) -> list[System]:
        if item.system in self.systems:  # A condition's name may hold the joiner.
            return [self.systems[item.system]]
        return [self.systems[name] for name in item.system.split(JOINER)]


def check_study_name(name: str) -> None:
    """Refuse a name that is reserved, or that some operating system would refuse for a folder."""
    if not re.fullmatch(r"\w([\w -]{0,58}\w)?", name):
        raise InputError(
            "A study's name has up to 60 letters, digits, spaces, hyphens and underscores, and "
            f"starts and ends with a letter or digit. “{name}” does not fit."
        )
    if name.casefold() == EXPLORE_STUDY or _WINDOWS_DEVICE.fullmatch(name):
        raise InputError(f"The name “{name}” is reserved. Choose another.")


def unused_name(stem: str, taken: list[str]) -> str:
    """Return the first of "stem", "stem-2", "stem-3" and so on that is not taken."""
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))
