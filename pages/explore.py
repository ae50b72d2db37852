"""Explore: from a typed sentence or a tree, to a rated realization."""

import streamlit as st

from srdemo.ui.explore.prefetch import prefetch
from srdemo.ui.explore.ratings import show_own_ratings, show_scales, show_tally
from srdemo.ui.explore.tools import show_parse_tools, show_tools
from srdemo.ui.server.demo import is_demo
from srdemo.ui.views.given_input import offer_evaluating
from srdemo.ui.views.language_offer import offer_language
from srdemo.ui.views.linked_views import link_views
from srdemo.ui.views.meaning_panel import show_meaning_check
from srdemo.ui.views.parse_notes import show_unknown_labels
from srdemo.ui.views.realization_panel import reserve_place, show_realization
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.settings_panel import choose_settings
from srdemo.ui.views.switches import show_switches
from srdemo.ui.views.tree_input import choose_source, choose_tree
from srdemo.ui.views.tree_panels import show_arcs_panel, show_graphs, show_string
from srdemo.ui.views.waiting import start_realizing
from srdemo.ui.visit.recovery import show_arrival_messages
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.demo_note import show_demo_note
from srdemo.ui.widgets.frame import show_banner

show_banner("srdemo", "Take a sentence apart into a tree, and see a model put it together again.")
link_views()
visit = current_visit()

with st.container(gap="xsmall", key="first-screen"):
    show_arrival_messages()
    toolbar = st.container(
        horizontal=True,
        vertical_alignment="center",
        horizontal_alignment="distribute",
        key="toolbar",
    )
    with toolbar:
        choose_source(visit)
    with st.container(gap="xsmall", key="input"):
        chosen = choose_tree(visit)
    edits = visit.edits_of(chosen.tree, "explore") if chosen.tree else None
    with toolbar:
        settings, scheme = choose_settings(visit, chosen.tree)
    selection = Selection(edits.latest, settings, is_edited=bool(edits.history)) if edits else None
    in_file = chosen.place if chosen.place and chosen.place.count > 1 else None

    with st.container(gap="xsmall", key="notices"):
        if edits and selection and not offer_language(edits.given):
            show_unknown_labels(selection)
    with st.container(horizontal=True, key="switch-row"):
        if edits and selection:
            with st.container(gap="xsmall"):
                show_switches(edits, selection.language)
        if edits and in_file and not is_demo():
            with st.container(
                horizontal=True, vertical_alignment="center", width="content", key="tally"
            ):
                show_tally(in_file, edits.given, settings)
    left, beside = st.columns((4, 3), gap="xsmall")
    stack = left.container(height="stretch", gap="xsmall")
    result_place, under = stack.container(height="stretch"), stack.container(key="under")
    rating = st.container()
tools = st.container()
with st.container():
    string_place = show_graphs(selection, under, beside) if selection else beside

# The model takes every core, so it starts only once the graphs are drawn.
result = start_realizing(selection) if selection else None

with rating:
    scales = reserve_place(result)
arcs = st.container()
offer_evaluating(chosen)
if is_demo():
    show_demo_note()
else:
    show_own_ratings()

if edits and selection and result:
    with arcs:
        show_arcs_panel(selection.tree)
    with string_place:
        show_string(selection, scheme)
    # These come last, as they may wait for the model.
    with result_place:
        earlier = None if selection.tree.words else edits.earlier
        shown = show_realization(selection, result, earlier, chosen.read_as)
    realization, check_place = shown or (None, None)
    if realization and not is_demo():
        with scales():
            show_scales(selection, realization, None if selection.is_edited else in_file)
    with tools:
        show_parse_tools(selection.tree)
        show_tools(edits, selection, realization)
    if realization and check_place:
        with check_place:
            show_meaning_check(selection, realization)
    if in_file and (following := in_file.next_tree) and not is_demo():
        prefetch(following[1], settings)
