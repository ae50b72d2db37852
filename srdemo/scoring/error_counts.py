"""The kinds of error that Farahnak et al. describe, counted from the two sentences alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache

from lemminflect import getAllLemmas
from rapidfuzz.distance import LCSseq

# What the inflection tables lack: clitics, and the forms of articles and pronouns.
_FORMS_OF = {
    "a": "an",
    "be": "'m 're 's",
    "can": "ca",
    "have": "'d 's 've",
    "not": "n't nt",
    "will": "'ll wo",
    "would": "'d",
    "i": "me my",
    "you": "your",
    "he": "him his",
    "she": "her",
    "it": "its",
    "we": "us our",
    "they": "them their",
    "this": "these",
    "that": "those",
}


@dataclass(frozen=True)
class ErrorCounts:
    """Each is a number of words."""

    dropped: int = 0
    added: int = 0
    wrongly_inflected: int = 0
    out_of_order: int = 0

    def __add__(self, other: "ErrorCounts") -> "ErrorCounts":
        return ErrorCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def count_errors(outputs: Sequence[str], references: Sequence[str]) -> ErrorCounts:
    return sum(map(errors_in, outputs, references), ErrorCounts())


def errors_in(output: str, reference: str) -> ErrorCounts:
    said, wanted = output.lower().split(), reference.lower().split()
    missing, surplus = Counter(wanted) - Counter(said), Counter(said) - Counter(wanted)
    # A wrong form and its right one get one key, so that it is not also counted as out of order.
    same_as: dict[str, str] = {}
    inflected = 0
    for word in surplus.elements():
        right = next((w for w in +missing if _lemmas(w) & _lemmas(word)), None)
        if right is not None:
            missing[right] -= 1
            inflected += 1
            same_as[word] = right
    dropped = missing.total()
    keys = [[same_as.get(word, word) for word in side] for side in (said, wanted)]
    in_order = LCSseq.similarity(*keys)
    return ErrorCounts(
        dropped=dropped,
        added=surplus.total() - inflected,
        wrongly_inflected=inflected,
        out_of_order=max(0, len(wanted) - dropped - in_order),
    )


@lru_cache(maxsize=50_000)
def _lemmas(word: str) -> frozenset[str]:
    word = word.replace("’", "'")
    listed = (lemma for lemmas in getAllLemmas(word).values() for lemma in lemmas)
    closed = (lemma for lemma, forms in _FORMS_OF.items() if word in forms.split())
    lemmas = {*listed, *closed}
    # A name or a rare noun is in no table, but its plural is regular.
    if not lemmas and len(word) > 3:
        lemmas.add(word.removesuffix("s"))
    return frozenset({word, *lemmas})
