"""The example trees: sentences written for srdemo, with model-labelled trees."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import conllu

EXAMPLES_FILE = Path(__file__).with_name("examples.conllu")


@dataclass(frozen=True)
class Example:
    title: str
    note: str
    source: str


@cache
def examples() -> tuple[Example, ...]:
    found = []
    for sentence in conllu.parse(EXAMPLES_FILE.read_text(encoding="utf-8")):
        title, note = sentence.metadata.pop("title"), sentence.metadata.pop("note")
        found.append(Example(title, note, sentence.serialize()))
    return tuple(found)
