"""The shared task's metrics. Both sides are lowercased and split on white space."""

from collections.abc import Sequence
from dataclasses import dataclass

import nltk
from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu
from nltk.translate.nist_score import corpus_nist
from rapidfuzz.distance import Levenshtein

from srdemo.errors import InputError
from srdemo.version import __version__

_NIST_ORDER = 4


@dataclass(frozen=True, kw_only=True)
class Scores:
    """BLEU and DIST run from 0 to 100. `bertscore` is None unless it was asked for."""

    bleu: float
    nist: float
    dist: float
    bertscore: float | None = None
    sentences: int
    signature: str


def score(outputs: Sequence[str], references: Sequence[str]) -> Scores:
    """Score tokenized sentences against their references. A missing output is an empty string."""
    if isinstance(outputs, str) or isinstance(references, str):
        raise InputError("Give the outputs and the references as lists of sentences.")
    if len(outputs) != len(references):
        raise InputError(
            f"The output has {len(outputs):,} sentences, but the reference has {len(references):,}."
        )
    said = [sentence.lower().split() for sentence in outputs]
    wanted = [sentence.lower().split() for sentence in references]
    if not any(wanted):
        raise InputError("There are no reference sentences to score against.")
    return Scores(
        bleu=_bleu(said, wanted),
        nist=_nist(said, wanted),
        dist=_dist(said, wanted),
        sentences=len(said),
        signature=f"case:lower|tok:whitespace|smooth:method2|nist:{_NIST_ORDER}|dist:corpus"
        f"|nltk:{nltk.__version__}|version:{__version__}",
    )


def _bleu(said: list[list[str]], wanted: list[list[str]]) -> float:
    smoothing = SmoothingFunction().method2
    return 100.0 * float(
        corpus_bleu([[words] for words in wanted], said, smoothing_function=smoothing)
    )


def _nist(said: list[list[str]], wanted: list[list[str]]) -> float:
    # nltk divides by zero on an order that no output is long enough for; it would add nothing.
    order = min(_NIST_ORDER, max(map(len, said)))
    return float(corpus_nist([[words] for words in wanted], said, n=order)) if order else 0.0


def _dist(said: list[list[str]], wanted: list[list[str]]) -> float:
    pairs = [(" ".join(a), " ".join(b)) for a, b in zip(said, wanted, strict=True)]
    edits = sum(Levenshtein.distance(a, b) for a, b in pairs)
    return 100.0 * (1 - edits / sum(max(len(a), len(b)) for a, b in pairs))
