"""Explore: one tree, from its graph to a rated sentence."""

import streamlit as st

from srdemo.ui.explore_ratings import show_own_ratings, show_scales
from srdemo.ui.realization_panel import request_realization, reserve_place, show_realization
from srdemo.ui.settings_panel import choose_settings
from srdemo.ui.tree_input import choose_source, choose_tree
from srdemo.ui.tree_panels import show_graphs, show_string

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("srdemo", anchor=False, width="content")
    st.caption("From a dependency tree with no word order or inflection, to an English sentence.")

source_column, settings_column = st.columns(2, vertical_alignment="bottom")
with source_column:
    source = choose_source()
with st.container():
    tree = choose_tree(source)
with settings_column:
    settings, scheme = choose_settings(tree)

result = request_realization(tree, settings) if tree else None

graphs = st.container()
string_column, result_column = st.columns(2)
scales = reserve_place(result)
show_own_ratings()

if tree and result:
    with graphs:
        show_graphs(tree, settings.track)
    with string_column:
        show_string(tree, settings, scheme)
    # Last, as it may wait for the model.
    with result_column:
        realization = show_realization(tree, settings, result)
    if realization:
        with scales():
            show_scales(tree, settings, realization)
