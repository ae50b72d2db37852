"""Learn: a ten-minute lesson on the real model."""

import streamlit as st

from srdemo.ui.learn import steps
from srdemo.ui.learn.exercise import your_turn
from srdemo.ui.learn.ratings import bleu_and_people
from srdemo.ui.server.demo import is_demo
from srdemo.ui.views.language_offer import offer_language
from srdemo.ui.views.linked_views import link_views
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.settings_panel import choose_settings
from srdemo.ui.views.tree_input import choose_source, choose_tree
from srdemo.ui.visit.recovery import show_arrival_messages
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.controls import button, field_control
from srdemo.ui.widgets.demo_note import show_demo_note
from srdemo.ui.widgets.frame import show_banner
from srdemo.ui.widgets.session import asked_by_address, put_in_address

LESSON = {
    "1 The tree": steps.the_tree,
    "2 Shallow": steps.order_and_forms_removed,
    "3 Deep": steps.function_words_removed,
    "4 The string": steps.the_string,
    "5 The search": steps.the_search,
    "6 The result": steps.the_result,
    "7 Your turn": your_turn,
    "8 Grammar": steps.change_the_grammar,
    "9 BLEU and people": bleu_and_people,
}
titles = dict(enumerate(LESSON, start=1))

link_views()
visit = current_visit()
lesson = visit.lesson
show_banner("Learn", "How a tree becomes a sentence, in ten minutes.")
top = st.container(gap="xsmall")
with top:
    show_arrival_messages()
    with st.container(horizontal=True, key="lesson-toolbar"):
        with st.expander("The lesson’s sentence", key="lesson-sentence"):
            choose_source(visit)
            tree = choose_tree(visit).tree
        settings, _ = choose_settings(visit, tree)
    with st.container(key="notices"):
        if tree:
            offer_language(tree)

if asked := asked_by_address("step"):
    lesson.step = next((number for number in titles if str(number) == asked), 1)
put_in_address("step", str(lesson.step))


def next_step() -> None:
    lesson.step = min(lesson.step + 1, len(titles))


with top, st.container(horizontal=True, vertical_alignment="center", key="steps"):
    field_control(
        st.segmented_control,
        "Step",
        lesson,
        "step",
        options=list(titles),
        format_func=titles.get,
        required=True,
        label_visibility="collapsed",
    )
    button("Next step", next_step, type="primary", disabled=lesson.step == len(titles))

with top, st.container(key="lesson"):
    if tree:
        # Each step has its own key, so that the last one does not linger while the model works.
        with st.container(gap="xsmall", key=f"step-{lesson.step}"):
            LESSON[titles[lesson.step]](Selection(tree, settings))
    else:
        st.write("Type a sentence under “The lesson’s sentence”.")
if is_demo():
    show_demo_note()
