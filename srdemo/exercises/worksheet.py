"""A worksheet and its exercises."""

import hashlib
from typing import Literal

from pydantic import BaseModel

MOST_EXERCISES = 60
LONGEST_ANSWER = 1_000
BETWEEN_KEYS = "|"


class Exercise(BaseModel):
    instruction: str
    given: str
    answer: str

    @property
    def keys(self) -> list[str]:
        """The right answers, of which `answer` may have several."""
        return [key.strip() for key in self.answer.split(BETWEEN_KEYS) if key.strip()] or [""]

    @property
    def id(self) -> str:
        """A name for what is asked, which outlasts changes to the rest of the worksheet."""
        return hashlib.sha256(f"{self.instruction}\n{self.given}".encode()).hexdigest()[:12]


class Worksheet(BaseModel):
    """A titled list of exercises. `language` is the ISO code of their sentences."""

    format_version: Literal[1] = 1
    title: str
    language: str
    exercises: list[Exercise]
    created_at: str = ""
