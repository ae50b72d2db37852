"""The widgets for a study's design: a preset, its main numbers, and an expander for the rest."""

from functools import partial
from typing import Any

import streamlit as st

from srdemo.errors import InputError
from srdemo.studies.criteria import Criterion
from srdemo.studies.design.presets import PRESETS, PresetName
from srdemo.studies.methods.method import Method
from srdemo.studies.methods.registry import METHODS
from srdemo.studies.spans import ERROR_KINDS
from srdemo.studies.study import BUILT_IN_CRITERIA, Design
from srdemo.ui.widgets.plain_text import show_error, show_small

_MOST_OWN_CRITERIA = 5
_SCALES = {"7": "1 to 7", "slider": "A slider"}
_SPACINGS = {"same": "With the same spacing around punctuation", "as-written": "As written"}


def choose_preset(form: str) -> PresetName:
    name: PresetName = st.pills(
        "Kind of study",
        PRESETS,
        default="standard",
        required=True,
        wrap=True,
        format_func=lambda name: PRESETS[name].title,
        key=f"{form}-preset",
        persist_state="session",
    )
    show_small(PRESETS[name].purpose)
    return name


def choose_design(form: str, start: Design, has_table: bool) -> Design | None:
    """Show the design's widgets and return it, or show an error and return None.

    `has_table` says that the sentences come from a table of items, so none are sampled.
    """

    def kept(setting: str) -> dict[str, Any]:
        # Another preset resets only the settings in which it differs.
        return {"key": f"{form}-{setting}-{getattr(start, setting)}", "persist_state": "session"}

    def ask(name: str, label: str, least: int = 1, hint: str | None = None) -> None:
        value = getattr(start, name)
        settings[name] = st.number_input(label, least, None, value, help=hint, **kept(name))

    def pick(name: str, label: str, titles: dict[str, str]) -> None:
        index = list(titles).index(getattr(start, name))
        settings[name] = st.radio(label, titles, index, titles.__getitem__, **kept(name))

    chosen = st.segmented_control(
        "Criteria",
        BUILT_IN_CRITERIA,
        selection_mode="multi",
        default=[name for name in start.criteria if name in BUILT_IN_CRITERIA],
        format_func=str.capitalize,
        **kept("criteria"),
    )
    settings: dict[str, object] = {}
    numbers, more = (
        st.container(),
        st.expander("More choices, and criteria of your own", key=f"{form}-more"),
    )
    with more, st.container(horizontal=True):
        methods = {
            k: m.terms.in_the_form for k, m in METHODS.items() if m.has_lists or not has_table
        }
        pick("method", "Raters get", methods)
        pick("spacing", "Texts are shown", _SPACINGS)
    method = METHODS[str(settings["method"])]
    with numbers:
        if not has_table:
            with st.container(horizontal=True):
                ask("segments", "Segments", hint="How many sentences to sample.")
                ask("min_words", "Fewest words")
                ask("max_words", "Most words")
        with st.container(horizontal=True):
            if method.has_lists:
                pick("scale", "Scale", _SCALES)
                ask("ratings_per_item", "Raters a list")
            else:
                sizes = range(100, 0, -10)
                index = sizes.index(start.batch_size)
                size = st.selectbox("Batch size", sizes, index, **kept("batch_size"))
                settings["batch_size"] = size
                ask("ratings_per_item", "Ratings an item")
                ask("batches_per_rater", "Batches a rater", hint="Of each criterion.")
    with more:
        if "mark" in method.practice_texts:
            label = f"Kinds of error beyond {', '.join(ERROR_KINDS)}, with commas between"
            typed = st.text_input(label, ", ".join(start.error_kinds), **kept("error_kinds"))
            settings["error_kinds"] = [each for each in typed.split(",") if each.strip()]
        if not has_table:
            settings["only_differing"] = st.checkbox(
                "Sample only sentences on which the systems differ",
                start.only_differing,
                help="A pairwise study always does.",
                **kept("only_differing"),
            )
        with st.container(horizontal=True):
            ask("seed", "Seed", least=0)
            ask("idle_minutes", "Idle minutes", hint="After this, a batch is offered to another.")
            count = st.number_input(
                "Criteria of your own",
                0,
                max(_MOST_OWN_CRITERIA, len(start.own_criteria)),
                len(start.own_criteria),
                key=f"{form}-own",
                persist_state="session",
            )
        earlier = dict(enumerate(start.own_criteria))
        own = [_own_criterion(f"{form}-own-{n}", earlier.get(n), method) for n in range(count)]
    try:
        if not all(each["title"].strip() and each["statement"].strip() for each in own):
            raise InputError("Give each criterion of your own a name and a statement.")
        criteria = [Criterion.checked(**each) for each in own]
        names = [*(n for n in BUILT_IN_CRITERIA if n in chosen), *(each.name for each in criteria)]
        if not names:
            raise InputError("Choose a criterion.")
        return Design.checked(criteria=names, own_criteria=criteria, **settings)
    except InputError as error:
        show_error(str(error))
        return None


def _own_criterion(key: str, earlier: Criterion | None, method: Method) -> dict[str, Any]:
    """Show the widgets for one of the owner's own criteria, and return its unchecked fields."""
    fields = dict(earlier or Criterion.model_construct(title="", statement=""))

    def ask(widget: Any, name: str, label: str, **options: Any) -> None:
        keep = partial(widget, key=f"{key}-{name}", persist_state="session")
        fields[name] = keep(label, fields[name], **options)

    with st.container(border=True, gap="xsmall"):
        ask(st.text_input, "title", "Name of the criterion")
        ask(st.text_input, "statement", "Statement", placeholder="The text is polite.")
        with st.container(horizontal=True):
            ask(st.text_input, "low", "Left end", placeholder="Strongly disagree")
            ask(st.text_input, "high", "Right end", placeholder="Strongly agree")
        ask(st.checkbox, "shows_reference", "Show the human text, in gray")
        ask(st.checkbox, "tests_raters", "Damaged copies should score lower, and so test raters")
        parts = {
            "reference": "gray text",
            "output": "text",
            "other": "other text",
            "mark": "words to mark",
            "hint": "hint",
        }
        if not fields["shows_reference"]:
            del parts["reference"]
        for part in {"other", "mark"} - set(method.practice_texts):
            del parts[part]
        lines = (" | ".join(getattr(each, part) for part in parts) for each in fields["practice"])
        fields["practice"] = "\n".join(lines)
        ask(st.text_area, "practice", f"Practice items, one a line: {' | '.join(parts.values())}")
    cells = (
        line.split("|", len(parts) - 1) for line in fields["practice"].splitlines() if line.strip()
    )
    return fields | {"practice": [dict(zip(parts, each, strict=False)) for each in cells]}
