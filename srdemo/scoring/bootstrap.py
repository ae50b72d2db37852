"""Intervals for scores, and a paired test between two systems, by resampling sentences.

nltk would take hours to score every resample. So each sentence is reduced to the counts that a
metric sums, and the metric is worked out from the sums. The tests hold the two ways equal.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from nltk.translate.bleu_score import brevity_penalty
from nltk.translate.nist_score import nist_length_penalty
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

RESAMPLES = 1000
# With fewer, the intervals are far too narrow, and the test finds differences that are not there.
FEWEST_SENTENCES = 20
_SEED = 0
_ORDERS = 4

_Array = NDArray[np.float64]
_Grams = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class Resampled:
    """One metric of one system. Systems scored on the same references share their resamples."""

    value: float
    samples: _Array

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% percentile interval."""
        low, high = np.percentile(self.samples, [2.5, 97.5])
        return float(low), float(high)

    def p_value(self, other: "Resampled") -> float:
        """Two-sided, for the hypothesis that the two systems score the same."""
        differences = self.samples - other.samples
        under_null = np.abs(differences - differences.mean())
        as_large = np.count_nonzero(under_null >= abs(self.value - other.value) - 1e-12)
        return (int(as_large) + 1) / (len(differences) + 1)


def resample(
    outputs: Sequence[str], references: Sequence[str], bertscores: Sequence[float] | None = None
) -> dict[str, Resampled]:
    """By the names of the fields of `Scores`. NIST's weights stay those of the whole reference."""
    metrics = _counted(outputs, references)
    if bertscores is not None:
        metrics["bertscore"] = ([[f1, 1] for f1 in bertscores], lambda s: s[0] / s[1])
    resampled = {}
    for name, (rows, metric) in metrics.items():
        counts = np.array(rows, dtype=np.float64)
        samples = np.array([metric(times @ counts) for times in _times_drawn(len(counts))])
        resampled[name] = Resampled(float(metric(counts.sum(axis=0))), samples)
    return resampled


def sentence_scores(outputs: Sequence[str], references: Sequence[str]) -> dict[str, list[float]]:
    """Each sentence scored alone, but for NIST's weights."""
    return {
        name: [float(metric(np.array(row, dtype=np.float64))) for row in rows]
        for name, (rows, metric) in _counted(outputs, references).items()
    }


def _counted(
    outputs: Sequence[str], references: Sequence[str]
) -> dict[str, tuple[list[list[float]], Callable[[_Array], float]]]:
    """For each metric, the sentences' counts, and how it is worked out from their sum."""
    said, wanted = ([text.lower().split() for text in side] for side in (outputs, references))
    wanted_grams = list(map(_grams, wanted))
    shared = [_grams(words) & grams for words, grams in zip(said, wanted_grams, strict=True)]
    information = _information(wanted_grams, sum(map(len, wanted)))
    return {
        "bleu": (list(_gram_counts(said, wanted, shared, lambda _: 1.0, 1)), _bleu),
        "nist": (list(_gram_counts(said, wanted, shared, information, 0)), _nist),
        "dist": (list(_edit_counts(said, wanted)), lambda s: 100 * (1 - s[0] / max(s[1], 1))),
    }


def _times_drawn(sentences: int) -> Iterator[NDArray[np.intp]]:
    generator = np.random.default_rng(_SEED)
    for _ in range(RESAMPLES):
        yield np.bincount(generator.integers(sentences, size=sentences), minlength=sentences)


def _grams(words: list[str]) -> _Grams:
    shifted = [words[start:] for start in range(_ORDERS)]
    orders = (zip(*shifted[:order], strict=False) for order in range(1, _ORDERS + 1))
    return Counter(chain.from_iterable(orders))


def _information(wanted: list[_Grams], words: int) -> Callable[[tuple[str, ...]], float]:
    seen: _Grams = Counter(chain.from_iterable(grams.elements() for grams in wanted))
    seen[()] = words
    return lambda gram: math.log2(seen[gram[:-1]] / seen[gram])


def _gram_counts(
    said: list[list[str]],
    wanted: list[list[str]],
    shared: list[_Grams],
    weight: Callable[[tuple[str, ...]], float],
    fewest: int,
) -> Iterator[list[float]]:
    """A row is both lengths, then each order's weighted matches, then each order's n-grams."""
    for output, reference, grams in zip(said, wanted, shared, strict=True):
        matches = [0.0] * _ORDERS
        for gram, count in grams.items():
            matches[len(gram) - 1] += weight(gram) * count
        totals = [max(fewest, len(output) - shorter) for shorter in range(_ORDERS)]
        yield [len(output), len(reference), *matches, *totals]


def _edit_counts(said: list[list[str]], wanted: list[list[str]]) -> Iterator[list[float]]:
    for output, reference in zip(map(" ".join, said), map(" ".join, wanted), strict=True):
        yield [Levenshtein.distance(output, reference), max(len(output), len(reference))]


def _bleu(sums: _Array) -> float:
    matches, totals = sums[2:].reshape(2, _ORDERS)
    if not matches[0]:
        return 0.0
    smoothing = np.arange(_ORDERS) > 0
    precision = np.exp(np.log((matches + smoothing) / (totals + smoothing)).mean())
    return float(100 * precision * brevity_penalty(sums[1], sums[0]))


def _nist(sums: _Array) -> float:
    matches, totals = sums[2:].reshape(2, _ORDERS)
    penalty = nist_length_penalty(max(sums[1], 1), sums[0])
    return float((matches / np.maximum(totals, 1)).sum() * penalty)
