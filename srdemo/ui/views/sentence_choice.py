"""The controls for stepping, jumping and searching through a text's or a file's sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from srdemo.languages.language import Language
from srdemo.trees.filtering import SentenceFilter
from srdemo.trees.formats.reader import BrokenSentence, Treebank
from srdemo.trees.tree import Tree
from srdemo.ui.visit.state import Bookmark
from srdemo.ui.widgets.controls import button, control
from srdemo.ui.widgets.plain_text import show_small

_TEXT_BOXES = {"word": "Word", "lemma": "Lemma", "relation": "Relation"}
_NUMBER_BOXES = {"fewest_words": "Fewest words", "most_words": "Most words"}
_NO_SEARCH = SentenceFilter()


@dataclass
class SearchableTreebank:
    """A treebank that remembers its latest search, and the digests of some of its sentences."""

    treebank: Treebank
    language: Language
    digests: dict[int, str] = field(default_factory=dict)
    _latest: tuple[SentenceFilter, Sequence[int]] | None = None

    def positions(self, search: SentenceFilter) -> Sequence[int]:
        """Return the positions of the matching sentences, counted from 1."""
        if search == _NO_SEARCH:
            return range(1, len(self.treebank.sentences) + 1)
        if not self._latest or self._latest[0] != search:
            self._latest = search, search.positions_in(self.treebank, self._lemmas_of)
        return self._latest[1]

    def _lemmas_of(self, text: str) -> list[Collection[str]]:
        return list(map(self.language.morphology.lemmas, self.language.orthography.tokenize(text)))


@dataclass(frozen=True)
class Place:
    """A bookmark in a treebank. Stepping goes by the matches of the bookmark's search."""

    searchable: SearchableTreebank
    bookmark: Bookmark

    @property
    def count(self) -> int:
        return len(self.searchable.treebank.sentences)

    @property
    def position(self) -> int:
        return min(self.bookmark.position, self.count)

    @property
    def sentence(self) -> Tree | BrokenSentence:
        return self.searchable.treebank.sentences[self.position - 1]

    @property
    def stops(self) -> Sequence[int]:
        return self.searchable.positions(self.bookmark.search)

    @property
    def earlier(self) -> Sequence[int]:
        return self.stops[: bisect_left(self.stops, self.position)]

    @property
    def later(self) -> Sequence[int]:
        return self.stops[bisect_right(self.stops, self.position) :]

    @property
    def next_tree(self) -> tuple[int, Tree] | None:
        """The next sentence that could be read, with its position."""
        found = ((at, self.searchable.treebank.sentences[at - 1]) for at in self.later)
        return next(((at, each) for at, each in found if isinstance(each, Tree)), None)

    def step_back(self) -> None:
        self.bookmark.position = self.earlier[-1] if self.earlier else self.position

    def step_on(self) -> None:
        self.bookmark.position = self.later[0] if self.later else self.position


def show_stepper(place: Place, key: str) -> None:
    """Draw the controls that move among the sentences, if there are several."""
    if place.count == 1:
        return
    button("Previous", place.step_back, disabled=not place.earlier)
    control(
        st.number_input,
        f"Sentence (1 to {place.count:,})",
        place.position,
        partial(setattr, place.bookmark, "position"),
        key=f"sentence-{key}",
        min_value=1,
        max_value=place.count,
        width=72,
        label_visibility="collapsed",
    )
    st.text(f"of {place.count:,}")
    button("Next", place.step_on, disabled=not place.later)
    is_searching = place.bookmark.search != _NO_SEARCH
    with st.popover("Search", key=f"search-{key}"):
        _show_search_boxes(place.searchable, place.bookmark, key)
        if is_searching:  # Here too, as the open popover may cover the other line.
            show_small(f"The search finds {len(place.stops):,} of {place.count:,}.")
    if is_searching:
        st.text(f"{len(place.stops):,} found")


def position_after_retyping(before: Treebank, position: int, after: Treebank) -> int:
    """Return the position to show in a text that was changed.

    It follows the sentence that was shown. It stays where it is if that sentence was the one
    changed, and is 1 if the two texts have no sentence in common.
    """
    old, new = (list(map(_content, each.sentences)) for each in (before, after))
    position = min(position, len(old))
    if matches := [place for place, each in enumerate(new, start=1) if each == old[position - 1]]:
        return min(matches, key=lambda place: abs(place - position))
    return min(position, len(new)) if set(old) & set(new) else 1


def _content(sentence: Tree | BrokenSentence) -> object:
    return (sentence.text or sentence.nodes) if isinstance(sentence, Tree) else sentence


def _show_search_boxes(searchable: SearchableTreebank, bookmark: Bookmark, key: str) -> None:
    def search_for(name: str, value: Any) -> None:
        bookmark.search = replace(bookmark.search, **{name: value})
        if bookmark.search != _NO_SEARCH and (found := searchable.positions(bookmark.search)):
            bookmark.position = found[0]

    for name, label in (_TEXT_BOXES | _NUMBER_BOXES).items():
        shown = label, getattr(bookmark.search, name), partial(search_for, name)
        if name in _TEXT_BOXES:
            control(st.text_input, *shown, key=f"{name}-{key}")
        else:
            control(st.number_input, *shown, key=f"{name}-{key}", clearable=True, min_value=1)
    st.caption("One word must fit all three boxes. Previous and Next then go by the matches.")
