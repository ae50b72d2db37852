"""Analyzing an experiment: the check on fillers, each condition's mean, and the effects."""

import json
import re
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from srdemo.counts import count_of
from srdemo.studies.analysis.crossed import CrossedRatings, Floats
from srdemo.studies.analysis.ranking import SystemScore, holm
from srdemo.studies.analysis.raters import RaterCheck, checks_from
from srdemo.studies.figures import Interval
from srdemo.studies.ratings import FEWEST_FILLERS, LEAST_AS_EXPECTED, SCALE_ENDS

FEWEST_FOR_INTERVALS = 4
"""The fewest raters, and the fewest items, that intervals are given for."""

Factors = dict[str, dict[str, str]]
"""For each factor, the level that each condition has."""


@dataclass(frozen=True)
class Effect:
    """A difference between two conditions, a factor's main effect, or two factors' interaction.

    `between` has the two conditions or levels, of which the second is taken from the first, or
    else the two factors.
    """

    kind: str
    name: str
    between: tuple[str, str]
    estimate: float
    interval: Interval
    p: float

    @property
    def is_clear(self) -> bool:
        return self.interval[0] > 0 or self.interval[1] < 0


@dataclass(frozen=True)
class ExperimentReport:
    """An experiment's effects, the ends of its scale, and how many kept raters each list had.

    `unfinished` counts the kept raters with fewer ratings than the most, and `items_left_out` the
    items that lack a condition.
    """

    scale: Interval
    effects: list[Effect]
    factors: Factors
    raters_by_list: dict[str, int]
    unfinished: int = 0
    items_left_out: int = 0


def scale_of(ratings: pd.DataFrame) -> Interval:
    return SCALE_ENDS[ratings["scale"].iloc[0]]


def check_raters(ratings: pd.DataFrame) -> list[RaterCheck]:
    """Test that each rater puts fillers on their expected half of the scale. The middle is half."""
    fillers = ratings[ratings["expected"] != ""]
    sides = np.sign(fillers["score"] - sum(scale_of(ratings)) / 2)
    is_right = (sides * fillers["expected"].map({"good": 1, "bad": -1}).astype(float) + 1) / 2
    by_rater, scores = is_right.groupby(fillers["rater"]), ratings.groupby("rater")["score"]
    varies = (scores.nunique() > 1) | (scores.size() == 1)
    figures = pd.DataFrame(
        {"varies": varies, "pairs": by_rater.size(), "drop": 100 * by_rater.mean()}
    )
    return [
        replace(each, passed=(each.drop or 0) >= 100 * LEAST_AS_EXPECTED)
        if each.varies and each.pairs >= FEWEST_FILLERS
        else each
        for each in checks_from(ratings, figures)
    ]


def summarize(
    ratings: pd.DataFrame, corrects: bool
) -> tuple[list[SystemScore], ExperimentReport, list[str]]:
    """Return the conditions' means, the effects and any notices, from ratings of items."""
    conditions, notices = sorted(ratings["system"].unique()), []
    by_list = {str(name): rows.nunique() for name, rows in ratings.groupby("batch")["rater"]}
    rated = ratings["rater"].value_counts()
    report = ExperimentReport(
        scale_of(ratings), [], factors_of(ratings), by_list, int((rated < rated.max()).sum())
    )
    whole = ratings[ratings.groupby("segment")["system"].transform("nunique") == len(conditions)]
    # With a list still unrated, no item has all of its conditions.
    if min(whole["rater"].nunique(), whole["segment"].nunique()) < FEWEST_FOR_INTERVALS:
        notice = (
            f"These are means only. Intervals take {FEWEST_FOR_INTERVALS} raters, and "
            f"{FEWEST_FOR_INTERVALS} items that were rated in every condition."
        )
        return _means(ratings), report, [notice]
    if partial := ratings["segment"].nunique() - whole["segment"].nunique():
        report = replace(report, items_left_out=partial)
        notices.append(f"Left out, until rated in every condition: {count_of(partial, 'item')}.")
    codes = [pd.factorize(whole[name], sort=True)[0] for name in ("rater", "segment", "system")]
    raw, z = (CrossedRatings(whole[name].to_numpy(float), *codes) for name in ("score", "z"))
    low, high = report.scale
    means = []
    for mean, alone in zip(_means(whole), np.eye(len(conditions)), strict=True):
        start, end = raw.estimate(alone).interval
        bounded = max(low, start), min(high, end)
        means.append(replace(mean, raw_interval=bounded, z_interval=z.estimate(alone).interval))
    effects = []
    for kind, name, between, contrast in _contrasts(conditions, report.factors):
        found = raw.estimate(contrast)
        effects.append(Effect(kind, name, between, found.value, found.interval, found.p))
    return means, replace(report, effects=_with_holm(effects) if corrects else effects), notices


