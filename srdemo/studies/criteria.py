"""What raters judge: a statement, its scale's ends, and items to practise on."""

import tomllib
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from srdemo.errors import InputError

_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class Checked(BaseModel):
    """Settings that come from a user, and so need a plain message when they are wrong."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def checked(cls, **settings: object) -> Self:
        """Build the settings, or raise an `InputError` that names the first bad one."""
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            first = error.errors()[0]
            place = ", ".join(str(p + 1 if isinstance(p, int) else p) for p in first["loc"])
            cause = first["msg"].removeprefix("Value error, ").rstrip(".")
            setting = place.replace("_", " ").capitalize()
            raise InputError(f"{setting}: {cause}." if setting else f"{cause}.") from None


class Practice(Checked):
    """A practice item, which is not logged.

    One with an `other` text is for pairwise comparison. One with a `mark` is for error spans: it
    has the words that must be marked, or "missing".
    """

    output: Annotated[_Text, StringConstraints(min_length=1)]
    other: _Text = ""
    mark: _Text = ""
    reference: _Text = ""
    hint: _Text = ""

    @model_validator(mode="after")
    def _check_mark(self) -> Self:
        if self.mark != "missing" and self.mark not in self.output:
            raise ValueError(f"“{self.mark}” is not in the practice text")
        return self


class Criterion(Checked):
    """A quality that raters judge. Empty end labels stand for "Strongly disagree" and "agree".

    `tests_raters` is false where a damaged copy need not score lower, as for formality.
    """

    title: Annotated[_Text, StringConstraints(min_length=1, max_length=40)]
    statement: Annotated[_Text, StringConstraints(min_length=1)]
    low: _Text = ""
    high: _Text = ""
    shows_reference: bool = False
    tests_raters: bool = True
    practice: tuple[Practice, ...] = ()

    @property
    def name(self) -> str:
        """Return the name that the log gives an owner's own criterion: its title in lower case."""
        return " ".join(self.title.lower().split())


def read_criterion(text: str) -> Criterion:
    return Criterion.checked(**read_toml(text))


def read_toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not a TOML file: {error}.") from None
