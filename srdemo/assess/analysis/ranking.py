"""Systems' mean scores, the tests between them, and their clusters."""

import math
from dataclasses import dataclass
from itertools import permutations

import pandas as pd
from scipy import stats

from srdemo.assess.analysis.raters import LEVEL
from srdemo.assess.ratings import FEWEST_SEGMENTS
from srdemo.assess.study import JOINER

Interval = tuple[float, float]


@dataclass(frozen=True)
class SystemScore:
    """One system's means, over `n` ratings. Intervals are at 95%, over segments."""

    system: str
    raw: float
    n: int
    segments: int
    z: float | None = None
    cluster: int | None = None
    raw_interval: Interval | None = None
    z_interval: Interval | None = None


@dataclass(frozen=True)
class Comparison:
    """One-sided, for `system` scoring above `other`. `identical` is a share of shared segments."""

    system: str
    other: str
    p: float
    paired_p: float | None
    identical: float | None


def segment_means(ratings: pd.DataFrame) -> pd.DataFrame:
    """Means by system and segment. `rated_as` is the name that identical outputs share."""
    means = ratings.groupby(["system", "segment"], as_index=False).agg(
        score=("score", "sum"), z=("z", "sum"), n=("score", "size")
    )
    names = {name: [n.strip() for n in name.split(JOINER)] for name in means["system"].unique()}
    credited = means.assign(rated_as=means["system"], system=means["system"].map(names))
    sums = (
        credited.explode("system")
        .groupby(["system", "segment"])
        .agg({"score": "sum", "z": "sum", "n": "sum", "rated_as": "first"})
    )
    return sums.assign(score=sums["score"] / sums["n"], z=sums["z"] / sums["n"])


def rank(means: pd.DataFrame) -> tuple[list[SystemScore], list[Comparison]]:
    """Best first. With too few segments for any system, there are no tests and no clusters."""
    by_system = {str(name): rows.droplevel("system") for name, rows in means.groupby("system")}
    order = sorted(by_system, key=lambda name: -by_system[name]["z"].mean())
    is_enough = all(len(rows) >= FEWEST_SEGMENTS for rows in by_system.values())
    pairs = permutations(order, 2) if is_enough else ()
    comparisons = [_compare(a, b, by_system[a], by_system[b]) for a, b in pairs]
    wins = {(each.system, each.other) for each in comparisons if each.p < LEVEL}
    scores, cluster = [], 1
    for place, name in enumerate(order):
        rows = by_system[name]
        scores.append(
            SystemScore(
                system=name,
                raw=float(rows["score"].mean()),
                z=float(rows["z"].mean()),
                n=int(rows["n"].sum()),
                cluster=cluster if is_enough else None,
                segments=len(rows),
                raw_interval=_interval(rows["score"], (0.0, 100.0)) if is_enough else None,
                z_interval=_interval(rows["z"]) if is_enough else None,
            )
        )
        cluster += all((name, lower) in wins for lower in order[place + 1 :])
    return scores, comparisons


def _compare(system: str, other: str, ours: pd.DataFrame, theirs: pd.DataFrame) -> Comparison:
    test = stats.mannwhitneyu(ours["z"], theirs["z"], alternative="greater", method="asymptotic")
    shared = ours.join(theirs.add_suffix("_theirs"), how="inner")
    paired_p = identical = None
    if len(shared):
        identical = float((shared["rated_as"] == shared["rated_as_theirs"]).mean())
        differences = (shared["z"] - shared["z_theirs"]).round(12)
        paired_p = 1.0
        if differences.any():
            paired_p = float(stats.wilcoxon(differences, alternative="greater").pvalue)
    # scipy has no p-value when every score is the same.
    p = 1.0 if math.isnan(test.pvalue) else float(test.pvalue)
    return Comparison(system, other, p, paired_p, identical)


def _interval(values: pd.Series, bounds: Interval = (-math.inf, math.inf)) -> Interval:
    mean = float(values.mean())
    margin = float(stats.t.ppf(1 - LEVEL / 2, len(values) - 1) * stats.sem(values))
    return max(bounds[0], mean - margin), min(bounds[1], mean + margin)
