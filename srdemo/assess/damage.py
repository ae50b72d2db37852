"""Damaged copies of a text, which an attentive rater scores below the original."""

import random
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

_LONGEST_FOR_SPAN = (3, 5, 7, 14, 19)
_PAIRED_MARK = re.compile(r"""["“”«»()\[\]{}]|^['‘]|['’]\W*$""")
_SENTENCE_END = re.compile(r"[.?!…]\W*$")
_TRIES = 60


def span_length(words: int) -> int:
    if words > _LONGEST_FOR_SPAN[-1]:
        return words // 4
    return bisect_left(_LONGEST_FOR_SPAN, words) + 1


def damage_meaning(
    text: str, own_reference: str, references: Sequence[str], generator: random.Random
) -> str | None:
    """An inner span gives way to words of another reference. None if that cannot be done."""
    words = text.split()
    length = span_length(len(words))
    starts = [s for s in range(1, len(words) - length) if _leaves_no_seam(words, s, length)]
    for _ in range(_TRIES if starts else 0):
        donor = generator.choice(references)
        spare = _movable(donor.split())
        if donor == own_reference or len(spare) < length:
            continue
        start, taken = generator.choice(starts), generator.randrange(len(spare) - length + 1)
        span = [word.upper() if text.isupper() else word for word in spare[taken : taken + length]]
        damaged = " ".join([*words[:start], *span, *words[start + length :]])
        if _letters(damaged) not in (_letters(text), _letters(own_reference)):
            return damaged
    return None


def damage_readability(text: str, generator: random.Random) -> str | None:
    """Two of its words are copied to other places. None if that cannot be done."""
    words = text.split()
    spare = _movable(text.lower().split() if text.isupper() else words)
    if len(spare) < 2:
        return None
    for word in generator.sample(spare, 2):
        gaps = [
            gap
            for gap in range(1, len(words))
            if _letters(word) not in map(_letters, words[gap - 1 : gap + 1])
            and not _SENTENCE_END.search(words[gap - 1])
        ]
        if not gaps:
            return None
        words.insert(generator.choice(gaps), word.upper() if text.isupper() else word)
    return " ".join(words)


def _leaves_no_seam(words: list[str], start: int, length: int) -> bool:
    """Taking half a pair of quotes, or a sentence's edge, would show in marks or capitals."""
    span = words[start : start + length]
    edges = (words[start - 1], span[-1])
    return not any(map(_PAIRED_MARK.search, span)) and not any(map(_SENTENCE_END.search, edges))


def _movable(words: list[str]) -> list[str]:
    """The words that bring no capital, digit or mark with them."""
    bare = (word.rstrip(".,;:?!") for word in words[1:])
    return [word for word in bare if word and word == _letters(word)]


def _letters(text: str) -> str:
    return "".join(c for c in text.lower() if unicodedata.category(c)[0] in "LM")
