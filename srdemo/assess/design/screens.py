"""What a rater sees, step by step. A screen holds nothing that names a system or a control."""

from dataclasses import dataclass
from typing import Literal

from srdemo.assess.ratings import Criterion
from srdemo.assess.study import Study

Kind = Literal["welcome", "instructions", "practice", "item", "done", "full", "closed", "excluded"]

# The gray text, the black text, and a hint.
_PRACTICE: dict[Criterion, tuple[tuple[str, str, str], ...]] = {
    "readability": (
        (
            "",
            "The last train had already left when we reached the station.",
            "This one reads well, so its mark belongs near the right end.",
        ),
        (
            "",
            "Her neighbor water the plants did every morning of the.",
            "This one is hard to read, so its mark belongs toward the left.",
        ),
    ),
    "meaning": (
        (
            "The museum closes early on Sundays.",
            "On Sundays, the museum closes early.",
            "The order differs but the meaning does not, so the mark belongs near the right end.",
        ),
        (
            "My sister lent her bicycle to the baker.",
            "The baker sold a bicycle to my sister.",
            "This reads well but says something else, so its mark belongs toward the left.",
        ),
    ),
}
# The instructions, then the practice items.
BRIEFING_STEPS = 3


@dataclass(frozen=True)
class Screen:
    """An answer names the screen's `id`, so that one sent twice or from an old tab is known."""

    kind: Kind
    id: str = ""
    criterion: Criterion = "readability"
    reference: str = ""
    output: str = ""
    hint: str = ""
    number: int = 0
    total: int = 0


def screen_in_batch(study: Study, name: str, screen_id: str, briefed: int, rated: int) -> Screen:
    """The screen after `briefed` steps of briefing and `rated` items of the named batch."""
    batch = study.batches[name]
    criterion, total = batch.criterion, len(batch.items)
    if briefed == 0:
        return Screen("instructions", screen_id, criterion, total=total)
    if briefed < BRIEFING_STEPS:
        practice = _PRACTICE[criterion]
        return Screen(
            "practice", screen_id, criterion, *practice[briefed - 1], briefed, len(practice)
        )
    item = batch.items[rated]
    reference = study.reference_of(item) if criterion == "meaning" else ""
    return Screen("item", screen_id, criterion, reference, item.output, "", rated + 1, total)


def preview_screen(study: Study, step: int) -> Screen:
    """What a rater of each criterion's first batch sees after `step` answers."""
    if step == 0:
        return Screen("welcome", "0")
    left = step - 1
    for name, batch in study.batches.items():
        if name == f"{batch.criterion}-1":
            if left < BRIEFING_STEPS + len(batch.items):
                briefed = min(left, BRIEFING_STEPS)
                return screen_in_batch(study, name, str(step), briefed, left - briefed)
            left -= BRIEFING_STEPS + len(batch.items)
    return Screen("done")
