"""The function words and punctuation that the deep track may supply between nodes.

A beam that is stuck on a node would fill the gap with them. So a run of them is no longer than in
training, brackets and quotes pair up, and only words that can end a sentence follow the last node.
"""

import re
from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from srdemo.bart.vocabulary import Vocabulary
from srdemo.languages.language import Language
from srdemo.languages.lexicon import Lexicon, with_capitals

_FINAL_MARK = re.compile(r"\.|[.?!]*[?!][.?!]*")
_OPTIONS_CACHED = 2048
_CLOSER_OF = {"(": ")", "[": "]", "“": "”", '"': '"', "<": ">", "<<": ">>"}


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


class Options(NamedTuple):
    """The words that may be supplied next, and their first subwords, which are quick to copy."""

    spellings: Spellings
    first_subwords: "array[int]"


NO_OPTIONS = Options({}, array("q"))


class Supplied(NamedTuple):
    """A beam's supplied words: those since its last node, the closing marks owed, and a count."""

    run: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    total: int = 0

    def followed_by(self, word: str) -> "Supplied":
        run = (*self.run, word.lower())
        if (word,) == self.owed[-1:]:
            return Supplied(run, self.owed[:-1], self.total)
        if word in _CLOSER_OF:  # The closing mark is counted now, to keep room for it.
            return Supplied(run, (*self.owed, _CLOSER_OF[word]), self.total + 2)
        return Supplied(run, self.owed, self.total + 1)


class SuppliedWords:
    """The words that a model may supply, and the rules for which of them may come next."""

    def __init__(self, lexicon: Lexicon, language: Language, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._lexicon = vocabulary, lexicon
        paired = {*_CLOSER_OF, *_CLOSER_OF.values()}
        inner = [
            word
            for word in with_capitals(
                list(filter(language.orthography.is_well_spelt, lexicon.free_words))
            )
            if not _FINAL_MARK.fullmatch(word) and (word in _CLOSER_OF or word not in paired)
        ]
        final = [
            word
            for word in lexicon.final_words
            if word not in paired and language.orthography.is_well_spelt(word)
        ]
        spellings = [vocabulary.word(word) for word in (*inner, *final, *paired)]
        self.longest = max(map(len, spellings))
        self.subwords = {subword for spelling in spellings for subword in spelling}
        self._inner, self._final = (
            by_first_subword(dict.fromkeys(each), vocabulary) for each in (inner, final)
        )
        self._first_subwords: dict[str, set[int]] = {}
        for word in (*inner, *final):
            self._first_subwords.setdefault(word.lower(), set()).add(vocabulary.word(word)[0])
        self._options = lru_cache(maxsize=_OPTIONS_CACHED)(self._find_options)

    def after(
        self, supplied: Supplied, limit: int, all_said: bool, withheld: frozenset[str]
    ) -> Options:
        """Return the words that may be supplied next.

        `limit` is the most that the sentence may have, and `withheld` are words that it may not
        have now.
        """
        return self._options(
            supplied.run, supplied.owed[-1:], supplied.total < limit, all_said, withheld
        )

    def _find_options(
        self,
        run: tuple[str, ...],
        closer: tuple[str, ...],
        has_room: bool,
        all_said: bool,
        withheld: frozenset[str],
    ) -> Options:
        if all_said:
            is_over = len(run) >= self._lexicon.longest_final_run
            is_open = not (is_over or any(map(_FINAL_MARK.fullmatch, run)))
        else:
            is_open = len(run) < self._lexicon.longest_free_run
        words = dict(self._final if all_said else self._inner) if is_open and has_room else {}
        for barred in withheld.union(run):
            for first in self._first_subwords.get(barred, set()) & words.keys():
                words[first] = [each for each in words[first] if each.text.lower() != barred]
                if not words[first]:
                    del words[first]
        encloses_nothing = not all_said and any(_CLOSER_OF.get(word) in closer for word in run)
        for first, marks in by_first_subword(
            () if encloses_nothing else closer, self._vocabulary
        ).items():
            words[first] = list(dict.fromkeys([*words.get(first, ()), *marks]))
        return Options(words, array("q", words))
