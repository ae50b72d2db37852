"""Getting a tree from the visitor: an example, pasted text or a file."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from srdemo.errors import InputError
from srdemo.examples.catalogue import examples
from srdemo.trees.formats.reader import BrokenSentence, Treebank, parse
from srdemo.trees.tree import InputFormat, Tree
from srdemo.ui.server.owner import is_owner
from srdemo.ui.views.handover import SentFile, handed_tree, send_to_evaluate
from srdemo.ui.views.sentence_choice import choose_sentence
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small

_SOURCES = ("Example", "Paste", "Upload")
_BROKEN_LISTED = 20


def choose_source() -> str:
    handed = handed_tree()
    sources = [*_SOURCES, handed[0]] if handed else list(_SOURCES)
    st.session_state.setdefault("source", "Example")
    choice = st.segmented_control(
        "Tree", sources, required=True, key="source", persist_state="session"
    )
    return choice or "Example"


def choose_tree(source: str) -> Tree | None:
    """All three inputs stay on the page, hidden, so that switching between them loses nothing."""
    hidden = ", ".join(f".st-key-from-{other}" for other in _SOURCES if other != source)
    st.html(f"<style>:is({hidden}), div:has(> :is({hidden})) {{ display: none; }}</style>")
    with st.container(key="from-Example"):
        example = _example()
    with st.container(key="from-Paste"):
        pasted = _pasted()
    with st.container(key="from-Upload"):
        uploaded = _uploaded()
    if source == "Example":
        return parse(example).trees[0]
    if (handed := handed_tree()) and source == handed[0]:
        show_small(f"Id: {handed[1].sent_id}, line {handed[1].line:,}.")
        return handed[1]
    data = pasted if source == "Paste" else uploaded
    return None if data is None else _tree_in(data, source)


def _example() -> str:
    by_title = {example.title: example for example in examples()}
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


def _pasted() -> str | None:
    text = st.text_area(
        "Trees in CoNLL-U, or in the shared task's shallow or deep format",
        placeholder=examples()[1].source,
        height=170,
        key="pasted",
        persist_state="session",
    )
    # Leaving the box is what sends its text, so the button has nothing more to do.
    st.button("Show the tree", type="primary")
    return text or None


def _uploaded() -> bytes | None:
    """The file is kept apart from the uploader, which a visit to another page empties."""
    state = st.session_state
    shown = st.file_uploader(
        "A file in CoNLL-U, or in the shared task's shallow or deep format",
        key="uploader",
        on_change=lambda: state.update({"uploaded": state["uploader"]}),
    )
    file: UploadedFile | None = state.get("uploaded")
    if file and not shown:
        show_small(f"Showing {file.name}, which you uploaded earlier.")
    return file.getvalue() if file else None


def _tree_in(data: str | bytes, source: str) -> Tree | None:
    left, right = st.columns([5, 2], vertical_alignment="bottom")
    stepper = left.container(horizontal=True, vertical_alignment="bottom")
    controls = right.container(
        horizontal=True, vertical_alignment="bottom", horizontal_alignment="right"
    )
    choice = controls.selectbox(
        "Input format", FORMAT_CHOICES, width=120, key=f"format-{source}", persist_state="session"
    )
    treebank = _read(data, FORMAT_CHOICES[choice], source)
    if isinstance(treebank, InputError):
        show_error(str(treebank))
        return None
    with stepper:
        sentence = choose_sentence(treebank, source)
    if len(treebank.sentences) > 1 and is_owner() and controls.button("Evaluate them all"):
        name = "The pasted trees" if isinstance(data, str) else st.session_state["uploaded"].name
        content = data.encode() if isinstance(data, str) else data
        send_to_evaluate(SentFile(name, content, treebank.format))
    for notice in treebank.notices:
        show_notice(notice)
    _list_broken(treebank)
    if isinstance(sentence, BrokenSentence):
        show_error(sentence.message)
        return None
    return sentence


def _read(
    data: str | bytes, input_format: InputFormat | None, source: str
) -> Treebank | InputError:
    """Read once, and kept with the visitor's session, so it is freed when they leave."""
    key, given = f"read-{source}", (hash(data), input_format)
    if st.session_state.get(key, (None,))[0] != given:
        with st.spinner("Reading…"):
            try:
                st.session_state[key] = given, parse(data, input_format)
            except InputError as error:
                st.session_state[key] = given, InputError(str(error))
            if source == "Upload":  # A pasted text is being edited, so its place is kept.
                st.session_state.pop("position-Upload", None)
    result: Treebank | InputError = st.session_state[key][1]
    return result


def _list_broken(treebank: Treebank) -> None:
    numbered = enumerate(treebank.sentences, start=1)
    broken = [f"Sentence {n}. {s.message}" for n, s in numbered if isinstance(s, BrokenSentence)]
    if broken and len(treebank.sentences) > 1:
        with st.expander(
            f"{len(broken):,} of {len(treebank.sentences):,} sentences cannot be read"
        ):
            listed = broken[:_BROKEN_LISTED]
            if rest := len(broken) - len(listed):
                listed.append(f"…and {rest:,} more.")
            st.text("\n".join(listed))
