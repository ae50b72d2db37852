"""Damaged copies of a text, which an attentive rater scores below the original."""

import random
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

from srdemo.languages.language import Language

_LONGEST_FOR_SPAN = (3, 5, 7, 14, 19)
_WORDS_FOR_EACH_REPLACED = 4
_WORDS_COPIED = 2
_TRIES = 60


def span_length(words: int) -> int:
    if words > _LONGEST_FOR_SPAN[-1]:
        return words // _WORDS_FOR_EACH_REPLACED
    return bisect_left(_LONGEST_FOR_SPAN, words) + 1


def damage_meaning(
    text: str,
    own_reference: str,
    references: Sequence[str],
    language: Language,
    generator: random.Random,
) -> str | None:
    """The text with an inner span from another reference, or None if that cannot be done."""
    words = text.split()
    length = span_length(len(words))
    starts = [
        s for s in range(1, len(words) - length) if _leaves_no_seam(words, s, length, language)
    ]
    for _ in range(_TRIES if starts else 0):
        donor = generator.choice(references)
        spare = _movable(donor.split(), language)
        if donor == own_reference or len(spare) < length:
            continue
        start, taken = generator.choice(starts), generator.randrange(len(spare) - length + 1)
        span = [word.upper() if text.isupper() else word for word in spare[taken : taken + length]]
        damaged = " ".join([*words[:start], *span, *words[start + length :]])
        if _letters(damaged) not in (_letters(text), _letters(own_reference)):
            return damaged
    return None


def damage_readability(text: str, language: Language, generator: random.Random) -> str | None:
    """The text with two of its words copied to other places, or None if that cannot be done."""
    words = text.split()
    spare = _movable(text.lower().split() if text.isupper() else words, language)
    if len(spare) < _WORDS_COPIED:
        return None
    for word in generator.sample(spare, _WORDS_COPIED):
        gaps = [
            gap
            for gap in range(1, len(words))
            if _letters(word) not in map(_letters, words[gap - 1 : gap + 1])
            and not language.ends_sentence(words[gap - 1])
        ]
        if not gaps:
            return None
        words.insert(generator.choice(gaps), word.upper() if text.isupper() else word)
    return " ".join(words)


def _leaves_no_seam(words: list[str], start: int, length: int, language: Language) -> bool:
    """Taking half a pair of quotes, or a sentence's edge, would show in marks or capitals."""
    span = words[start : start + length]
    edges = (words[start - 1], span[-1])
    return not any(map(language.has_paired_mark, span)) and not any(
        map(language.ends_sentence, edges)
    )


def _movable(words: list[str], language: Language) -> list[str]:
    """The words that bring no capital, digit or mark with them."""
    bare = map(language.bare_word, words[1:])
    return [word for word in bare if word and word == _letters(word)]


def _letters(text: str) -> str:
    return "".join(c for c in text.lower() if unicodedata.category(c)[0] in "LM")
