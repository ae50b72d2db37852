"""Explore: one tree, from its graph to a rated sentence."""

import streamlit as st

from srdemo.ui.explore.ratings import show_own_ratings, show_scales
from srdemo.ui.explore.sharing import open_link
from srdemo.ui.explore.tools import show_tools
from srdemo.ui.explore.what_if import edits_of
from srdemo.ui.views.linked_views import link_views
from srdemo.ui.views.realization_panel import reserve_place, show_realization
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.settings_panel import choose_settings
from srdemo.ui.views.tree_input import choose_source, choose_tree
from srdemo.ui.views.tree_panels import show_arcs_panel, show_graphs, show_string
from srdemo.ui.views.waiting import start_realizing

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

selection = Selection(tree, settings) if tree else None

with st.container():
    if selection:
        show_graphs(selection)

# After the graphs, as the model takes every core.
result = start_realizing(selection) if selection else None

string_column, result_column = st.columns(2)
tools = st.container()
arcs = st.container()
scales = reserve_place(result)
show_own_ratings()

if edits and selection and result:
    with arcs:
        show_arcs_panel(selection.tree)
    with string_column:
        show_string(selection, scheme)
    # These come last, as they may wait for the model.
    with result_column:
        realization = show_realization(selection, result, edits.earlier)
    if realization:
        with scales():
            show_scales(selection, realization)
    with tools:
        show_tools(edits, selection, realization)
