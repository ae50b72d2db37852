"""Splitting a sentence into tokens and words, as a treebank does."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from itertools import groupby, pairwise

from srdemo.languages.logistic import Weights, outcome_scores
from srdemo.languages.scripts import is_unspaced_letter
from srdemo.languages.typography import with_plain_marks

LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
# Web text has too few of these to learn from.
_ALWAYS_ALONE = "—–…«»‹›¿¡"
_ADDRESS = re.compile(r"://|www\.|\w@\w", re.IGNORECASE)
_RUN = re.compile(r"\w+|.", re.DOTALL)
_SHORT_FORM = re.compile(r"(?<![\w/])[a-z]/[a-z]?(?![\w/])")  # As w/, w/o and n/a.
_LINKING_MARK = re.compile(r"(?<=\w)[-/](?=\w)")
_CONTEXT = 30  # Characters on each side that features may look at.
_JOINERS = "\u200c\u200d"


class Boundary(IntEnum):
    NONE = 0
    TOKEN = 1
    WORD = 2
    """Between two words of one multiword token."""


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    words: tuple[str, ...]
    has_space_after: bool


class SplitRules:
    """What a language's own rules know about splitting, which overrides what was learned."""

    def boundaries(self, chunk: str) -> dict[int, Boundary]:
        """Return the known boundaries in a stretch with no spaces, by their offset."""
        return {}

    def words(self, tokens: Sequence[str], index: int) -> tuple[str, ...] | None:
        """Return the words of the token at `index`, or None if no rule tells."""
        return None


_NO_RULES = SplitRules()


@dataclass(frozen=True)
class WordSplitter:
    """A logistic regression over the places where a token may end.

    A feature's `weights` are for a token's and a word's boundary, against none. `cuts` has the
    offsets at which runs of letters were seen split, `endings` what can be split from any run, and
    `expansions` the words of tokens that do not spell them out. Of those, the `ambiguous` are
    often one word too. `clitics` has the word that an ending with a mark in it stands for.
    """

    weights: Weights
    cuts: dict[str, list[int]]
    endings: list[str]
    expansions: dict[str, list[str]]
    ambiguous: list[str] = field(default_factory=list)
    clitics: dict[str, str] = field(default_factory=dict)

    def split(self, sentence: str, rules: SplitRules = _NO_RULES) -> list[Token]:
        chunks = sentence.split()
        tokens: list[Token] = []
        for chunk, following in pairwise([*chunks, ""]):
            tokens += self._tokens(chunk, following, rules)
        texts = [token.text for token in tokens]
        return [
            replace(
                token,
                words=rules.words(texts, index) or self._expanded(texts, index) or token.words,
            )
            for index, token in enumerate(tokens)
        ]

    def candidates(self, chunk: str) -> list[int]:
        """Return the offsets at which a stretch with no spaces could be split."""
        plain = with_plain_marks(chunk)
        offsets = {
            offset
            for offset, (left, right) in enumerate(pairwise(plain), start=1)
            if _may_part(left, right)
        }
        for short in _SHORT_FORM.finditer(plain):
            offsets -= set(range(short.start() + 1, short.end()))
        for run in LETTERS.finditer(plain):
            word = run[0].lower()
            offsets.update(run.start() + cut for cut in self.cuts.get(word, ()))
            offsets.update(run.end() - len(end) for end in self.endings if word[1:].endswith(end))
        return sorted(offset for offset in offsets if 0 < offset < len(chunk))

    def _tokens(self, chunk: str, following: str, rules: SplitRules) -> Iterator[Token]:
        words: list[str] = []
        start = 0
        boundaries = dict(self._boundaries(chunk, following)) | rules.boundaries(chunk)
        for offset, boundary in sorted((boundaries | {len(chunk): Boundary.TOKEN}).items()):
            if boundary != Boundary.NONE:
                words.append(chunk[start:offset])
                start = offset
            if boundary == Boundary.TOKEN:
                yield Token("".join(words), tuple(words), offset == len(chunk))
                words = []

    def _boundaries(self, chunk: str, following: str) -> Iterator[tuple[int, Boundary]]:
        offsets = self.candidates(chunk)
        features = {offset: boundary_features(chunk, offset, following) for offset in offsets}
        # A hyphen stands alone or stays inside its word, so its two sides are decided as one.
        for mark in _LINKING_MARK.finditer(with_plain_marks(chunk)):
            both = features.get(mark.start(), []) + features.get(mark.end(), [])
            features[mark.start()] = features[mark.end()] = both
        for offset in offsets:
            left, right = chunk[offset - 1], chunk[offset]
            is_forced = left != right and (left in _ALWAYS_ALONE or right in _ALWAYS_ALONE)
            yield offset, Boundary.TOKEN if is_forced else self._likeliest(features[offset])

    def _likeliest(self, features: list[str]) -> Boundary:
        scores = outcome_scores(self.weights, features)
        return Boundary(scores.index(max(scores)))

    def _expanded(self, tokens: list[str], index: int) -> tuple[str, ...] | None:
        token = tokens[index]
        if not (words := self.expansions.get(token.lower())):
            ending = next((end for end in self.clitics if token[1:].endswith(end)), None)
            return (token.removesuffix(ending), self.clitics[ending]) if ending else None
        is_ambiguous = token.lower() in self.ambiguous
        if is_ambiguous and self._likeliest(expansion_features(tokens, index)) != Boundary.WORD:
            return None
        return (words[0].capitalize() if token[0].isupper() else words[0], *words[1:])


