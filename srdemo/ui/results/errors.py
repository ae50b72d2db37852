"""Each system's worst sentences, with the raters' marks laid over them."""

from html import escape
from itertools import groupby

import streamlit as st

from srdemo.counts import count_of
from srdemo.studies.analysis.errors import WorstSentence
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.spans import SEVERITIES, Span
from srdemo.ui.widgets.frame import heading


def show_worst_sentences(analysis: Analysis) -> None:
    if not (analysis.errors and analysis.errors.worst):
        return
    with st.container(border=True, gap="xsmall", key="worst-marked"):
        heading("Worst sentences", "A double line is a major error, and a single one minor.")
        for system in analysis.shown_systems:
            if own := [each for each in analysis.errors.worst if each.system == system.system]:
                st.html(f"<h4>{escape(system.system)}</h4>{''.join(map(_as_html, own))}")


def _as_html(sentence: WorstSentence) -> str:
    text, spans = sentence.output, sentence.spans
    covering = [[s for s in spans if place in s.characters] for place in range(len(text))]
    runs = groupby(zip(text, covering, strict=True), lambda each: each[1])
    html = "".join(_marked("".join(letter for letter, _ in run), over) for over, run in runs)
    if missing := [span for span in spans if not span.characters]:
        html += " " + _marked("[…]", missing)
    kinds = ", ".join(dict.fromkeys(span.kind for span in spans if span.kind))
    facts = f"Scored {sentence.score:.0f} by {count_of(sentence.raters, 'rater')}: {kinds}."
    if sentence.reference:
        facts += f" Human text: {sentence.reference}"
    return f'<p class="sr-marked" dir="auto">{html}</p><div class="sr-small">{escape(facts)}</div>'


def _marked(text: str, spans: list[Span]) -> str:
    found = [each for each in SEVERITIES if any(span.severity == each for span in spans)]
    if not found:
        return escape(text)
    title = escape("; ".join(f"{span.severity} {span.kind}" for span in spans))
    return f'<mark class="sr-{found[0]}" title="{title}">{escape(text)}</mark>'
