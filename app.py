"""srdemo's web app. Start it with `srdemo app` or `streamlit run app.py`."""

import streamlit as st

from srdemo.ui.access import VISITOR_COOKIE_MIDDLEWARE
from srdemo.ui.owner import OWNER_KEY_MIDDLEWARE, is_owner, show_lock
from srdemo.ui.server import lifespan, show_unexpected_error
from srdemo.ui.style import apply_style


def main() -> None:
    apply_style()
    open_pages = [st.Page("pages/explore.py", title="Explore", default=True)]
    owner_pages = [st.Page("pages/evaluate.py", title="Evaluate")]
    page = st.navigation([*open_pages, *owner_pages], position="top")
    if page in open_pages or is_owner():
        page.run()
    else:
        show_lock(page.title)


app = st.App(
    main,
    lifespan=lifespan,
    middleware=[OWNER_KEY_MIDDLEWARE, VISITOR_COOKIE_MIDDLEWARE],
    on_script_error=show_unexpected_error,
)
