"""The controls that get a tree from the visitor: typed text or trees, an example, or a file."""

from functools import partial

import streamlit as st

from srdemo.examples.catalogue import Example, examples
from srdemo.languages.language import Language
from srdemo.parsing.folder import find_parser
from srdemo.trees.formats.reader import parse
from srdemo.ui.server.demo import is_demo
from srdemo.ui.views.given_input import ChosenTree, GivenInput, is_refused_by_demo, tree_in
from srdemo.ui.visit.kept_file import UploadedBytes
from srdemo.ui.visit.state import Bookmark, Source, Visit
from srdemo.ui.widgets.controls import control, field_control, had_no_callback, run_missed_callback
from srdemo.ui.widgets.plain_text import show_small

_SOURCES: tuple[Source, ...] = ("Type", "Example") if is_demo() else ("Type", "Example", "Upload")
_BOX_HEIGHT = 68
_AS_LINES = "min-height: 4.25rem;"
_AS_COLUMNS = 'font: 0.8rem "Source Code Pro", monospace; white-space: pre;'


def choose_source(visit: Visit) -> None:
    origin = visit.handed.origin if visit.handed else ""
    sources = [*_SOURCES, "Handed"] if origin else _SOURCES
    control(
        st.segmented_control,
        "Start from",
        visit.source if visit.source in sources else _SOURCES[0],
        partial(setattr, visit, "source"),
        key=f"source-{origin}",
        options=sources,
        format_func=lambda source: origin if source == "Handed" else source,
        required=True,
        label_visibility="collapsed",
    )


def choose_tree(visit: Visit) -> ChosenTree:
    """Draw the input for the visit's source, and return the tree that it gives."""
    # The other inputs stay on the page, hidden, so that switching between them loses nothing.
    hidden = ", ".join(f".st-key-from-{other}" for other in _SOURCES if other != visit.source)
    st.html(f"<style>:is({hidden}), div:has(> :is({hidden})) {{ display: none; }}</style>")
    language = visit.language
    with st.container(horizontal=True, gap="xsmall", key="input-row"):
        with st.container(key="from-Type", gap=None):
            _show_text_box(visit, language)
        with st.container(key="from-Example"):
            example = _choose_example(visit, language)
        if "Upload" in _SOURCES:
            with st.container(key="from-Upload", horizontal=True, vertical_alignment="center"):
                _choose_file(visit)
        stepper = st.container(
            horizontal=True,
            vertical_alignment="center",
            gap="xsmall",
            width="content",
            key="stepper",
        )
    if visit.source == "Type" and visit.text.strip():
        typed = GivenInput("Type", "What you typed", visit.text)
        return tree_in(typed, visit.in_text, language, stepper)
    if visit.source == "Upload" and (file := visit.file):
        chosen = tree_in(
            GivenInput("Upload", file.name, file.data), visit.in_file, language, stepper
        )
        if chosen.tree and not file.packed and chosen.tree != visit.tree_of_file:
            visit.tree_of_file = chosen.tree
            st.rerun()  # The browser's copy of the visit is made as a run starts.
        return chosen
    if visit.source == "Handed" and visit.handed:
        tree = visit.handed.tree
        return ChosenTree(None if is_refused_by_demo(tree) else tree)
    if visit.source == "Upload" or not example:
        return ChosenTree()
    shown = example if visit.source == "Example" else examples(language.code)[0]
    return ChosenTree(parse(shown.source).trees[0])


def _choose_example(visit: Visit, language: Language) -> Example | None:
    if not (by_title := {example.title: example for example in examples(language.code)}):
        show_small(f"There are no examples for {language.name}. Type or upload your own.")
        return None
    example = by_title.get(visit.example) or next(iter(by_title.values()))
    choice, note, source = st.columns([2, 5, 1.3], vertical_alignment="center")
    control(
        choice.selectbox,
        "Example",
        example.title,
        partial(setattr, visit, "example"),
        key=f"example-{language.code}",
        options=list(by_title),
        label_visibility="collapsed",
    )
    with note:
        show_small(example.note)
    with source.popover("CoNLL-U", width="stretch"):
        st.code(example.source.strip(), language=None)
        st.caption("A model-labelled tree. Change it under “What if” on Explore.")
    return example


def _show_text_box(visit: Visit, language: Language) -> None:
    style = _AS_COLUMNS * ("\t" in visit.text) + _AS_LINES * ("\n" in visit.text.strip())
    st.html(f"<style>div.st-key-typed textarea {{ {style} }}</style>")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        field_control(
            st.text_area,
            "A sentence, a paragraph or a tree",
            visit,
            "text",
            key="typed",
            placeholder=_placeholder(language),
            height=_BOX_HEIGHT,
            label_visibility="collapsed",
        )
        # Leaving the box is what sends its text, so the button has nothing more to do.
        st.button("Go", type="primary", width=64)


def _placeholder(language: Language) -> str:
    if not find_parser(language):
        return f"Paste a tree. There is no parser here for {language.name}."
    invitation = f"Type a sentence in {language.name}, or paste a paragraph or a tree."
    if examples(language.code):
        return f"{invitation} Until then, this page shows an example."
    return invitation


def _choose_file(visit: Visit) -> None:
    """Draw the uploader. The visit keeps the file, as a look at another page empties the widget."""

    def take_file() -> None:
        given = st.session_state["uploader"]
        file = UploadedBytes(given.name, given.getvalue()) if given else None
        visit.file, visit.source, visit.tree_of_file = file, "Upload", None
        visit.in_file = Bookmark(format=visit.in_file.format)

    shown = st.file_uploader(
        "A file of text or of trees",
        key="uploader",
        on_change=take_file,
        label_visibility="collapsed",
    )
    if had_no_callback("uploader") and shown:
        run_missed_callback(take_file)
    if not shown:
        hint = "Text, or trees as CoNLL-U, as a table or in the shared task’s formats."
        show_small(f"Showing {visit.file.name}." if visit.file else hint)
