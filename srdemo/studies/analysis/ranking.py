"""Systems' scores, the tests between them and their clusters, for any rating method."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate

import pandas as pd
from scipy import stats

from srdemo.studies.figures import Interval
from srdemo.studies.ratings import LEVEL
from srdemo.studies.study import Screening


@dataclass(frozen=True)
class SystemScore:
    """One system's means, over `n` ratings, with 95% intervals.

    From pairwise comparisons, `raw` is its win rate, and `strength` its Bradley-Terry score. From
    error spans, `major` and `minor` count the errors marked in those ratings.
    """

    system: str
    raw: float
    n: int
    segments: int
    z: float | None = None
    cluster: int | None = None
    raw_interval: Interval | None = None
    z_interval: Interval | None = None
    strength: float | None = None
    strength_interval: Interval | None = None
    major: int | None = None
    minor: int | None = None

    @property
    def ranked_by(self) -> tuple[float | None, Interval | None]:
        """Return the figure that orders the systems, with its interval."""
        if self.strength is None:
            return self.z, self.z_interval
        return self.strength, self.strength_interval


@dataclass(frozen=True)
class Comparison:
    """The one-sided tests of whether `system` scores above `other`.

    `identical` is the share of their common segments on which the two gave the same output.
    `difference` is in raw points. If only differing sentences were sampled, `whole_set` is the
    difference over all sentences.
    """

    system: str
    other: str
    p: float
    paired_p: float | None
    identical: float | None
    difference: float | None = None
    difference_interval: Interval | None = None
    whole_set: float | None = None
    whole_set_interval: Interval | None = None


def paired_p(differences: pd.Series) -> float:
    """Return the p-value of Wilcoxon's signed-rank test that the differences lie above zero."""
    rounded = differences.round(12)
    return float(stats.wilcoxon(rounded, alternative="greater").pvalue) if rounded.any() else 1.0


def interval_of(values: pd.Series, bounds: Interval = (-math.inf, math.inf)) -> Interval:
    """Return the 95% t interval of the values' mean, cut off at `bounds`."""
    mean = float(values.mean())
    margin = float(stats.t.ppf(1 - LEVEL / 2, len(values) - 1) * stats.sem(values.to_numpy(float)))
    return max(bounds[0], mean - margin), min(bounds[1], mean + margin)


def with_clusters(
    systems: list[SystemScore], comparisons: list[Comparison], paired: bool
) -> list[SystemScore]:
    """Number the systems' clusters. A cluster ends at a system that beats every lower one."""
    p_values = {(c.system, c.other): c.paired_p if paired else c.p for c in comparisons}
    wins = {pair for pair, p in p_values.items() if p is not None and p < LEVEL}
    clustered, cluster = [], 1
    for place, each in enumerate(systems):
        clustered.append(replace(each, cluster=cluster))
        cluster += all((each.system, lower.system) in wins for lower in systems[place + 1 :])
    return clustered


def with_holm(comparisons: list[Comparison]) -> list[Comparison]:
    """Correct each test's p-values by Holm's method, over both directions of every pair.

    The ratings decide which system of a pair stands higher, so both directions count as tested.
    """
    unpaired = holm([each.p for each in comparisons])
    paired = iter(holm([each.paired_p for each in comparisons if each.paired_p is not None]))
    return [
        replace(each, p=p, paired_p=None if each.paired_p is None else next(paired))
        for each, p in zip(comparisons, unpaired, strict=True)
    ]


def holm(p_values: list[float]) -> list[float]:
    """Return the p-values as Holm's step-down method adjusts them, in their given order."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    scaled = (min(1.0, (len(order) - rank) * p_values[index]) for rank, index in enumerate(order))
    by_index = dict(zip(order, accumulate(scaled, max), strict=True))
    return [by_index[index] for index in range(len(order))]


def over_the_whole_set(comparison: Comparison, screening: Screening) -> Comparison:
    """Scale a difference on differing sentences to all sentences, on the rest of which it is zero.

    That does not hold for a system that the screening did not compare, such as the human text.
    """
    is_screened = {comparison.system, comparison.other} <= set(screening.compared)
    if not is_screened or comparison.difference is None or not comparison.difference_interval:
        return comparison
    low, high = (end * screening.share for end in comparison.difference_interval)
    whole_set = comparison.difference * screening.share
    return replace(comparison, whole_set=whole_set, whole_set_interval=(low, high))
