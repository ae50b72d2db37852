"""Error spans: the words that a rater can mark, and the marks as Appraise writes them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import regex
from pydantic import NonNegativeInt, TypeAdapter, ValidationError
from rapidfuzz.distance import Indel

from srdemo.languages.scripts import UNSPACED

MISSING: Literal["missing"] = "missing"
ERROR_KINDS = ("order", "form", "wrong word", MISSING, "extra")
SEVERITIES = ("major", "minor")
NO_RELATION = "_"
_LETTERS = rf"(?:(?!{UNSPACED})\w)+"
_WORD = regex.compile(rf"{_LETTERS}(?:(?:['’-]|(?<=\d)[.,:](?=\d)){_LETTERS})*|(?=\S)\X")

Relations = tuple[tuple[str, str], ...]
"""A model's output in pieces, each with the relation of the node that it says."""


@dataclass(frozen=True)
class Span:
    """A marked error. It runs from one character to another, counted from 0 and both included."""

    start_i: NonNegativeInt | Literal["missing"]
    end_i: NonNegativeInt | Literal["missing"]
    severity: str
    error_type: str | list[str] | None = None

    @property
    def characters(self) -> range:
        """The marked characters, of which a mark for something missing has none."""
        if isinstance(self.start_i, str) or isinstance(self.end_i, str):
            return range(0)
        return range(self.start_i, self.end_i + 1)

    @property
    def kind(self) -> str:
        if isinstance(self.error_type, list):
            return ": ".join(self.error_type)
        return self.error_type or (MISSING if self.start_i == MISSING else "")


_SPANS = TypeAdapter(list[Span])


def read_spans(text: str) -> list[Span] | None:
    """Parse a cell of spans, or return None if it is not one. An empty cell has no spans."""
    try:
        return _SPANS.validate_json(text or "[]")
    except ValidationError:
        return None


def write_spans(spans: Iterable[Span]) -> str:
    return json.dumps(list(map(vars, spans)), ensure_ascii=False, separators=(",", ":"))


def markable_words(text: str) -> list[range]:
    """Return the characters of each word and each mark. An unspaced script goes by letter."""
    return [range(*found.span()) for found in _WORD.finditer(text)]


def overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def damage_in(damaged: str, original: str) -> list[int]:
    """Return the words of a damaged copy that its original does not have there, counted from 0."""
    ours, theirs = (
        [text[word.start : word.stop].lower() for word in markable_words(text)]
        for text in (damaged, original)
    )
    return [edit.src_pos for edit in Indel.editops(ours, theirs) if edit.tag == "delete"]


def relations_by_word(text: str, pieces: Relations) -> Sequence[str]:
    """Give each markable word the relation of its longest piece. Spacing may have changed."""
    by_letter = [relation for piece, relation in pieces for letter in piece if not letter.isspace()]
    words, relations, start = markable_words(text), [], 0
    if len(by_letter) != sum(map(len, words)):
        return []
    for word in words:
        own = by_letter[start : start + len(word)]
        relations.append(max(own, key=own.count))
        start += len(word)
    return relations
