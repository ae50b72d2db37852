"""From what a visitor typed or uploaded to one of its trees, parsed or completed if need be."""

import streamlit as st

from srdemo.errors import InputError
from srdemo.languages.language import Language
from srdemo.parsing.draft import PARSED_NOTICE, Draft, Unparsed, read_draft
from srdemo.parsing.folder import parser_for
from srdemo.parsing.foreign import foreign_notices
from srdemo.runtime.messages import Parse
from srdemo.trees.formats.reader import EMPTY_LINE, FORMAT_NAMES, BrokenSentence, Treebank
from srdemo.trees.tree import Tree
from srdemo.ui.server.demo import (
    DEMO_PASTED_CHARACTERS,
    DEMO_TEXT_CHARACTERS,
    check_demo_size,
    is_demo,
)
from srdemo.ui.server.owner import is_owner
from srdemo.ui.views.handover import SentFile, send_to_evaluate
from srdemo.ui.views.sentence_choice import choose_sentence, forget_search
from srdemo.ui.views.settings_panel import chosen_language
from srdemo.ui.views.waiting import answer_to
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES, FormatChoice
from srdemo.ui.widgets.plain_text import show_error, show_notice

# All visitors share one process, and this much takes it a few seconds.
_MOST_CHARACTERS = DEMO_TEXT_CHARACTERS if is_demo() else 20_000
_BROKEN_LISTED = 20


def tree_in(data: str | bytes, source: str) -> Tree | None:
    if is_demo() and len(data) > DEMO_PASTED_CHARACTERS:
        show_error(
            f"The box holds {len(data):,} characters; this demo’s limit is "
            f"{DEMO_TEXT_CHARACTERS:,} for text, and {DEMO_PASTED_CHARACTERS:,} for trees."
        )
        return None
    left, right = st.columns([5, 2], vertical_alignment="bottom")
    stepper = left.container(horizontal=True, vertical_alignment="bottom")
    controls = right.container(
        horizontal=True, vertical_alignment="bottom", horizontal_alignment="right"
    )
    name = controls.selectbox(
        "Input format",
        FORMAT_CHOICES,
        format_func=lambda name: "Detect format" if name == "Detect" else name,
        label_visibility="collapsed",
        width=150,
        key=f"format-{source}",
        persist_state="session",
    )
    choice, language = FORMAT_CHOICES[name], chosen_language()
    draft = _read(data, choice, language, source)
    if isinstance(draft, InputError):
        show_error(str(draft))
        return None
    with stepper:
        if not (treebank := _with_text_parsed(draft, language, source)):
            return None
        kind = "text, and parsed by a model" if draft.is_text else FORMAT_NAMES[draft.format]
        sentence = choose_sentence(treebank, kind, source)
    if len(treebank.sentences) > 1 and is_owner() and controls.button("Evaluate them all"):
        title = "What you typed" if isinstance(data, str) else st.session_state["uploaded"].name
        send_to_evaluate(SentFile(title, data.encode() if isinstance(data, str) else data, choice))
    for notice in treebank.notices:
        if notice != PARSED_NOTICE:  # Each tree says so itself.
            show_notice(notice)
    _list_broken(treebank)
    if isinstance(sentence, Tree) and is_refused_by_demo(sentence):
        return None
    if isinstance(sentence, Tree) and sentence.lacks:
        for notice in foreign_notices([sentence], parser_for(language)):
            show_notice(notice)
        if not (completed := _parsed([sentence], language)):
            return None
        sentence = completed[0]
    if isinstance(sentence, BrokenSentence):
        show_error(sentence.message)
        return None
    return sentence


def is_refused_by_demo(tree: Tree) -> bool:
    """If so, the cause is on the page. It comes before any drawing, which is work too."""
    try:
        check_demo_size(tree)
    except InputError as error:
        show_error(str(error))
        return True
    return False


def _read(
    data: str | bytes, choice: FormatChoice, language: Language, source: str
) -> Draft | InputError:
    """Read once, and kept with the visitor's session, so it is freed when they leave."""
    state, key, given = st.session_state, f"read-{source}", (hash(data), choice, language.code)
    if state.get(key, (None,))[0] != given:
        result: Draft | InputError
        with st.spinner("Reading…"):
            try:
                result = read_draft(
                    data,
                    language,
                    choice.format,
                    lines=choice.lines,
                    most_characters=_MOST_CHARACTERS,
                )
            except InputError as error:
                result = InputError(str(error))
            state[key] = given, result
            state.pop(f"treebank-{source}", None)
            if source == "Upload":  # A typed text is being edited, so its place is kept.
                state.pop("position-Upload", None)
                forget_search(source)
    read: Draft | InputError = state[key][1]
    return read


def _with_text_parsed(draft: Draft, language: Language, source: str) -> Treebank | None:
    """A file of trees may be large, so what they lack is filled in only as each is shown."""
    key = f"treebank-{source}"
    if key not in st.session_state:
        if not draft.is_text:
            st.session_state[key] = draft.finished(t for t in draft.unparsed if isinstance(t, Tree))
        elif (trees := _parsed(draft.unparsed, language)) is not None:
            notices = foreign_notices(draft.unparsed, parser_for(language))
            st.session_state[key] = draft.finished(trees, notices)
    treebank: Treebank | None = st.session_state.get(key)
    return treebank


def _parsed(unparsed: list[Unparsed], language: Language) -> list[Tree | BrokenSentence] | None:
    return answer_to(Parse(tuple(unparsed), str(parser_for(language).path)), "Parsing…")


def _list_broken(treebank: Treebank) -> None:
    broken = [
        f"Sentence {number}. {each.message}"
        for number, each in enumerate(treebank.sentences, start=1)
        if isinstance(each, BrokenSentence) and each.cause != EMPTY_LINE
    ]
    if broken and len(treebank.sentences) > 1:
        with st.expander(
            f"{len(broken):,} of {len(treebank.sentences):,} sentences cannot be read"
        ):
            listed = broken[:_BROKEN_LISTED]
            if rest := len(broken) - len(listed):
                listed.append(f"…and {rest:,} more.")
            st.text("\n".join(listed))
