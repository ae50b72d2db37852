"""The grammar of a clause, as it is or as it is wanted."""

from dataclasses import dataclass
from typing import Literal

Tense = Literal["past", "present", "future"]
Aspect = Literal["simple", "progressive", "perfect", "perfect-progressive"]
Voice = Literal["active", "passive"]
Number = Literal["singular", "plural"]


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """None is what a clause does not have, or in an edit, what is to stay as it is."""

    tense: Tense | None = None
    aspect: Aspect | None = None
    voice: Voice | None = None
    negated: bool | None = None
    question: bool | None = None
    number: Number | None = None


def aspect_of(is_perfect: bool, is_progressive: bool) -> Aspect:
    if is_perfect:
        return "perfect-progressive" if is_progressive else "perfect"
    return "progressive" if is_progressive else "simple"
