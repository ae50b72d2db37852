"""The lesson's last part: why BLEU and people disagree."""

from functools import partial
from statistics import fmean

import streamlit as st

from srdemo.locations import data_folder
from srdemo.studies.making.lesson import (
    CHANGES,
    LessonSentence,
    class_scores,
    classes,
    lesson_sentences,
    open_to_class,
)
from srdemo.studies.ratings import Item
from srdemo.studies.store.address import ONLY_THIS_COMPUTER, is_local, open_link
from srdemo.studies.store.studies import StoredStudy
from srdemo.ui.server.access import rater_address
from srdemo.ui.server.demo import is_demo
from srdemo.ui.server.owner import is_owner
from srdemo.ui.views.selection import Selection
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.controls import button, field_control
from srdemo.ui.widgets.plain_text import show_notice, show_small
from srdemo.ui.widgets.qr_code import qr_code
from srdemo.ui.widgets.rating_scale import rating_scale
from srdemo.ui.widgets.tables import show_table

_SECONDS_BETWEEN_UPDATES = 2


def bleu_and_people(selection: Selection) -> None:
    lesson, language = current_visit().lesson, selection.language.code
    text, switch = st.columns((5, 1), vertical_alignment="center")
    text.write(
        "Systems are usually scored by **BLEU**, which counts the runs of words that an output "
        "shares with a reference, from 0 to 100. First be the judge yourself."
    )
    if not is_demo():
        field_control(switch.toggle, "With a class", lesson, "is_with_class")
    if lesson.is_with_class and not is_demo():
        with st.container(key="class"):
            _show_class(language)
    else:
        _rate_alone(lesson_sentences(language), lesson.marks)


def _rate_alone(pairs: list[LessonSentence], marks: dict[int, int]) -> None:
    if len(marks) < len(pairs):
        pair, number = pairs[len(marks)], len(marks)
        show_small(f"Sentence {number + 1} of {len(pairs)}. Your marks are not stored.")
        item = Item(
            criterion="meaning",
            source="",
            system="",
            track="",
            output=pair.output,
            reference=pair.reference,
            signature="",
        )
        with st.container(border=True, key="lesson-scale"):
            rating_scale(
                item, f"lesson-{number}", None, partial(marks.__setitem__, number), bool(number)
            )
    else:
        _show_verdicts(pairs, marks)


def _show_verdicts(pairs: list[LessonSentence], marks: dict[int, int]) -> None:
    with st.container(key="verdicts"):
        show_table(
            [
                {
                    "Reference": p.reference,
                    "Sentence": p.output,
                    "Change": p.change,
                    "You": str(marks[n]),
                    "BLEU": f"{p.bleu:.0f}",
                }
                for n, p in enumerate(pairs)
            ]
        )
    st.write(
        "BLEU sees words, not meaning. One small word can reverse a sentence and cost it little, "
        "while a faithful rewording loses most of its score. Over thousands of sentences it is a "
        "useful guide, but papers still ask people. These four were written to show the gap."
    )
    button("Rate them again", marks.clear)


def _show_class(language: str) -> None:
    if not is_owner():
        st.write("With the owner’s key, a teacher can open these sentences to a class here.")
        return
    held = classes(data_folder())
    latest = held[0] if held else None
    if latest and latest.is_open:
        address = rater_address()
        link = open_link(address, latest.token)
        code, right = st.columns([1, 3])
        results = right.container(gap="xsmall")
        code.image(qr_code(link), width=300)
        code.code(link, language=None, wrap_lines=True)
        with results:
            _show_incoming(latest.study.name, lesson_sentences(latest.wording.language))
            if is_local(address):
                show_notice(ONLY_THIS_COMPUTER)
        if results.button("Open them to a new class"):
            _confirm_new_class(latest.study.name, language)
        held = held[1:]
    else:
        label = "Open them to a new class" if latest else "Open them to the class"
        after = latest.study.name if latest else None
        st.button(
            label, key="open-class", on_click=open_to_class, args=(data_folder(), after, language)
        )
    if held:
        _show_earlier(held)


@st.dialog("Open them to a new class?")
def _confirm_new_class(name: str, language: str) -> None:
    st.text(f"This closes “{name}”, whose link then takes no more ratings. Its means stay here.")
    with st.container(horizontal=True):
        if st.button("Close it, and open a new one", type="primary"):
            open_to_class(data_folder(), name, language)
            st.rerun()
        if st.button("Cancel"):
            st.rerun()


def _show_earlier(held: list[StoredStudy]) -> None:
    rows = []
    for stored in held:
        name = stored.study.name
        means = map(_mean, class_scores(data_folder(), name))
        changes = map(str.capitalize, CHANGES)
        opened = {"Class": name, "Opened (UTC)": stored.created_at[:16].replace("T", " ")}
        rows.append(opened | dict(zip(changes, means, strict=True)))
    with st.container(key="earlier-classes", gap="xsmall"):
        show_small("Each earlier class’s mean for the four sentences, latest first.")
        show_table(rows)


def _mean(scores: list[float]) -> str:
    return f"{fmean(scores):.0f}" if scores else "–"


@st.fragment(run_every=_SECONDS_BETWEEN_UPDATES)
def _show_incoming(name: str, pairs: list[LessonSentence]) -> None:
    shows_bleu = st.toggle("Show BLEU")
    show_table(
        [
            {"Reference": pair.reference, "Sentence": pair.output}
            | {"Ratings": str(len(scores)), "Mean": _mean(scores)}
            | ({"BLEU": f"{pair.bleu:.0f}"} if shows_bleu else {})
            for pair, scores in zip(pairs, class_scores(data_folder(), name), strict=True)
        ]
    )
    show_small(f"This is the study “{name}”, which Studies can close.")
