"""A rating study: how it is designed, and the texts that are frozen with it."""

import re
from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from srdemo.assess.ratings import CRITERIA, EXPLORE_STUDY, Criterion, ItemType
from srdemo.errors import InputError

HUMAN = "human"
JOINER = "+"
DEFAULT_INSTRUCTIONS = (
    "You will read short texts, one at a time, and mark on a bar how far you agree with a "
    "statement about each.\n\n"
    "Go by your own judgement, and use the whole bar. Some texts come more than once. You can stop "
    "at any time, and go on later with the same link."
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Design(BaseModel):
    """What a study samples, and how it is rated. `batches_per_rater` is for each criterion."""

    model_config = ConfigDict(frozen=True)

    criteria: tuple[Criterion, ...] = Field(default=CRITERIA, min_length=1)
    segments: int = Field(default=100, ge=1)
    min_words: int = Field(default=5, ge=1)
    max_words: int = Field(default=35, ge=1)
    seed: int = Field(default=0, ge=0)
    batch_size: int = Field(default=100, ge=10, le=100, multiple_of=10)
    ratings_per_item: int = Field(default=3, ge=1, le=100)
    batches_per_rater: int = Field(default=1, ge=1)
    idle_minutes: int = Field(default=60, ge=1, le=1_000_000)

    @classmethod
    def checked(cls, **settings: object) -> Self:
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            first = error.errors()[0]
            setting = str(first["loc"][0]).replace("_", " ").capitalize()
            raise InputError(f"{setting}: {first['msg']}.") from None


@dataclass(frozen=True)
class Wording:
    """What raters are told. `completion` is a code, or an address to return to."""

    instructions: str = DEFAULT_INSTRUCTIONS
    consent: str = ""
    completion: str = ""


@dataclass(frozen=True)
class System:
    name: str
    track: str
    signature: str


@dataclass(frozen=True)
class Segment:
    """One input: where it stood in its file, its human text if any, and each system's text."""

    source_position: int
    source_id: str
    reference: str
    outputs: dict[str, str]


@dataclass(frozen=True)
class BatchItem:
    """A text to rate. `system` joins the names of all that gave it. `segment` counts from 1."""

    system: str
    segment: int
    item_type: ItemType
    output: str


@dataclass(frozen=True)
class Batch:
    criterion: Criterion
    items: tuple[BatchItem, ...]


@dataclass(frozen=True)
class Study:
    name: str
    design: Design
    systems: dict[str, System]
    segments: tuple[Segment, ...]
    batches: dict[str, Batch]
    notices: tuple[str, ...] = ()

    def reference_of(self, item: BatchItem) -> str:
        return self.segments[item.segment - 1].reference

    def systems_of(self, item: BatchItem) -> list[System]:
        return [self.systems[name] for name in item.system.split(JOINER)]


def check_study_name(name: str) -> None:
    """The name is also a folder's, on any system."""
    if not re.fullmatch(r"\w([\w -]{0,58}\w)?", name):
        raise InputError(
            "A study's name has up to 60 letters, digits, spaces, hyphens and underscores, and "
            f"starts and ends with a letter or digit. “{name}” does not fit."
        )
    if name.casefold() == EXPLORE_STUDY or _WINDOWS_DEVICE.fullmatch(name):
        raise InputError(f"The name “{name}” is reserved. Choose another.")
