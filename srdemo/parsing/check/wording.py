"""Comparing a realization with the sentence that its tree was made from, word for word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from srdemo.languages.language import Orthography
from srdemo.languages.punctuation import has_own_capital
from srdemo.languages.typography import with_plain_marks
from srdemo.trees.symbols import is_symbol


@dataclass(frozen=True)
class Wording:
    """The original's words that did not come back, and the words that came in their place.

    Punctuation, spacing and contractions do not count, nor a capital that only starts a sentence.
    """

    lost: tuple[str, ...]
    added: tuple[str, ...]
    is_reordered: bool

    @property
    def has_other_words(self) -> bool:
        return bool(self.lost or self.added)

    @property
    def is_same(self) -> bool:
        return not self.has_other_words and not self.is_reordered

    @property
    def message(self) -> str:
        lost, added = (", ".join(f"“{word}”" for word in each) for each in (self.lost, self.added))
        if lost and added:
            return f"Other words came back: {added} for {lost}."
        return f"The sentence has lost {lost}." if lost else f"The sentence has gained {added}."


class _Word(NamedTuple):
    text: str
    lower: str
    following: str
    has_own_capital: bool


def compare_wording(
    original: Sequence[str], said: Sequence[str], orthography: Orthography
) -> Wording:
    first, second = _words(original), _words(said)

    def is_same(one: _Word, other: _Word) -> bool:
        if any(a.has_own_capital and b.text.islower() for a, b in ((one, other), (other, one))):
            return False
        return not set(orthography.full_forms(one.lower)).isdisjoint(
            orthography.full_forms(other.lower)
        )

    def is_variant(one: _Word, other: _Word) -> bool:
        """A word may change its shape, as “le” does to “l'”, only if it has a new neighbour."""
        plain, others = (orthography.plain_forms(w.lower, w.following) for w in (one, other))
        is_moved = one.following != other.following and one.lower != other.lower
        return is_moved and not set(plain).isdisjoint(others)

    lost, added = list(first), list(second)
    for matches in (is_same, is_variant):
        for word in list(lost):
            if match := next((each for each in added if matches(word, each)), None):
                lost.remove(word)
                added.remove(match)
    is_in_order = len(first) == len(second) and all(map(is_same, first, second))
    return Wording(
        lost=tuple(word.text for word in lost),
        added=tuple(word.text for word in added),
        is_reordered=not (is_in_order or lost or added),
    )


def _words(tokens: Sequence[str]) -> list[_Word]:
    lower = [with_plain_marks(token).lower() for token in (*tokens, ".")]
    return [
        _Word(token, lower[place], lower[place + 1], has_own_capital(tokens, place))
        for place, token in enumerate(tokens)
        if is_word(token)
    ]


def is_word(token: str) -> bool:
    return any(map(str.isalnum, token)) or is_symbol(token)
