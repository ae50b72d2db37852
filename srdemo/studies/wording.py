"""What a study's raters are told and asked, and in which language."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from srdemo.errors import InputError
from srdemo.studies.criteria import Criterion
from srdemo.studies.methods.registry import method_named
from srdemo.studies.phrasebook import (
    FIRST_LANGUAGE,
    LANGUAGES,
    Phrasebook,
    read_phrasebook,
    shipped,
    shipped_code,
)
from srdemo.studies.study import Design

MOST_QUESTIONS = 10
_BETWEEN_CHOICES = "|"


@dataclass(frozen=True)
class Question:
    """A question that each rater is asked at the start. With no choices, they type the answer."""

    text: str
    choices: tuple[str, ...] = ()

    @classmethod
    def read(cls, line: str) -> Self:
        """Parse a line such as "Your age | under 30 | 30 or over"."""
        text, *choices = (part.strip() for part in line.split(_BETWEEN_CHOICES))
        if not text:
            raise InputError(f"“{line}” has no question. Write it before the first “|”.")
        return cls(text, tuple(filter(None, choices)))

    def __str__(self) -> str:
        return f" {_BETWEEN_CHOICES} ".join((self.text, *self.choices))


@dataclass(frozen=True)
class Wording:
    """What raters are told and asked.

    Empty `instructions` stand for the phrasebook's default ones. `completion` is a code, or an
    address to return to. `own_phrases` is the text of the owner's phrasebook, which replaces the
    shipped one for `language`.
    """

    instructions: str = ""
    consent: str = ""
    completion: str = ""
    language: str = FIRST_LANGUAGE
    own_phrases: str = ""
    questions: tuple[Question, ...] = ()
    takes_comments: bool = False

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise InputError(
                f"The rater's page comes in {', '.join(LANGUAGES)}. For “{self.language}”, give a "
                "file: “srdemo study phrases” writes one to translate."
            )
        if len(self.questions) > MOST_QUESTIONS:
            raise InputError(f"A questionnaire may have at most {MOST_QUESTIONS} questions.")
        if len({question.text for question in self.questions}) < len(self.questions):
            raise InputError("The questionnaire has the same question twice.")

    @property
    def phrasebook(self) -> Phrasebook:
        return read_phrasebook(self.own_phrases) if self.own_phrases else shipped(self.language)

    @property
    def fingerprint(self) -> str:
        """Return a short hash of all that a rater is told, apart from the completion code."""
        return hashlib.sha256(ascii(replace(self, completion="")).encode()).hexdigest()[:12]

    @property
    def notices(self) -> list[str]:
        """Return what the owner should know of the translation of the rater's page."""
        book = self.phrasebook
        if lacking := book.untranslated:
            return [f"Not in the {book.name} file, and so in English: {', '.join(lacking)}."]
        if self.own_phrases or self.language == FIRST_LANGUAGE:
            return []
        return [f"The {book.name} of the rater's page is model-translated. Preview it first."]

    def instructions_for(self, design: Design) -> str:
        usual = method_named(design.method).phrases(design).instructions
        return self.instructions or self.phrasebook.say(usual)

    def criterion(self, design: Design, name: str) -> Criterion:
        """Return a criterion as raters see it, with end labels and this design's practice items."""
        book = self.phrasebook
        criterion = design.own_criterion(name) or book.criterion(name)
        method, sources = method_named(design.method), [criterion]
        if method.needs_practice:
            like = "meaning" if design.shows_reference(name) else "readability"
            sources += [book.criterion(like), shipped(FIRST_LANGUAGE).criterion(like)]
        fitting = (tuple(filter(method.can_show, each.practice)) for each in sources)
        return criterion.model_copy(
            update={
                "low": criterion.low or book.say("low"),
                "high": criterion.high or book.say("high"),
                "practice": next(filter(None, fitting), ()),
            }
        )


def default_wording(language: str) -> tuple[Wording, list[str]]:
    """Return the wording for a model's language, or English and a notice if there is none."""
    if code := shipped_code(language):
        return Wording(language=code), []
    return Wording(), [
        f"The rater's page does not come in “{language}”, so it is in English. You can supply a "
        "translation as one file."
    ]
