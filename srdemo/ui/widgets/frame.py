"""The parts that all pages share: style, headings, the owner's lock and the last error handler."""

from html import escape
from pathlib import Path

import streamlit as st

from srdemo.errors import SrdemoError
from srdemo.studies.store.owner_key import KEY_FILE, KEY_VARIABLE
from srdemo.ui.server.owner import REFUSED, is_key_given, without_unlocking
from srdemo.ui.widgets.plain_text import show_error

# A page cannot set a cookie, so the key goes to the server in a plain form.
_KEY_FORM = """<form class="sr-unlock">{kept}
<label>Key <input type="password" name="key" required></label> <button>Unlock</button>
</form>"""


def asset(module_file: str, name: str) -> str:
    """Return the text of a file in the `assets` folder beside a module."""
    return (Path(module_file).with_name("assets") / name).read_text(encoding="utf-8")


def apply_style() -> None:
    assets = Path(__file__).with_name("assets")
    st.set_page_config(page_title="srdemo", page_icon=assets / "icon.svg", layout="wide")
    st.html(assets / "page.css")


def show_banner(title: str, tagline: str) -> None:
    """Show a page's title in the navigation bar, where it takes no room from the page."""
    st.html(f'<div class="sr-banner"><h1>{escape(title)}</h1><p>{escape(tagline)}</p></div>')


def heading(title: str, note: str = "") -> None:
    """Show a panel's title and note. Both are rendered as Markdown, so pass no user's text."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.subheader(title, anchor=False, width="content")
        if note:
            st.caption(note)


def show_lock(title: str) -> None:
    st.title(title, anchor=False)
    where = (
        "the link that srdemo printed in the terminal at its start, "
        f"and in `{KEY_FILE}` in the data folder"
    )
    if is_key_given():
        where = f"the server’s `{KEY_VARIABLE}`"
    st.write(
        f"This page is for whoever runs srdemo. Its key is in {where}. "
        "If you came to rate, use the link that you were given."
    )
    if REFUSED in st.query_params:
        show_error("That is not the key.")
    kept = "".join(
        f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">'
        for name, value in without_unlocking(st.query_params.to_dict()).items()
    )
    st.html(_KEY_FORM.format(kept=kept))


def show_unexpected_error(error: Exception) -> bool:
    if isinstance(error, SrdemoError):
        show_error(str(error))
    else:
        show_error("Something went wrong. The details are in the terminal that runs srdemo.")
    return True
