"""Reading what a visitor typed or uploaded, and parsing or completing the chosen sentence."""

from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from srdemo.errors import InputError
from srdemo.languages.language import Language
from srdemo.parsing.draft import Draft, Unparsed, read_draft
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
from srdemo.ui.views.sentence_choice import (
    Place,
    SearchableTreebank,
    position_after_retyping,
    show_stepper,
)
from srdemo.ui.views.waiting import answer_to
from srdemo.ui.visit.handover import SentFile, send_to_evaluate
from srdemo.ui.visit.state import Bookmark, Source
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES, FormatChoice
from srdemo.ui.widgets.plain_text import show_error, show_notice
from srdemo.ui.widgets.session import session_object

# All visitors share one process, and this much takes it a few seconds.
_MOST_CHARACTERS = DEMO_TEXT_CHARACTERS if is_demo() else 20_000
_BROKEN_LISTED = 20


class GivenInput(NamedTuple):
    """A typed text or an uploaded file, with the name that Evaluate would show for it."""

    source: Source
    name: str
    data: str | bytes


class ChosenTree(NamedTuple):
    """The tree to show, if there is one. One of a text or a file has its place and its input."""

    tree: Tree | None = None
    place: Place | None = None
    given: GivenInput | None = None
    read_as: str = ""


@dataclass
class _Reading:
    """One input as it was read. `parsed` is set once any text in it has been parsed."""

    of: tuple[int, FormatChoice, str]
    draft: Draft | InputError
    parsed: SearchableTreebank | None = None


@dataclass
class _Readings:
    """Each source's latest reading, and the last treebank that it gave."""

    latest: dict[Source, _Reading] = field(default_factory=dict)
    shown: dict[Source, Treebank] = field(default_factory=dict)


def tree_in(
    given: GivenInput, bookmark: Bookmark, language: Language, stepper: DeltaGenerator
) -> ChosenTree:
    """Draw any errors and notices, and in `stepper` the controls that choose a sentence."""
    if is_demo() and len(given.data) > DEMO_PASTED_CHARACTERS:
        show_error(
            f"The box holds {len(given.data):,} characters; this demo’s limit is "
            f"{DEMO_TEXT_CHARACTERS:,} for text, and {DEMO_PASTED_CHARACTERS:,} for trees."
        )
        return ChosenTree()
    choice = FORMAT_CHOICES[bookmark.format]
    reading = _read(given, choice, language)
    if isinstance(draft := reading.draft, InputError):
        show_error(str(draft))
        return ChosenTree()
    if not reading.parsed:
        if not (treebank := _with_text_parsed(draft, language)):
            return ChosenTree()
        reading.parsed = SearchableTreebank(treebank, language)
    _keep_place(given.source, bookmark, treebank := reading.parsed.treebank)
    place = Place(reading.parsed, bookmark)
    with stepper:
        show_stepper(place, given.source)
    for notice in treebank.notices:
        if notice.kind != "parsed":  # Each parsed tree has a note of its own.
            show_notice(notice)
    _list_broken(treebank)
    read_as = "text, and parsed by a model" if draft.is_text else FORMAT_NAMES[draft.format]
    return ChosenTree(_completed(place.sentence, language), place, given, read_as)


def offer_evaluating(chosen: ChosenTree) -> None:
    """Offer the owner to send an input of several sentences to Evaluate."""
    place, given = chosen.place, chosen.given
    if place and given and place.count > 1 and is_owner() and st.button("Evaluate them all"):
        data = given.data.encode() if isinstance(given.data, str) else given.data
        send_to_evaluate(SentFile(given.name, data, FORMAT_CHOICES[place.bookmark.format]))


def is_refused_by_demo(tree: Tree) -> bool:
    """Show an error and return True if the tree is too large for the demo to draw or realize."""
    try:
        check_demo_size(tree)
    except InputError as error:
        show_error(str(error))
        return True
    return False


def _read(given: GivenInput, choice: FormatChoice, language: Language) -> _Reading:
    """Read an input once. The result is kept in the session, and so is freed when that ends."""
    latest, of = session_object(_Readings).latest, (hash(given.data), choice, language.code)
    if given.source not in latest or latest[given.source].of != of:
        draft: Draft | InputError
        with st.spinner("Reading…"):
            try:
                draft = read_draft(
                    given.data,
                    language,
                    choice.format,
                    lines=choice.lines,
                    most_characters=_MOST_CHARACTERS,
                )
            except InputError as error:
                draft = InputError(str(error))  # Its traceback would keep the input in memory.
            latest[given.source] = _Reading(of, draft)
    return latest[given.source]


def _keep_place(source: Source, bookmark: Bookmark, treebank: Treebank) -> None:
    """Move the bookmark if the input's sentences have changed since the last run."""
    shown = session_object(_Readings).shown
    before, shown[source] = shown.get(source, treebank), treebank
    if before is not treebank and bookmark.position > 1:
        position = position_after_retyping(before, bookmark.position, treebank)
        if position != bookmark.position:
            bookmark.position = position
            st.rerun()  # The browser's copy of the visit is made as a run starts.


def _with_text_parsed(draft: Draft, language: Language) -> Treebank | None:
    """Parse a text. A file of trees may be large, so each is completed only when it is shown."""
    if not draft.is_text:
        return draft.finished(tree for tree in draft.unparsed if isinstance(tree, Tree))
    if (trees := _parsed(draft.unparsed, language)) is None:
        return None
    return draft.finished(trees, foreign_notices(draft.unparsed, parser_for(language)))


def _completed(sentence: Tree | BrokenSentence, language: Language) -> Tree | None:
    """Return the tree with any missing columns filled in, or show an error and return None."""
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
