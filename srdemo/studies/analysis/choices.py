"""Analyzing choices between two outputs: the raters' test, and a Bradley-Terry ranking."""

from itertools import permutations

import choix
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from srdemo.studies.analysis.agreement import alpha_between_raters, alpha_within_raters
from srdemo.studies.analysis.ranking import Comparison, SystemScore, interval_of, paired_p
from srdemo.studies.analysis.raters import RaterCheck, checks_from
from srdemo.studies.analysis.results import Ranking
from srdemo.studies.figures import Interval
from srdemo.studies.ratings import FEWEST_SEGMENTS, LOSS, RESAMPLES, TIE, WIN

# One tie between every two systems, so that a system that never loses has a finite strength.
_PRIOR_WINS = 0.5
_TOLERANCE = 1e-5

_Array = NDArray[np.float64]


def check_raters(choices: pd.DataFrame) -> list[RaterCheck]:
    """Test that each rater prefers originals to damaged copies more often than not.

    A tie counts as a miss.
    """
    damaged = choices[choices["item_type"] == "BAD_REF"]
    caught = (damaged["score"] == LOSS).groupby(damaged["rater"])
    first, again = (
        in_one_order(choices[choices["item_type"] == kind])
        .groupby(["rater", "segment", "system", "other_system"])["score"]
        .mean()
        for kind in ("SYSTEM", "REPEAT")
    )
    table = pd.DataFrame(
        {
            "pairs": caught.size(),
            "drop": 100 * caught.mean(),
            "p": pd.Series(
                stats.binom.sf(caught.sum() - 1, caught.size(), 0.5), caught.size().index
            ),
            "repeat_gap": (first - again).abs().groupby("rater").mean(),
        }
    )
    return checks_from(choices, table)


def rank(choices: pd.DataFrame) -> Ranking:
    """Rank the systems by strength. With too few segments there are no tests and no intervals."""
    matches = matches_in(choices)
    systems = _system_scores(choices, matches)
    is_enough = all(each.segments >= FEWEST_SEGMENTS for each in systems)
    pairs = permutations([each.system for each in systems], 2) if is_enough else ()
    notices = []
    if extreme := [each.system for each in systems if each.raw in (LOSS, WIN)]:
        notices.append(
            f"Always won or always lost: {', '.join(extreme)}. The strengths then depend on one "
            "added tie, and their intervals are too narrow. Go by the wins."
        )
    ordered = in_one_order(choices)
    ordered = ordered.assign(z=ordered["score"])  # Choices are not standardized.
    return Ranking(
        systems=systems,
        comparisons=[compare(matches, system, other) for system, other in pairs],
        alpha=alpha_between_raters(ordered, mirror=TIE),
        repeat_alpha=alpha_within_raters(ordered, mirror=TIE),
        notices=notices,
    )


def in_one_order(choices: pd.DataFrame) -> pd.DataFrame:
    """Turn each pair of systems the same way round, whichever way the file has it."""
    is_reversed = choices["system"] > choices["other_system"]
    return pd.concat([choices[~is_reversed], _turned(choices[is_reversed])])


