"""One row of switches for the grammar of a sentence's main clause, and the further edits."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from srdemo.languages.edit import editor_for
from srdemo.languages.editing.transforms import Transform, Value
from srdemo.languages.language import Language
from srdemo.ui.visit.edits import Edits, tree_key
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.controls import button, control
from srdemo.ui.widgets.plain_text import show_notice


def show_switches(edits: Edits, language: Language) -> None:
    """Show a switch for each of the language's transformations, if the tree can be edited."""
    editor = editor_for(edits.given, language)
    if not (now := editor.read(edits.latest)):
        return
    # A press goes to the sentence that is shown now, which may have been typed just before it.
    if presses := current_visit().presses:
        while presses:
            edits.switch(*presses.pop(0), editor)
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", key="grammar"):
        _show([each for each in editor.transforms if each.is_main], now, edits, "switches")
        if further := [each for each in editor.transforms if not each.is_main]:
            with st.popover("More", type="tertiary", key="more-edits"), st.container(gap="xsmall"):
                _show(further, now, edits, "more-switches")
        if edits.earlier:
            button("Undo the change", edits.undo, type="tertiary")
    if refusal := edits.feedback.switch_error:
        show_notice(f"That change does not apply. {refusal}")
        edits.feedback.switch_error = ""


def _press(name: str, value: Value | None) -> None:
    current_visit().presses.append((name, value))


def _show(
    transforms: Sequence[Transform],
    now: dict[str, Value | None],
    edits: Edits,
    key: str,
) -> None:
    # With keys in common, a hasty click would send the last sentence's switches as this one's.
    sentence = tree_key(edits.given)
    toggled = [each for each in transforms if each.switches]
    lit = [name for each in toggled for name in each.lit_by(now[each.name])]

    def on_toggle(after: list[str]) -> None:
        # Only what was pressed is asked for, as a new subject keeps its own number.
        for each in toggled:
            if each.value_for(after) != each.value_for(lit):
                _press(each.name, each.value_for(after))

    for transform in (each for each in transforms if not each.switches):
        value = now[transform.name]
        control(
            st.segmented_control,
            transform.name.capitalize(),
            value if value in transform.values else None,
            partial(_press, transform.name),
            key=f"switch-{transform.name}-{sentence}",
            options=transform.values,
            format_func=lambda value: str(value).capitalize(),
            label_visibility="collapsed" if transform.is_main else "visible",
        )
    control(
        st.pills,
        "Grammar",
        lit,
        on_toggle,
        key=f"{key}-{sentence}",
        options=[name for each in toggled for name in each.switch_names],
        selection_mode="multi",
        wrap=True,
        label_visibility="collapsed",
    )
