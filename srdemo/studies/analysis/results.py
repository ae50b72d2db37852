"""One criterion's results, and the steps towards them that all rating methods share."""

from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import pandas as pd

from srdemo.counts import count_of
from srdemo.studies.analysis.agreement import Alpha, MetricAgreement
from srdemo.studies.analysis.conditions import Effect, ExperimentReport
from srdemo.studies.analysis.errors import ErrorReport, KindCount
from srdemo.studies.analysis.joined_names import notices_about_names
from srdemo.studies.analysis.ranking import (
    Comparison,
    SystemScore,
    over_the_whole_set,
    with_clusters,
    with_holm,
)
from srdemo.studies.analysis.raters import RaterCheck, finite, with_z_scores
from srdemo.studies.ratings import FEWEST_SEGMENTS, OUTPUT_TYPES
from srdemo.studies.study import DEFAULT_METHOD, Screening


@dataclass(frozen=True)
class Options:
    """An analyst's choices: whom to keep, which test makes the clusters, and Holm's correction."""

    keep_failed: bool = False
    paired: bool = False
    holm: bool = False


USUAL_OPTIONS = Options()


@dataclass(frozen=True)
class Ranking:
    """What a method makes of the ratings of outputs. `systems` are best first, with no clusters."""

    systems: list[SystemScore]
    comparisons: list[Comparison]
    alpha: Alpha | None = None
    repeat_alpha: Alpha | None = None
    metrics: list[MetricAgreement] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: ErrorReport | None = None


class _Method(Protocol):
    """What the shared steps need of a rating method."""

    name: str
    terms: Any

    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]: ...

    def rank(self, outputs: pd.DataFrame) -> Ranking: ...


@dataclass(frozen=True)
class Analysis:
    """One criterion's results. Its fields are the keys that `analyze --json` writes.

    `ratings` counts all rows, and `used` those in the means. `alpha` is the agreement between
    raters, and `repeat_alpha` that of raters with themselves.
    """

    systems: list[SystemScore]
    raters: list[RaterCheck]
    ratings: int
    used: int
    notices: list[str]
    comparisons: list[Comparison] = field(default_factory=list)
    alpha: Alpha | None = None
    repeat_alpha: Alpha | None = None
    metrics: list[MetricAgreement] = field(default_factory=list)
    median_seconds: float | None = None
    keeps_failed: bool = False
    options: Options = USUAL_OPTIONS
    method: str = DEFAULT_METHOD
    screening: Screening | None = None
    errors: ErrorReport | None = None
    experiment: ExperimentReport | None = None

    @property
    def simulated(self) -> int:
        """Count the simulated raters."""
        return sum(each.is_simulated for each in self.raters)

    @property
    def kept_raters(self) -> list[RaterCheck]:
        """List the raters whose ratings count."""
        return [r for r in self.raters if self.options.keep_failed or r.passed is not False]

    @property
    def downward_comparisons(self) -> list[Comparison]:
        """List the comparisons of each system with those below it."""
        order = [each.system for each in self.systems]
        return [c for c in self.comparisons if order.index(c.system) < order.index(c.other)]

    @property
    def is_ranked(self) -> bool:
        return bool(self.systems) and self.systems[0].cluster is not None

    @property
    def effects(self) -> list[Effect]:
        return self.experiment.effects if self.experiment else []

    @property
    def error_kinds(self) -> list[KindCount]:
        return self.errors.kinds if self.errors else []

    @property
    def has_intervals(self) -> bool:
        return bool(self.systems) and all(each.raw_interval for each in self.systems)

    @property
    def shown_systems(self) -> list[SystemScore]:
        """List the systems best first, or by name if unranked, lest the order pass for a rank."""
        return self.systems if self.is_ranked else sorted(self.systems, key=lambda s: s.system)


def kept_ratings(ratings: pd.DataFrame, analysis: Analysis) -> pd.DataFrame:
    """Return the ratings of the raters who are kept, with their z scores."""
    return with_z_scores(ratings[ratings["rater"].isin([r.rater for r in analysis.kept_raters])])


