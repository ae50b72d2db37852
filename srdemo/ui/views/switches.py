"""One row of switches for the grammar of a sentence's main clause."""

from typing import get_args

import streamlit as st

from srdemo.languages.grammar import Grammar, Tense, aspect_of
from srdemo.languages.language import Language
from srdemo.ui.views.edits import Edits
from srdemo.ui.widgets.plain_text import show_notice

_SWITCHES = ("Progressive", "Perfect", "Passive", "Negative", "Question", "Plural")


def show_switches(edits: Edits, language: Language) -> None:
    """Nothing for a tree with no clause that can be edited."""
    now, state = language.grammar_of(edits.latest), st.session_state
    if now == Grammar():
        return
    state["switch-tense"], state["switches"] = now.tense, _switched_on(now)

    def on_tense() -> None:
        if tense := state["switch-tense"]:
            edits.switch(Grammar(tense=tense), language)

    def on_switch() -> None:
        edits.switch(_change(_switched_on(now), state["switches"]), language)

    with st.container(horizontal=True, vertical_alignment="center", key="grammar"):
        st.segmented_control(
            "Tense",
            get_args(Tense),
            format_func=str.capitalize,
            key="switch-tense",
            on_change=on_tense,
            label_visibility="collapsed",
        )
        st.pills(
            "Grammar",
            _SWITCHES,
            selection_mode="multi",
            key="switches",
            on_change=on_switch,
            label_visibility="collapsed",
        )
        if edits.earlier:
            st.button("Undo the change", type="tertiary", on_click=edits.undo)
    if edits.refusal:
        show_notice(f"That change does not apply. {edits.refusal}")
        edits.refusal = ""


def _switched_on(grammar: Grammar) -> list[str]:
    aspect = grammar.aspect or ""
    is_on = {
        "Progressive": "progressive" in aspect,
        "Perfect": "perfect" in aspect,
        "Passive": grammar.voice == "passive",
        "Negative": grammar.negated,
        "Question": grammar.question,
        "Plural": grammar.number == "plural",
    }
    return [name for name in _SWITCHES if is_on[name]]


def _change(before: list[str], after: list[str]) -> Grammar:
    """Only what was pressed, as a new subject keeps its own number."""
    pressed = set(before) ^ set(after)
    aspect = aspect_of("Perfect" in after, "Progressive" in after)
    return Grammar(
        aspect=aspect if pressed & {"Perfect", "Progressive"} else None,
        voice=("passive" if "Passive" in after else "active") if "Passive" in pressed else None,
        negated="Negative" in after if "Negative" in pressed else None,
        question="Question" in after if "Question" in pressed else None,
        number=("plural" if "Plural" in after else "singular") if "Plural" in pressed else None,
    )
