"""A model's card: what it was made from, how, and how well it scored."""

from typing import Any, Literal

from pydantic import BaseModel

from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import Track

CARD_VERSION = 1
# By its name alone, it would be taken for the paper's own model, which is larger.
_LABELS = {"paper": "the paper's linearization on BART-base"}


def model_label(name: str) -> str:
    return _LABELS.get(name, name)


class Base(BaseModel):
    name: str
    revision: str | None
    sha256: str


class DataFile(BaseModel):
    name: str
    sha256: str
    sentences: int


class DevScore(BaseModel):
    data: str
    track: Track
    sentences: int
    bleu: float
    nist: float
    dist: float
    signature: str


class EarlierRun(BaseModel):
    """A run whose weights a later one started from. `weights` is their hash in signatures."""

    weights: str
    data: list[DataFile]
    recipe: dict[str, Any]
    hardware: str


class Card(BaseModel):
    format_version: int = CARD_VERSION
    language: str
    scheme: Scheme
    tracks: tuple[Track, ...]
    method: Literal["lora", "full"]
    base: Base
    data: list[DataFile]
    recipe: dict[str, Any]
    hardware: str
    earlier_runs: list[EarlierRun] = []
    scores: list[DevScore] = []
    licence: str
    credit: str

    def as_markdown(self, name: str) -> str:
        kind = "A LoRA adapter on" if self.method == "lora" else "A full fine-tuning of"
        is_labelled = name == self.scheme == "paper" and self.base.name.endswith("bart-base")
        lines = [
            f"# `{name}`: {_LABELS[name]}" if is_labelled else f"# The `{name}` model",
            "",
            f"{kind} `{self.base.name}` that realizes trees with srdemo. This page is written from",
            "`card.json`.",
            "",
            f"- Language: {self.language}",
            f"- Tracks: {', '.join(self.tracks)}",
            f"- Linearization: `{self.scheme}`",
            f"- SHA-256 of the base weights: `{self.base.sha256}`",
            f"- Trained on: {self.hardware}",
            f"- Licence: {self.licence}",
            *([f"- Credit: {self.credit}"] if self.credit else []),
            *_table(
                "Training data",
                ("file", "sentences", "SHA-256"),
                [(file.name, file.sentences, f"`{file.sha256}`") for file in self.data],
            ),
            *_table("Recipe", ("setting", "value"), list(self.recipe.items())),
            *_table(
                "Runs that this one went on from, earliest first",
                ("weights", "data", "epochs", "learning rate", "trained on"),
                [
                    (
                        f"`{run.weights}`",
                        [file.name for file in run.data],
                        run.recipe.get("epochs"),
                        run.recipe.get("learning_rate"),
                        run.hardware,
                    )
                    for run in self.earlier_runs
                ],
            ),
            *_table(
                "Dev scores, on srdemo's own conversion of the UD trees",
                ("data", "track", "sentences", "BLEU", "NIST", "DIST"),
                [(s.data, s.track, s.sentences, s.bleu, s.nist, s.dist) for s in self.scores],
            ),
        ]
        return "\n".join(lines) + "\n"


def _table(title: str, header: tuple[str, ...], rows: list[tuple[Any, ...]]) -> list[str]:
    if not rows:
        return []
    lines = [header, ("---",) * len(header), *rows]
    return ["", f"## {title}", "", *(f"| {' | '.join(map(_cell, line))} |" for line in lines)]


def _cell(value: Any) -> str:
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return text.replace("|", "\\|")