def factors_of(ratings: pd.DataFrame) -> Factors:
    """Return the factors that the conditions cross: the file's columns, or parts of their names."""
    cells = ratings[["system", "factors"]].drop_duplicates()
    table = pd.DataFrame([json.loads(each or "{}") for each in cells["factors"]], cells["system"])
    by_condition = table.groupby(level=0)
    steady = [name for name in map(str, table) if by_condition[name].nunique().eq(1).all()]
    named: Factors = {name: dict(by_condition[name].first()) for name in steady}
    named = {name: levels for name, levels in named.items() if len({*levels.values()}) > 1}
    conditions = sorted(cells["system"].unique())
    for size in range(len(named), 1, -1):
        for names in combinations(named, size):
            if _is_crossed(chosen := {name: named[name] for name in names}):
                return chosen
    for separator in (r"\+", r"[-_ ./]+"):
        parts = [re.split(separator, name) for name in conditions]
        if len({*map(len, parts)}) == 1:
            varying = [levels for levels in zip(*parts, strict=True) if len({*levels}) > 1]
            found = {
                "/".join(sorted({*levels})): dict(zip(conditions, levels, strict=True))
                for levels in varying
            }
            if len(found) > 1 and _is_crossed(found):
                return found
    return {}


def _is_crossed(factors: Factors) -> bool:
    """Return True if each combination of the levels is exactly one condition."""
    conditions = next(iter(factors.values()))
    present = sorted(tuple(each[name] for each in factors.values()) for name in conditions)
    return present == sorted(product(*({*each.values()} for each in factors.values())))


def _contrasts(
    conditions: list[str], factors: Factors
) -> list[tuple[str, str, tuple[str, str], Floats]]:
    """List the interaction and main effects of factors with two levels, and every difference."""
    signs, names = {}, {}
    for factor, level_of in factors.items():
        if len(levels := sorted({*level_of.values()})) == 2:
            signs[factor] = np.array(
                [1.0 if level_of[c] == levels[1] else -1.0 for c in conditions]
            )
            names[factor] = levels
    contrasts = [
        (
            "interaction",
            f"{one} × {other}: ({' − '.join(names[one][::-1])}) in {names[other][1]}, less that "
            f"in {names[other][0]}",
            (one, other),
            4 * signs[one] * signs[other] / len(conditions),
        )
        for one, other in combinations(signs, 2)
    ]
    contrasts += [
        (
            "main effect",
            f"{factor}: {' − '.join(names[factor][::-1])}",
            (names[factor][1], names[factor][0]),
            2 * sign / len(conditions),
        )
        for factor, sign in signs.items()
    ]
    alone = dict(zip(conditions, np.eye(len(conditions)), strict=True))
    return contrasts + [
        ("difference", f"{one} − {other}", (one, other), alone[one] - alone[other])
        for one, other in combinations(conditions, 2)
    ]


def _means(ratings: pd.DataFrame) -> list[SystemScore]:
    cells = ratings.groupby(["system", "segment"])[["score", "z"]].mean().groupby("system")
    counts = ratings["system"].value_counts()
    return [
        SystemScore(
            str(name), rows["score"].mean(), int(counts[str(name)]), len(rows), rows["z"].mean()
        )
        for name, rows in cells
    ]


def _with_holm(effects: list[Effect]) -> list[Effect]:
    corrected = iter(holm([each.p for each in effects if each.kind == "difference"]))
    return [replace(e, p=next(corrected)) if e.kind == "difference" else e for e in effects]
