"""Checking a student's answer against the key."""

import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, get_args

from srdemo.exercises.worksheet import Exercise
from srdemo.languages.language import Language
from srdemo.languages.typography import with_plain_marks
from srdemo.scoring.differences import Marked, marked_at, words_and_marks

Verdict = Literal["empty", "right", "unchanged", "another order", "differs"]
"""In the order in which one is preferred, where an exercise has several keys."""
# Most keyboards lack these.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class Marking(NamedTuple):
    """A verdict, and both sentences with the words marked in which they differ."""

    verdict: Verdict
    typed: Marked
    key: Marked


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def marking_for(typed: str, exercise: Exercise, language: Language) -> Marking:
    """Mark an answer against the nearest key. A copy of the given sentence earns nothing."""
    markings = (marking_of(typed, key, language) for key in exercise.keys)
    best = min(markings, key=lambda each: (get_args(Verdict).index(each.verdict), _marked(each)))
    is_copy = marking_of(typed, exercise.given, language).verdict == "right"
    # A Portuguese question differs from its statement in the mark alone.
    asks = {"?" in text for text in (typed, exercise.answer)}
    if is_copy and (best.verdict != "right" or len(asks) > 1):
        return best._replace(verdict="unchanged")
    return best


def _marked(marking: Marking) -> int:
    return sum(len(text) for text, is_marked in (*marking.typed, *marking.key) if is_marked)


def marking_of(typed: str, key: str, language: Language) -> Marking:
    """Compare the words, whatever their spacing, capitals, punctuation or optional contractions."""
    typed, key = (unicodedata.normalize("NFC", text) for text in (typed, key))
    own, wanted = _words(typed, language), _words(key, language)
    said, keyed = _spelt_out(own, wanted, language), _spelt_out(wanted, own, language)
    verdict: Verdict = "differs"
    if not own:
        verdict = "empty"
    elif "".join(said) == "".join(keyed) or _letters(own) == _letters(wanted):
        return Marking("right", [(typed, False)], [(key, False)])
    elif Counter(said) == Counter(keyed):
        verdict = "another order"
    matcher = SequenceMatcher(None, said, keyed, autojunk=False)
    changes = [change[1:] for change in matcher.get_opcodes() if change[0] != "equal"]
    return Marking(
        verdict,
        marked_at(typed, [(own[a].start, own[b - 1].end) for a, b, _, _ in changes if a < b]),
        marked_at(key, [(wanted[a].start, wanted[b - 1].end) for _, _, a, b in changes if a < b]),
    )


def _words(text: str, language: Language) -> list[_Word]:
    """Return a text's words in lower case, with their places in it."""
    # Letter by letter, so that each keeps its place.
    plain = "".join(with_plain_marks(letter.lower())[:1] or " " for letter in text)
    words, end = [], 0
    for token in language.orthography.tokenize(plain):
        is_contracted = len(language.orthography.full_forms(token)) > 1
        for word in [token] if is_contracted else words_and_marks(token):
            if (start := plain.find(word, end)) >= 0:
                end = start + len(word)
            if any(map(str.isalnum, word)):
                words.append(_Word(word.translate(_LIGATURES), end if start < 0 else start, end))
    return words


def _spelt_out(words: list[_Word], others: list[_Word], language: Language) -> list[str]:
    """Return the words with each contraction in full, as the others have it at that place."""
    full_forms = language.orthography.full_forms
    spelt = [(full_forms(word.text)[1:] or (word.text,))[0] for word in words]
    own, other = ([word.text for word in side] for side in (words, others))
    matcher = SequenceMatcher(None, own, other, autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        facing = other[first:last]
        for place in range(start, end):
            fitting = (form for form in full_forms(own[place])[1:] if form in facing)
            spelt[place] = next(fitting, spelt[place])
    return spelt


def _letters(words: list[_Word]) -> str:
    """Return the words with no spaces. An apostrophe stays, as “we're” is not “were”."""
    return "".join(word.text for word in words)
