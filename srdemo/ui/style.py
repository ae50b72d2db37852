"""The page's frame, and the few styles that the theme cannot set."""

from pathlib import Path

import streamlit as st

ASSETS = Path(__file__).with_name("assets")


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def apply_style() -> None:
    st.set_page_config(page_title="srdemo", page_icon=ASSETS / "icon.svg", layout="wide")
    st.html(ASSETS / "page.css")
    st.html(ASSETS / "views.css")
