"""The shared task's metrics. Both sides are lowercased and split on white space."""

from collections.abc import Sequence
from dataclasses import dataclass

import nltk

from srdemo.errors import InputError
from srdemo.scoring.statistics import ORDERS, Statistics, sufficient_statistics
from srdemo.version import __version__


@dataclass(frozen=True, kw_only=True)
class Scores:
    """A system's scores. BLEU and DIST run from 0 to 100. `bertscore` is None unless asked for."""

    bleu: float
    nist: float
    dist: float
    bertscore: float | None = None
    sentences: int
    signature: str


def score(outputs: Sequence[str], references: Sequence[str]) -> Scores:
    """Score tokenized sentences against their references. A missing output is an empty string."""
    return scores_from(checked_statistics(outputs, references))


def checked_statistics(outputs: Sequence[str], references: Sequence[str]) -> dict[str, Statistics]:
    if isinstance(outputs, str) or isinstance(references, str):
        raise InputError("Give the outputs and the references as lists of sentences.")
    if len(outputs) != len(references):
        raise InputError(
            f"The output has {len(outputs):,} sentences, but the reference has {len(references):,}."
        )
    if not any(map(str.split, references)):
        raise InputError("There are no reference sentences to score against.")
    return sufficient_statistics(outputs, references)


def scores_from(statistics: dict[str, Statistics]) -> Scores:
    return Scores(
        **{name: each.value for name, each in statistics.items()},
        sentences=len(statistics["bleu"].counts),
        signature=f"case:lower|tok:whitespace|smooth:method2|nist:{ORDERS}|dist:corpus"
        f"|nltk:{nltk.__version__}|version:{__version__}",
    )


def sentence_scores(outputs: Sequence[str], references: Sequence[str]) -> dict[str, list[float]]:
    """Each sentence scored alone, but for NIST's weights."""
    return {
        name: [float(each.metric(row)) for row in each.counts]
        for name, each in sufficient_statistics(outputs, references).items()
    }
