"""A Direct Assessment scale. Unlike `st.slider`, it starts unset and shows no number."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from srdemo.studies.criteria import Criterion
from srdemo.studies.phrasebook import FIRST_LANGUAGE, Phrasebook, shipped
from srdemo.studies.ratings import Item
from srdemo.ui.widgets.controls import had_no_callback, run_missed_callback
from srdemo.ui.widgets.frame import asset

_HTML, _CSS, _JS = (asset(__file__, f"rating_scale.{kind}") for kind in ("html", "css", "js"))
_IN_PAGE_CSS = asset(__file__, "compact_scale.css")
_PHRASES = ("gray_text", "black_text", "not_set", "place_mark", "mark_first", "save")


def scale_data(
    book: Phrasebook, criterion: Criterion, output: str, reference: str
) -> dict[str, Any]:
    """Return the data for the scale's script, which the Rate page uses too."""
    ends = {"low": criterion.low or book.say("low"), "high": criterion.high or book.say("high")}
    label = book.say("scale", criterion=criterion.title, **ends).lower()
    return {
        "statement": criterion.statement,
        "output": output,
        "reference": reference,
        "saved": None,
        "phrases": {name: book.say(name) for name in _PHRASES} | ends | {"scale": label},
    }


def rating_scale(
    item: Item,
    key: str,
    saved: int | None,
    on_save: Callable[[int], None],
    takes_focus: bool = False,
) -> None:
    """Show the scale for one item. A new `key` gives a new scale with no mark."""

    def submitted() -> None:
        if (score := st.session_state[key].get("score")) is not None:
            on_save(score)

    scale = st.components.v2.component("rating_scale", html=_HTML, css=_CSS + _IN_PAGE_CSS, js=_JS)
    book = shipped(FIRST_LANGUAGE)
    data = scale_data(book, book.criterion(item.criterion), item.output, item.reference)
    data["saved"], data["phrases"]["save"] = saved, f"Save {item.criterion}"
    data["takesFocus"] = takes_focus
    score = scale(key=key, data=data, on_score_change=submitted).get("score")
    if had_no_callback(key) and score is not None:
        run_missed_callback(on_save, score)
