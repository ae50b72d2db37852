"""The chosen study, kept in the address so that a reload keeps it."""

import streamlit as st


def choose_among(options: list[str]) -> str:
    state = st.session_state
    if state.get("study") not in options:
        asked = st.query_params.get("study")
        state["study"] = asked if asked in options else options[0]
    chosen: str = st.selectbox("Study", options, key="study", width=320)
    st.query_params["study"] = chosen
    return chosen
