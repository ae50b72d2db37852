"""What difference between two systems a study can detect, and what a given one needs."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from scipy.special import stdtrit

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.studies.batches.dealing import OUTPUTS_IN_TEN
from srdemo.studies.methods.method import Spread
from srdemo.studies.methods.registry import method_named
from srdemo.studies.ratings import FEWEST_SEGMENTS, LEVEL
from srdemo.studies.study import HUMAN, JOINER, MOST_RATINGS_AN_ITEM, Study

POWER = 0.8
NO_POWER = (
    f"A test needs {FEWEST_SEGMENTS} segments, and two systems that differ on some of them. Power "
    "is not worked out for an experiment."
)


@dataclass(frozen=True)
class Power:
    """The paired test's power for the two `systems` that differ on the fewest sentences."""

    study: Study
    spread: Spread
    systems: tuple[str, str]
    differing: int
    ratings_per_item: float

    @property
    def detectable(self) -> float:
        """Return the smallest detectable mean difference on the sentences where the two differ."""
        return _detectable(self.differing, self._deviation(self.ratings_per_item))

    @property
    def share(self) -> float:
        """Return the share of all sentences, sampled or not, on which the two systems differ."""
        screening = self.study.screening
        return self.differing / len(self.study.segments) * (screening.share if screening else 1)

    def segments_for(self, difference: float) -> int:
        """Return how many segments detect this difference, with the study's ratings an item."""
        deviation = self._deviation(self.study.design.ratings_per_item)
        # The normal approximation is a little too low, so count up from it.
        differing = max(2, int((_detectable(10**9, deviation) / difference) ** 2 * 10**9))
        while _detectable(differing, deviation) > difference:
            differing += 1
        segments = math.ceil(differing * len(self.study.segments) / self.differing)
        return max(FEWEST_SEGMENTS, segments)

    def advice(self, difference: float, most_segments: int) -> str:
        """Say what it takes to detect this difference, with at most `most_segments` sentences."""
        if not 0.01 <= difference <= 100:
            raise InputError("Give a difference of 0.01 to 100 points.")
        wanted = f"difference of {difference:g} point{'s' * (difference != 1)}"
        segments = self.segments_for(difference)
        if segments <= most_segments:
            ratings = self._ratings(segments, self.study.design.ratings_per_item)
            return f"A {wanted} needs about {count_of(segments, 'segment')}, and {ratings} in all."
        limit = f"The study has only {count_of(most_segments, 'sentence')} to sample from."
        differing = self.differing * most_segments // len(self.study.segments)
        for each in range(1, MOST_RATINGS_AN_ITEM + 1):
            if (least := _detectable(differing, self._deviation(each))) <= difference:
                return (
                    f"{limit} With all of them, a {wanted} needs {count_of(each, 'rating')} an "
                    f"item, and {self._ratings(most_segments, each)} in all."
                )
        return (
            f"{limit} No number of ratings of them detects a difference under "
            f"{math.ceil(10 * least) / 10} points. For a {wanted}, first bring about "
            f"{count_of(segments - most_segments, 'more sentence')}."
        )

    def _ratings(self, segments: int, ratings_per_item: int) -> str:
        study = self.study
        outputs = sum(len(_copies(study, criterion)) for criterion in study.design.criteria)
        items = outputs * 10 / OUTPUTS_IN_TEN * segments / len(study.segments)
        return count_of(round(items * ratings_per_item), "rating")

    def _deviation(self, ratings_per_item: float) -> float:
        efficiency = method_named(self.study.design.method).test_efficiency
        return self.spread.of_a_mean(ratings_per_item) / math.sqrt(efficiency)

    def __str__(self) -> str:
        unit = method_named(self.study.design.method).terms.unit_of_difference
        overall = f", which is {self.detectable * self.share:.1f} over all sentences"
        return (
            f"With {POWER:.0%} power, the paired test (one-sided, p < {LEVEL}) detects a "
            f"difference of {self.detectable:.1f} {unit} between "
            f"{' and '.join(self.systems)} on the {count_of(self.differing, 'sentence')} where "
            "they differ"
            f"{overall if self.share < 1 else ''}. This supposes standard deviations of "
            f"{self.spread.sentences:.0f} between sentences and {self.spread.ratings:.0f} between "
            f"ratings ({self.spread.source}), and that no rater is left out."
        )


def power_of(study: Study, spread: Spread | None = None) -> Power | None:
    """Return the study's power, or None if it has too few segments or no systems that differ."""
    if method_named(study.design.method).has_lists:
        return None
    copies = _copies(study, study.design.criteria_in_order[0])
    rated_as = {
        (segment, name): joined
        for segment, *sides in copies
        for joined in filter(None, sides)
        for name in joined.split(JOINER)
    }
    names = sorted({name for _, name in rated_as})
    if len(names) > 2 and HUMAN in names:
        names.remove(HUMAN)
    segments = {segment for segment, _ in rated_as}
    counts = {
        (one, other): sum(
            rated_as[segment, one] != rated_as[segment, other] for segment in segments
        )
        for one, other in combinations(names, 2)
    }
    testable = [pair for pair, count in counts.items() if count > 1]
    if not testable or len(study.segments) < FEWEST_SEGMENTS:
        return None
    closest = min(testable, key=counts.__getitem__)
    ratings = study.design.ratings_per_item / fmean(1 / count for count in copies.values())
    spread = spread or method_named(study.design.method).assumed_spread
    return Power(study, spread, closest, counts[closest], ratings)


def _copies(study: Study, criterion: str) -> Counter[tuple[int, str, str]]:
    """Count the batches that hold each output or pair. Those that fill up the last are in two."""
    items = (item for batch in study.batches_of(criterion).values() for item in batch.items)
    return Counter((i.segment, i.system, i.other_system) for i in items if i.item_type == "SYSTEM")


def _detectable(sentences: int, deviation: float) -> float:
    quantiles = stdtrit(sentences - 1, 1 - LEVEL) + stdtrit(sentences - 1, POWER)
    return float(quantiles * deviation / math.sqrt(sentences))
