"""The function words and punctuation that the deep track may put between nodes.

A beam that is stuck on a node would fill the gap with them, so runs of them are kept short and
the sentence's closing mark waits for the last node.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from srdemo.realize.encoding import Vocabulary
from srdemo.text.lexicon import Lexicon, with_capitals

_FINAL_MARK = re.compile(r"\.|[.?!]*[?!][.?!]*")
_CLOSERS = ('"', "'", "”", "’", ")", "]")


class Spelling(NamedTuple):
    text: str
    subwords: tuple[int, ...]


Spellings = dict[int, list[Spelling]]


def by_first_subword(words: Iterable[str], vocabulary: Vocabulary) -> Spellings:
    spellings: Spellings = {}
    for word in words:
        subwords = vocabulary.word(word)
        spellings.setdefault(subwords[0], []).append(Spelling(word, subwords))
    return spellings


class FreeWords:
    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = with_capitals(lexicon.free_words)
        self._longest_run = lexicon.longest_free_run
        self.longest = max((len(vocabulary.word(word)) for word in self._words), default=1)
        self.after = lru_cache(maxsize=2048)(self._after)

    def _after(self, run: tuple[str, ...], all_said: bool) -> Spellings:
        """What may follow a run of free words. No word comes twice in a run."""
        if len(run) >= self._longest_run:
            return {}
        words = [word for word in self._words if word.lower() not in run]
        if not all_said:
            words = [word for word in words if not _FINAL_MARK.fullmatch(word)]
        elif any(map(_FINAL_MARK.fullmatch, run)):
            words = [word for word in words if word in _CLOSERS]
        return by_first_subword(words, self._vocabulary)
