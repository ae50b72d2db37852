"""The Explore page's two rating scales, and its list of the visitor's own ratings."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

import streamlit as st

from srdemo.errors import SrdemoError, StoreError
from srdemo.languages.display_spacing import evenly_spaced, finished
from srdemo.languages.punctuation import with_first_capital
from srdemo.realize.realization import Realization
from srdemo.runtime.settings import Settings
from srdemo.signatures import marked_as_parsed
from srdemo.studies.ratings import Item, Rating
from srdemo.studies.store.log import as_csv
from srdemo.trees.tree import Tree
from srdemo.ui.explore.tally import count_rated
from srdemo.ui.server.access import current_visitor, serves_only_this_computer
from srdemo.ui.server.shared import explore_ratings
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.sentence_choice import Place
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.controls import control
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small
from srdemo.ui.widgets.rating_scale import rating_scale
from srdemo.ui.widgets.session import session_object
from srdemo.ui.widgets.tables import show_table

_SHOWN_COLUMNS = ["output", "reference", "system", "criterion", "score"]
_MOST_SHOWN = 20


@dataclass
class _Scale:
    """The item on a scale, when it came on screen, and why saving its rating failed, if it did."""

    item: Item
    shown_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    failure: str = ""


@dataclass
class _Scales:
    """The scales on the page. `has_gone_on` is set when a rating has brought the next sentence."""

    by_criterion: dict[str, _Scale] = field(default_factory=dict)
    has_gone_on: bool = False


def show_scales(selection: Selection, realization: Realization, place: Place | None) -> None:
    """Show both scales. Once they are saved, the sentence that follows `place` comes."""
    settings = selection.settings
    item = Item(
        criterion="readability",
        source=selection.digest,
        system=settings.system_name,
        track=settings.track,
        output=realization.text,
        reference="",
        signature=marked_as_parsed(realization.signature, bool(selection.tree.prediction)),
        sent_id=selection.tree.sent_id,
    )
    left, right = (
        column.container(border=True, height="stretch", gap="xxsmall", key=name)
        for column, name in zip(
            st.columns(2, gap="xsmall"), ("readability", "meaning"), strict=True
        )
    )
    items = [item]
    with right:
        if reference := _reference(selection):
            items.append(replace(item, criterion="meaning", reference=reference))
    scales = session_object(_Scales)

    def go_on() -> None:
        if place and (following := place.next_tree) and all(map(_saved, items)):
            place.bookmark.position, scales.has_gone_on = following[0], True

    for panel, each in zip((left, right), items, strict=False):
        with panel:
            _show_scale(each, go_on, takes_focus=scales.has_gone_on and each is item)
    scales.has_gone_on = False
    with left:
        show_small("Ignore spacing, capitals and hyphens.")


def show_tally(place: Place, shown: Tree, settings: Settings) -> None:
    """Show how many of a file's sentences the visitor has rated, with their download."""
    try:
        count = count_rated(place, shown, settings)
    except StoreError:
        return  # The list of ratings shows the cause.
    if count:
        st.text(f"{'All ' * (count == place.count)}{count:,} of {place.count:,} rated")
        _show_download("Download my ratings", "tertiary")
    else:
        st.text("Save both scales, and the next sentence comes.")


def _show_download(label: str, kind: Literal["secondary", "tertiary"] = "secondary") -> None:
    store, visitor = explore_ratings(), current_visitor()
    st.download_button(
        label,
        lambda: as_csv(store.made_by(visitor)),
        "explore-ratings.csv",
        "text/csv",
        on_click="ignore",
        type=kind,
    )


def show_own_ratings() -> None:
    try:
        ratings = explore_ratings().made_by(current_visitor())
    except StoreError as error:
        show_error(f"Ratings cannot be saved. {error}")
        return
    if not ratings:
        return
    with st.container(border=True, gap="xsmall", key="own-ratings"):
        heading(f"Your ratings ({len(ratings):,})", "Made in this browser, newest first.")
        latest = ratings[::-1][:_MOST_SHOWN]
        show_table(
            [
                {name.capitalize(): str(getattr(each, name)) for name in _SHOWN_COLUMNS}
                for each in latest
            ]
        )
        if len(ratings) > len(latest):
            show_small(f"These are the latest {len(latest)}. The download has them all.")
        with st.container(horizontal=True, vertical_alignment="center"):
            _show_download("Download as CSV")
            if serves_only_this_computer():
                show_small(f"Everyone's ratings are in {explore_ratings().log_path}")
        if cause := explore_ratings().why_log_is_behind():
            show_notice(
                "Your ratings are safe, but the CSV log is behind, and will catch up when it can "
                f"be written. Is it open in a spreadsheet? {cause}"
            )


def _reference(selection: Selection) -> str:
    tree, language = selection.tree, selection.language
    if tree.words:
        return evenly_spaced(finished(tree.text or tree.words, language))
    references, digest = current_visit().references, selection.digest
    if not (text := tree.text):
        control(
            st.text_input,
            "Meaning needs a reference. Type the sentence that this tree should say.",
            text := references.get(digest, ""),
            lambda typed: references.update({digest: typed}),
            key=f"reference-{digest}",
        )
    return with_first_capital(" ".join(text.split()))


def _saved(item: Item) -> Rating | None:
    try:
        return explore_ratings().rating_of(current_visitor(), item)
    except StoreError:
        return None  # The list of ratings shows the cause.


def _show_scale(item: Item, after_saving: Callable[[], None], takes_focus: bool) -> None:
    key = f"scale-{hashlib.sha256(ascii(item).encode()).hexdigest()[:16]}"
    scales = session_object(_Scales).by_criterion
    if item.criterion not in scales or scales[item.criterion].item != item:
        scales[item.criterion] = _Scale(item)
    scale = scales[item.criterion]

    def save(score: int) -> None:
        try:
            explore_ratings().save(current_visitor(), item, score, scale.shown_at)
        except SrdemoError as error:
            scale.failure = str(error)
        else:
            after_saving()

    saved = _saved(item)
    rated = replace(item, reference=saved.reference) if saved else item
    rating_scale(rated, key, saved.score if saved else None, save, takes_focus)
    if rated != item:
        show_small("You have rated this sentence already, against the reference shown.")
    if scale.failure:
        show_error(f"This rating was not saved. {scale.failure}")
        scale.failure = ""