def with_raters_checked(
    method: _Method, ratings: pd.DataFrame, options: Options
) -> tuple[Analysis, pd.DataFrame]:
    """Test the raters. Return an analysis with no systems, and the kept ratings of outputs."""
    raters = method.check_raters(ratings)
    untested = f"under {method.terms.fewest_controls} {method.terms.controls}"
    notices = _about_raters(raters, options.keep_failed, untested)
    checked = Analysis(
        [],
        raters,
        len(ratings),
        0,
        notices,
        keeps_failed=options.keep_failed,
        options=options,
        method=method.name,
    )
    kept = kept_ratings(ratings, checked)
    if (outputs := kept[kept["item_type"].isin(OUTPUT_TYPES)]).empty:
        notices.append(f"No ratings of {method.terms.system}s are left to analyze.")
    elif kept["seconds"].count():
        checked = replace(checked, median_seconds=finite(kept["seconds"].median()))
    return checked, outputs


def analysis_of(
    method: _Method, ratings: pd.DataFrame, options: Options, screening: Screening | None
) -> Analysis:
    """Leave out the raters who failed, rank the systems by the method, and make their clusters."""
    checked, outputs = with_raters_checked(method, ratings, options)
    notices = checked.notices + _about_rows(ratings, checked.raters)
    if outputs.empty:
        return replace(checked, notices=notices)
    ranking = method.rank(outputs)
    systems, comparisons, notices = ranking.systems, ranking.comparisons, notices + ranking.notices
    if options.holm:
        comparisons = with_holm(comparisons)
    if screening:
        notices.append(str(screening))
        comparisons = [over_the_whole_set(each, screening) for each in comparisons]
    if all(each.segments >= FEWEST_SEGMENTS for each in systems):
        systems = with_clusters(systems, comparisons, options.paired)
    return replace(
        checked,
        systems=systems,
        used=len(outputs),
        notices=notices + _about_coverage(systems),
        comparisons=comparisons,
        alpha=ranking.alpha,
        repeat_alpha=ranking.repeat_alpha,
        metrics=ranking.metrics,
        screening=screening,
        errors=ranking.errors,
    )


def counts_and_means(ratings: pd.DataFrame) -> Analysis:
    """Give only each system's count and raw mean, for the ratings made on Explore."""
    systems = [
        SystemScore(str(name), rows["score"].mean(), len(rows), rows["segment"].nunique())
        for name, rows in ratings.groupby("system")
    ]
    notice = "Ratings made on Explore are not blind, so these are counts and raw means only."
    return Analysis(sorted(systems, key=lambda s: -s.raw), [], len(ratings), len(ratings), [notice])


def _about_coverage(systems: list[SystemScore]) -> list[str]:
    fewest = min(systems, key=lambda system: system.segments)
    if fewest.segments < FEWEST_SEGMENTS:
        return [
            f"Too few ratings to rank: that takes {FEWEST_SEGMENTS} segments for every system, "
            f"and {fewest.system} has {fewest.segments}. These are means only."
        ]
    if (most := max(system.segments for system in systems)) > fewest.segments:
        return [
            f"The systems were rated on {fewest.segments:,} to {most:,} segments, so not all on "
            "the same ones. The paired test uses only those that two systems share."
        ]
    return []


def _about_raters(raters: list[RaterCheck], keep_failed: bool, too_few: str) -> list[str]:
    notices = []
    of_all = f"of {count_of(len(raters), 'rater')}"
    if simulated := sum(each.is_simulated for each in raters):
        notices.append(
            f"Simulated ratings: those of {simulated} {of_all} were made by a formula, not by "
            "people. They show what results look like, and say nothing of the systems."
        )
    if failed := sum(each.passed is False for each in raters):
        fate = "Kept as asked" if keep_failed else "Left out"
        notices.append(
            f"{fate}: {failed} {of_all}, for failing quality control or giving only one score."
        )
    if untested := sum(each.passed is None for each in raters):
        notices.append(f"Kept but untested: {untested} {of_all}, with {too_few}.")
    return notices


def _about_rows(ratings: pd.DataFrame, raters: list[RaterCheck]) -> list[str]:
    notices = []
    damaged = int((ratings["item_type"] == "BAD_REF").sum())
    if unpaired := damaged - sum(each.pairs for each in raters):
        notices.append(
            f"Damaged copies that test no one: {unpaired:,}. Their rater has not rated an original "
            "with the same system and segment."
        )
    is_bare = (ratings[["signature", "other_system"]] == "").all(axis=None)
    if is_bare and len(ratings) >= FEWEST_SEGMENTS and set(ratings["score"]) | {50} == {0, 50, 100}:
        notices.append(
            "Every score is 0, 50 or 100, and is read as a mark on a scale. If these are pairwise "
            "choices, the results are wrong: the file needs the log's column other_system."
        )
    return notices + notices_about_names(ratings)
