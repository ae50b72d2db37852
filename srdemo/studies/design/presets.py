"""Named starting points for a design."""

from typing import Literal, NamedTuple

from srdemo.studies.study import Design

PresetName = Literal[
    "standard", "close-systems", "pairwise", "error-spans", "acceptability", "experiment"
]


class Preset(NamedTuple):
    title: str
    purpose: str
    design: Design


_IN_LISTS = Design(
    method="experiment",
    criteria=("acceptability",),
    min_words=1,
    spacing="as-written",
    ratings_per_item=10,
    idle_minutes=20,
)
PRESETS: dict[PresetName, Preset] = {
    "standard": Preset(
        "Standard", "Direct Assessment of readability and meaning, as in the shared task.", Design()
    ),
    "close-systems": Preset(
        "Close systems",
        "The same, but only on sentences where the systems’ outputs differ.",
        Design(only_differing=True),
    ),
    "pairwise": Preset(
        "Pairwise",
        "Raters choose the better of two outputs, with their differences marked.",
        Design(method="pairwise"),
    ),
    "error-spans": Preset(
        "Error spans",
        "Raters mark each error in an output, and then score it against the human text.",
        Design(method="error-spans", criteria=("meaning",)),
    ),
    "acceptability": Preset(
        "Acceptability",
        "For minimal pairs: give a file for each condition. No rater sees both of a pair.",
        _IN_LISTS,
    ),
    "experiment": Preset(
        "Experiment",
        "Give one table of items, conditions and fillers. Raters get Latin square lists.",
        _IN_LISTS.changed(scale="7"),
    ),
}
