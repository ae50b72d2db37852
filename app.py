"""srdemo's web app. Start it with `srdemo app` or `streamlit run app.py`."""

import streamlit as st

from srdemo.ui.access import VISITOR_COOKIE_MIDDLEWARE
from srdemo.ui.server import lifespan, show_unexpected_error
from srdemo.ui.style import apply_style


def main() -> None:
    apply_style()
    pages = [st.Page("pages/explore.py", title="Explore", default=True)]
    st.navigation(pages, position="top").run()


app = st.App(
    main,
    lifespan=lifespan,
    middleware=[VISITOR_COOKIE_MIDDLEWARE],
    on_script_error=show_unexpected_error,
)