def words_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(word for token in tokens for word in token.words)


def boundary_features(chunk: str, offset: int, following: str) -> list[str]:
    """List the features of an offset in a chunk. `following` is the next chunk, or ""."""
    before = with_plain_marks(chunk[max(0, offset - _CONTEXT) : offset])
    after = with_plain_marks(chunk[offset : offset + _CONTEXT])
    left, right = before.lower(), after.lower()
    left_runs, right_runs = _RUN.findall(left), _RUN.findall(right)
    left_shape, right_shape = shape(before), shape(after)
    pair = f"{left_shape[-1]} {right_shape[0]}"
    next_shape = shape(following[:1])
    features = {
        "bias": "",
        "categories": f"{unicodedata.category(left[-1])} {unicodedata.category(right[0])}",
        "pair": pair,
        "same": f"{left[-1] == right[0]}",
        "address": f"{bool(_ADDRESS.search(chunk[: offset + 1]))} {right_shape[:3]}",
        "in address": f"{bool(_ADDRESS.search(chunk))} {pair} {any(map(str.isalnum, right))}",
        "shapes 2 1": f"{left_shape[-2:]} {right_shape[:1]}",
        "shapes 1 2": f"{left_shape[-1:]} {right_shape[:2]}",
        "shapes 2 2": f"{left_shape[-2:]} {right_shape[:2]}",
        "shapes 4 2": f"{left_shape[-4:]} {right_shape[:2]}",
        "shapes 2 4": f"{left_shape[-2:]} {right_shape[:4]}",
        "shapes": f"{left_shape} {right_shape}",
        "lengths": f"{pair} {min(len(left_runs[-1]), 5)} {min(len(right_runs[0]), 5)}",
        "both lengths": f"{_lengths(left_runs[-3:])} {_lengths(right_runs[:3])}",
        "next shape": f"{pair} {right_shape[:2]} {next_shape}",
        "left run": f"{left_runs[-1]} {right_shape[0]}",
        "right run": f"{left_shape[-1]} {right_runs[0]}",
        "left runs": f"{''.join(left_runs[-2:])} {right_shape[0]}",
        "right runs": f"{left_shape[-1]} {''.join(right_runs[:2])}",
        "runs 1 2": f"{left_runs[-1]} {''.join(right_runs[:2])}",
        "runs 2 1": f"{''.join(left_runs[-2:])} {right_runs[0]}",
        "last letter": f"{left[-1]} {right_shape[:2]} {shape(before[:1])}",
        "whole": f"{left} {right}",
    }
    if left[-1].isalpha() and right[0].isalpha():
        features["next word"] = f"{left} {right} {following.lower()}"
    if is_unspaced_letter(left[-1]) or is_unspaced_letter(right[0]):
        for back, on in ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)):
            features[f"letters {back} {on}"] = f"{left[-back:] if back else ''} {right[:on]}"
    return [f"{name}:{value}" for name, value in features.items()]


def expansion_features(tokens: Sequence[str], index: int) -> list[str]:
    """List the features that tell whether an ambiguous token stands for several words here."""
    earlier, before, token, after = (
        tokens[at].lower() if 0 <= at < len(tokens) else "" for at in range(index - 2, index + 2)
    )
    features = {
        "bias": "",
        "written": tokens[index],
        "before": before,
        "earlier": earlier,
        "after": after,
        **{f"ending {length}": before[-length:] for length in (1, 2, 3, 4)},
    }
    return [f"{token} {name}:{value}" for name, value in features.items()]


def _lengths(runs: list[str]) -> str:
    """Describe each run by its kind and length, as in 9:3 - 9:4 for a telephone number."""
    return " ".join(f"{_kind(run[0])}:{min(len(run), 5)}" if run.isalnum() else run for run in runs)


def _may_part(left: str, right: str) -> bool:
    """Tell whether a token may end between two characters: not inside a word, number or emoji."""
    is_attached = unicodedata.category(right) in ("Mn", "Mc", "Me") or right in _JOINERS
    is_skin_tone = "\U0001f3fb" <= right <= "\U0001f3ff"
    if is_attached or is_skin_tone or left in _JOINERS:
        return False
    if is_unspaced_letter(left) or is_unspaced_letter(right):
        return True
    is_letter = left.isalpha() or unicodedata.category(left).startswith("M")
    return not (is_letter and right.isalpha()) and not (left.isdigit() and right.isdigit())


@lru_cache(maxsize=50_000)
def shape(text: str) -> str:
    """Write each run of capitals as A, of other letters as a, and of digits as 9."""
    return "".join(kind for kind, _ in groupby(map(_kind, text)))


def _kind(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character
