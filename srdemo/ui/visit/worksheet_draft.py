"""The worksheet that a teacher is working on."""

import secrets
from dataclasses import dataclass, field

from srdemo.exercises.worksheet import Exercise, Worksheet
from srdemo.locations import DEFAULT_MODEL


@dataclass
class Row:
    """An exercise, which the teacher can correct or drop."""

    exercise: Exercise
    is_kept: bool = True
    key: str = field(default_factory=secrets.token_hex)


@dataclass
class WorksheetDraft:
    """The teacher's form and its exercises. `token` is set once they are open to students."""

    text: str = ""
    model: str = DEFAULT_MODEL
    labels: list[str] = field(default_factory=lambda: ["Passive"])
    title: str = "Exercises"
    language: str = ""
    rows: list[Row] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    token: str = ""

    @property
    def worksheet(self) -> Worksheet:
        kept = [row.exercise for row in self.rows if row.is_kept]
        title = self.title.strip() or "Exercises"
        return Worksheet(title=title, language=self.language, exercises=kept)

    def open(self, token: str, worksheet: Worksheet) -> None:
        self.token, self.title, self.language = token, worksheet.title, worksheet.language
        self.rows, self.left_out = [Row(each) for each in worksheet.exercises], []

    def clear(self) -> None:
        self.token, self.rows, self.left_out = "", [], []
