"""Getting a tree from the visitor: typed text or trees, an example, or a file."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from srdemo.examples.catalogue import Example, examples
from srdemo.languages.language import Language
from srdemo.parsing.folder import find_parser
from srdemo.trees.formats.reader import parse
from srdemo.trees.tree import Tree
from srdemo.ui.server.demo import is_demo
from srdemo.ui.views.given_input import is_refused_by_demo, tree_in
from srdemo.ui.views.handover import handed_tree
from srdemo.ui.views.settings_panel import chosen_language
from srdemo.ui.widgets.plain_text import show_small

_SOURCES = ("Type", "Example") if is_demo() else ("Type", "Example", "Upload")
_BOX_HEIGHT, _TALL_BOX_HEIGHT = 68, 170
_AS_COLUMNS = 'font: 0.8rem "Source Code Pro", monospace; white-space: pre;'


def choose_source() -> str:
    handed = handed_tree()
    sources = [*_SOURCES, handed[0]] if handed else list(_SOURCES)
    if st.session_state.get("source") not in sources:
        st.session_state["source"] = _SOURCES[0]
    choice = st.segmented_control(
        "Start from", sources, required=True, key="source", persist_state="session"
    )
    return choice or _SOURCES[0]


def choose_tree(source: str) -> Tree | None:
    """All three inputs stay on the page, hidden, so that switching between them loses nothing."""
    hidden = ", ".join(f".st-key-from-{other}" for other in _SOURCES if other != source)
    st.html(f"<style>:is({hidden}), div:has(> :is({hidden})) {{ display: none; }}</style>")
    language = chosen_language()
    of_language = examples(language.code)
    with st.container(key="from-Type", gap="xsmall"):
        typed = _typed(language)
    with st.container(key="from-Example"):
        example = _example(of_language, language)
    uploaded = None
    if "Upload" in _SOURCES:
        with st.container(key="from-Upload"):
            uploaded = _uploaded()
    if source == "Example":
        return parse(example).trees[0] if example else None
    if source == "Type" and typed is None:
        return parse(of_language[0].source).trees[0] if of_language else None
    if (handed := handed_tree()) and source == handed[0]:
        show_small(f"Id: {handed[1].sent_id}, line {handed[1].line:,}.")
        return None if is_refused_by_demo(handed[1]) else handed[1]
    data = typed if source == "Type" else uploaded
    return None if data is None else tree_in(data, source)


def _example(of_language: tuple[Example, ...], language: Language) -> str | None:
    if not of_language:
        show_small(f"There are no examples for {language.name}. Type or upload your own.")
        return None
    by_title = {example.title: example for example in of_language}
    choice, note, source = st.columns([2, 5, 1.3], vertical_alignment="center")
    title = choice.selectbox(
        "Example", by_title, label_visibility="collapsed", key="example", persist_state="session"
    )
    example = by_title[title]
    with note:
        show_small(example.note)
    with source.popover("CoNLL-U", width="stretch"):
        st.code(example.source.strip(), language=None)
        st.caption("A model-labelled tree. Change it under “What if” on Explore.")
    return example.source


def _typed(language: Language) -> str | None:
    earlier = st.session_state.get("typed", "")
    if "\t" in earlier:
        st.html(f"<style>div.st-key-typed textarea {{ {_AS_COLUMNS} }}</style>")
    with st.container(horizontal=True):
        text = st.text_area(
            "A sentence, a paragraph or a tree",
            placeholder=_invitation(language),
            height=_TALL_BOX_HEIGHT if earlier.count("\n") > 1 else _BOX_HEIGHT,
            label_visibility="collapsed",
            key="typed",
            persist_state="session",
        )
        # Leaving the box is what sends its text, so the button has nothing more to do.
        st.button("Go", type="primary", width=80, help="Or press Ctrl+Enter.")
    return text if text.strip() else None


def _invitation(language: Language) -> str:
    if not find_parser(language):
        return f"Paste a tree. There is no parser here for {language.name}."
    invitation = f"Type a sentence in {language.name}, or paste a paragraph or a tree."
    if examples(language.code):
        return f"{invitation} Until then, this page shows an example."
    return invitation


def _uploaded() -> bytes | None:
    """The file is kept apart from the uploader, which a visit to another page empties."""
    state = st.session_state
    shown = st.file_uploader(
        "A file of text, or of trees: CoNLL-U, a table, or the shared task's formats",
        key="uploader",
        on_change=lambda: state.update({"uploaded": state["uploader"]}),
    )
    file: UploadedFile | None = state.get("uploaded")
    if file and not shown:
        show_small(f"Showing {file.name}, which you uploaded earlier.")
    return file.getvalue() if file else None
