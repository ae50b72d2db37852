"""What a rater sees, step by step. A screen holds nothing that names a system or a control."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from srdemo.studies.methods.registry import method_named
from srdemo.studies.study import BatchItem, Study
from srdemo.studies.wording import Wording

Kind = Literal["welcome", "instructions", "practice", "item", "done", "full", "closed", "excluded"]


@dataclass(frozen=True)
class Screen:
    """One step of a rater's way through a study. In a pair, `output` is text A and `other` text B.

    An answer names the screen's `id`, so that one sent twice or from an old tab is recognized.
    """

    kind: Kind
    id: str = ""
    criterion: str = ""
    reference: str = ""
    output: str = ""
    other: str = ""
    hint: str = ""
    number: int = 0
    total: int = 0
    mark: str = ""


def briefing_steps(study: Study, wording: Wording, criterion: str) -> int:
    """Count the screens before a criterion's first item: the instructions and the practice."""
    return 1 + len(wording.criterion(study.design, criterion).practice)


def items_for(study: Study, batch: str, rater: str) -> Sequence[BatchItem]:
    """Return a batch's items in the order in which this rater meets them."""
    seed = f"{study.design.seed} {batch} {rater}"
    return method_named(study.design.method).order_for(study.batches[batch].items, seed)


def screen_in_batch(
    study: Study, wording: Wording, name: str, rater: str, screen_id: str, briefed: int, rated: int
) -> Screen:
    """Return the screen after `briefed` steps of briefing and `rated` items of the named batch."""
    batch = study.batches[name]
    criterion, total = batch.criterion, len(batch.items)
    practice = wording.criterion(study.design, criterion).practice
    if briefed == 0:
        return Screen("instructions", screen_id, criterion, total=total)
    if briefed <= len(practice):
        step = practice[briefed - 1]
        texts = step.reference, step.output, step.other, step.hint
        return Screen("practice", screen_id, criterion, *texts, briefed, len(practice), step.mark)
    item = items_for(study, name, rater)[rated]
    reference = study.reference_of(item) if study.design.shows_reference(criterion) else ""
    first, second, *_ = *(each.text for each in item.shown), ""
    return Screen("item", screen_id, criterion, reference, first, second, "", rated + 1, total)


def preview_screen(study: Study, wording: Wording, step: int) -> Screen:
    """Return what a rater of each criterion's first batch would see after `step` answers."""
    if step == 0:
        return Screen("welcome", "0")
    left = step - 1
    for criterion in study.design.criteria_in_order:
        name, batch = next(iter(study.batches_of(criterion).items()))
        steps = briefing_steps(study, wording, criterion)
        if left < steps + len(batch.items):
            briefed = min(left, steps)
            return screen_in_batch(study, wording, name, "", str(step), briefed, left - briefed)
        left -= steps + len(batch.items)
    return Screen("done")
