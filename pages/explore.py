"""Explore: one tree, from its graph to a rated sentence."""

import streamlit as st

from srdemo.runtime.messages import Request
from srdemo.ui.closer_look import show_tools
from srdemo.ui.explore_ratings import show_own_ratings, show_scales
from srdemo.ui.linked_views import link_views
from srdemo.ui.realization_panel import reserve_place, show_realization
from srdemo.ui.settings_panel import choose_settings
from srdemo.ui.sharing import open_link
from srdemo.ui.tree_input import choose_source, choose_tree
from srdemo.ui.tree_panels import show_arcs_panel, show_graphs, show_string
from srdemo.ui.waiting import ask
from srdemo.ui.what_if import edits_of

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("srdemo", anchor=False, width="content")
    st.caption("From a dependency tree with no word order or inflection, to an English sentence.")

link_views()
with st.container():
    open_link()
source_column, settings_column = st.columns((2, 3), vertical_alignment="bottom")
with source_column:
    source = choose_source()
with st.container():
    given = choose_tree(source)
edits = edits_of(given) if given else None
tree = edits.trees[-1] if edits else None
with settings_column:
    settings, scheme = choose_settings(tree)

with st.container():
    if tree:
        show_graphs(tree, settings.track)

# After the graphs, as the model takes every core.
result = ask(Request(tree, settings)) if tree else None

string_column, result_column = st.columns(2)
tools = st.container()
arcs = st.container()
scales = reserve_place(result)
show_own_ratings()

if edits and tree and result:
    with arcs:
        show_arcs_panel(tree)
    with string_column:
        show_string(tree, settings, scheme)
    # These come last, as they may wait for the model.
    with result_column:
        realization = show_realization(tree, settings, result, edits.earlier)
    if realization:
        with scales():
            show_scales(tree, settings, realization)
    with tools:
        show_tools(edits, settings, realization)
