"""A Direct Assessment scale. Unlike `st.slider`, it starts unset and shows no number."""

from collections.abc import Callable

import streamlit as st

from srdemo.assess.ratings import STATEMENTS, Item
from srdemo.ui.widgets.frame import asset

_HTML, _CSS, _JS = (asset(__file__, f"rating_scale.{kind}") for kind in ("html", "css", "js"))


def rating_scale(item: Item, key: str, saved: int | None, on_save: Callable[[int], None]) -> None:
    """The scale for one item. A new `key` gives a new, unset one."""

    def submitted() -> None:
        if (score := st.session_state[key].get("score")) is not None:
            on_save(score)

    scale = st.components.v2.component("rating_scale", html=_HTML, css=_CSS, js=_JS)
    data = {
        "criterion": item.criterion,
        "statement": STATEMENTS[item.criterion],
        "output": item.output,
        "reference": item.reference,
        "saved": saved,
    }
    score = scale(key=key, data=data, on_score_change=submitted).get("score")
    # A session that began with this very click, as after a restart, had no callback for it yet.
    if score is not None and saved is None:
        on_save(score)
        st.rerun()
