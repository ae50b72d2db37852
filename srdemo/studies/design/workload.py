"""How many raters and minutes a study takes."""

import math
from dataclasses import dataclass

from srdemo.counts import count_of
from srdemo.studies.batches.dealing import count_shared_items
from srdemo.studies.methods.registry import method_named
from srdemo.studies.ratings import FEWEST_FILLERS, FEWEST_PAIRS, FEWEST_SEGMENTS
from srdemo.studies.study import FILLER, Study

_TOLERATED_SURPLUS = 0.1


@dataclass(frozen=True)
class Workload:
    """What a study asks of its raters, with `warnings` about its design for the owner."""

    raters: int
    items_a_rater: int
    ratings: int
    warnings: list[str]
    seconds_an_item: int

    @property
    def minutes(self) -> int:
        return math.ceil(self.items_a_rater * self.seconds_an_item / 60)

    def __str__(self) -> str:
        return (
            f"{count_of(self.raters, 'rater')}, each with up to "
            f"{count_of(self.items_a_rater, 'item')}: about "
            f"{count_of(self.minutes, 'minute')} each, if an item takes {self.seconds_an_item} "
            f"seconds. {count_of(self.ratings, 'rating')} in all."
        )


def workload(study: Study) -> Workload:
    design = study.design
    raters = items_a_rater = ratings = 0
    pairs, warnings = [], []
    method = method_named(design.method)
    for criterion in design.criteria_in_order:
        batches = list(study.batches_of(criterion).values())
        each = min(design.batches_per_rater, len(batches))
        raters = max(raters, math.ceil(len(batches) * design.ratings_per_item / each))
        items_a_rater += each * len(batches[0].items)
        ratings += design.ratings_per_item * sum(len(batch.items) for batch in batches)
        if design.tests_raters(criterion):
            damaged = (sum(i.item_type == "BAD_REF" for i in batch.items) for batch in batches)
            pairs.append(each * min(damaged))
        twice = count_shared_items(batches)
        if twice > _TOLERATED_SURPLUS * sum(len(batch.items) for batch in batches):
            warnings.append(
                f"To fill the last {criterion} batch, {count_of(twice, method.terms.item)} are in "
                "two batches, and get twice the ratings. Another number of segments or batch size "
                "may waste fewer."
            )
    if method.has_lists:
        return Workload(raters, items_a_rater, ratings, _about_lists(study), method.seconds_an_item)
    if pairs and min(pairs) < FEWEST_PAIRS:
        warnings.append(
            f"Testing a rater takes {FEWEST_PAIRS} damaged copies on a criterion, and one here may "
            f"get only {min(pairs)}. Such raters are kept, and flagged as untested. Batches of "
            f"{method.items_for_each_damaged_copy * FEWEST_PAIRS} items or more avoid that, given "
            "enough sentences."
        )
    if len(study.segments) < FEWEST_SEGMENTS:
        warnings.append(
            f"Ranking takes {FEWEST_SEGMENTS} segments. With {len(study.segments)}, the results "
            "will give means only."
        )
    return Workload(raters, items_a_rater, ratings, warnings, method.seconds_an_item)


def _about_lists(study: Study) -> list[str]:
    warnings = []
    items = sum(FILLER not in each.outputs for each in study.segments)
    if items % len(study.batches):
        warnings.append(
            f"{count_of(items, 'item')} do not divide by {len(study.batches)} conditions, so a "
            "rater gets some conditions once more than others."
        )
    if (checks := sum(bool(each.expected) for each in study.segments)) < FEWEST_FILLERS:
        warnings.append(
            f"Testing a rater takes {FEWEST_FILLERS} fillers with an expected answer, and there "
            f"are {checks}. Raters are kept, and flagged as untested."
        )
    return warnings


def ratings_per_item_for(study: Study, raters: int) -> int:
    """Return the fewest ratings an item that give the study a place for this many raters."""
    design = study.design
    batches = max(len(study.batches_of(criterion)) for criterion in design.criteria)
    return max(1, (raters - 1) * min(design.batches_per_rater, batches) // batches + 1)