def matches_in(choices: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each choice and two systems, from both sides: `system` against `other`.

    Systems with the same output tie without being asked. The `weight`s make every sentence count
    the same for two systems, however often it was rated. A choice's mean weight is 1.
    """
    columns = ["rater", "segment", "systems", "other_systems", "score"]
    sides = pd.concat([choices[columns], _turned(choices[columns])]).assign(is_asked=True)
    ties = sides.assign(other_systems=sides["systems"], score=TIE, is_asked=False)
    matches = (
        pd.concat([sides, ties])
        .rename(columns={"systems": "system", "other_systems": "other"})
        .explode("system")
        .explode("other", ignore_index=True)
    )
    matches = matches[matches["system"] != matches["other"]]
    shares = 1 / matches.groupby(["segment", "system", "other"])["score"].transform("size")
    return matches.assign(weight=shares / shares[matches["is_asked"]].mean())


def compare(matches: pd.DataFrame, system: str, other: str) -> Comparison:
    """Test whether `system` beats `other`, on each sentence's wins less its losses."""
    theirs = matches[(matches["system"] == system) & (matches["other"] == other)]
    by_segment = theirs.groupby("segment").agg({"score": "mean", "is_asked": "any"})
    if by_segment.empty:
        return Comparison(system, other, 1.0, None, None)
    net_wins = 2 * (by_segment["score"] - TIE)
    p = paired_p(net_wins)
    return Comparison(
        system=system,
        other=other,
        p=p,
        paired_p=p,
        identical=float(1 - by_segment["is_asked"].mean()),
        difference=float(net_wins.mean()),
        difference_interval=interval_of(net_wins, (-WIN, WIN)) if len(net_wins) > 1 else None,
    )


def _turned(choices: pd.DataFrame) -> pd.DataFrame:
    names = {"system": "other_system", "systems": "other_systems"}
    turned = choices.rename(columns=names | {other: name for name, other in names.items()})
    return turned.assign(score=WIN - choices["score"])


def _system_scores(choices: pd.DataFrame, matches: pd.DataFrame) -> list[SystemScore]:
    names = sorted(matches["system"].unique())
    segments = matches.groupby("system")["segment"].nunique()
    is_enough = segments.min() >= FEWEST_SEGMENTS
    (strengths, rates), *resampled = _fits(matches, names, RESAMPLES if is_enough else 0)
    low, high = np.nanpercentile(resampled, [2.5, 97.5], axis=0) if is_enough else (None, None)

    def interval(figure: int, place: int) -> Interval | None:
        if low is None or high is None:
            return None
        return float(low[figure, place]), float(high[figure, place])

    counts = pd.concat([choices["systems"], choices["other_systems"]]).explode().value_counts()
    return [
        SystemScore(
            system=name,
            raw=float(rates[place]),
            n=int(counts[name]),
            segments=int(segments[name]),
            raw_interval=interval(1, place),
            strength=float(strengths[place]),
            strength_interval=interval(0, place),
        )
        for place, name in sorted(enumerate(names), key=lambda each: -strengths[each[0]])
    ]


def _fits(matches: pd.DataFrame, names: list[str], resamples: int) -> list[tuple[_Array, _Array]]:
    """Return strengths and win rates, first of the matches as they are and then of each resample.

    A resample draws raters and sentences, each with replacement (Owen's pigeonhole bootstrap).
    """
    size, generator = len(names), np.random.default_rng(0)
    winner, loser = (pd.Index(names).get_indexer(pd.Index(matches[c])) for c in ("system", "other"))
    cells = winner * size + loser
    won = (matches["weight"] * matches["score"] / WIN).to_numpy(float)
    # The units are sorted, so that the order of a file's rows makes no difference.
    units = [pd.factorize(matches[column], sort=True)[0] for column in ("rater", "segment")]

    def times_drawn(unit: NDArray[np.intp]) -> NDArray[np.intp]:
        count = unit.max() + 1
        return np.bincount(generator.integers(count, size=count), minlength=count)[unit]

    def fit(weights: _Array) -> tuple[_Array, _Array]:
        wins = np.bincount(cells, weights, size * size).reshape(size, size)
        played = (wins + wins.T).sum(axis=1)
        # Rounding takes off the error of adding up weights, so that 100% is exactly that.
        rates = (WIN * wins.sum(axis=1) / np.where(played > 0, played, np.nan)).round(10)
        smoothed = wins + _PRIOR_WINS * (1 - np.eye(size))
        return choix.ilsr_pairwise_dense(smoothed, max_iter=1000, tol=_TOLERANCE), rates

    draws = (won * times_drawn(units[0]) * times_drawn(units[1]) for _ in range(resamples))
    return [fit(won), *map(fit, draws)]
