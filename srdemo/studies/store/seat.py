"""One rater's way through a study: the screen that is due, and the answers to it."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from srdemo.errors import InputError
from srdemo.studies.design.screens import Screen, briefing_steps, items_for, screen_in_batch
from srdemo.studies.methods.registry import method_named
from srdemo.studies.ratings import Rating, now
from srdemo.studies.store import answers
from srdemo.studies.store.assignments import (
    UNRATED_MINUTES,
    Assignment,
    assign_batches,
    assignments_of,
    batches_for,
    record_progress,
)
from srdemo.studies.store.database import insert_rating
from srdemo.studies.store.studies import StoredStudy, study_called
from srdemo.studies.study import JOINER, Study

_TIME = re.compile(r"[\d-]{10}T[\d:.]{12}Z")


class UnknownLink(InputError):
    def __init__(self) -> None:
        super().__init__("This link opens no study. Check that all of it was copied.")


@dataclass(frozen=True)
class View:
    """A screen and what its page needs. `rater` is the rater's name, or else their pseudonym."""

    stored: StoredStudy
    screen: Screen
    from_prolific: bool = False
    rater: str = ""
    last_comment: str = ""


class Seat:
    """The rater who has this token, for the length of one transaction."""

    def __init__(self, connection: sqlite3.Connection, token: str) -> None:
        query = (
            "SELECT study, pseudonym, name, is_excluded, prolific_pid FROM raters WHERE token = ?"
        )
        if not (row := connection.execute(query, (token,)).fetchone()):
            raise UnknownLink
        self._connection, self._token = connection, token
        study, self._pseudonym, self._name, self._is_excluded, self._prolific_pid = row
        self._stored = study_called(connection, study)
        self._study, self._wording = self._stored.study, self._stored.wording
        self._key = study, self._pseudonym

    def view(self) -> View:
        screen, name = self._screen(), self._name or self._pseudonym
        comment = answers.last_comment(self._connection, self._key) if screen.kind == "done" else ""
        return View(self._stored, screen, bool(self._prolific_pid), name, comment)

    def has_rated(self, screen_id: str) -> bool:
        """Tell whether the item that a screen showed has a rating by this rater."""
        if not (parts := re.fullmatch(r"(\d{1,9})\.\d+\.(\d{1,9})(?:\.(\d{1,9}))?", screen_id)):
            return False
        place, position, restarts = (int(each or 0) for each in parts.groups())
        shown = self._assignments()[place - 1 : place]
        return restarts == self._stored.restarts and any(each.rated > position for each in shown)

    def start(self, questionnaire: Sequence[str]) -> None:
        if self._wording.consent:
            query = "UPDATE raters SET consented_at = ? WHERE token = ?"
            self._connection.execute(query, (now(), self._token))
        questions = self._wording.questions
        answers.record_questionnaire(self._connection, self._key, questions, questionnaire)
        assign_batches(self._connection, self._study, self._pseudonym)

    def brief(self) -> None:
        """Move on from an instruction or practice screen."""
        current = self._current()
        self._record(replace(current, briefed=current.briefed + 1, active_at=now()))

    def rate(self, fields: Mapping[str, str], shown_at: str, comment: str = "") -> None:
        """Save the rating of the item that is due, from the fields that its template sent."""
        current = self._current()
        rating = rating_of(self._study, self._pseudonym, current, fields, shown_at)
        insert_rating(self._connection, rating)
        if self._wording.takes_comments:
            item = rating.batch, rating.position
            answers.record_answer(self._connection, self._key, answers.ON_AN_ITEM, comment, item)
        self._record(replace(current, rated=rating.position, active_at=rating.submitted_at))
        if rating.position == current.size:
            assign_batches(self._connection, self._study, self._pseudonym)

    def comment_at_the_end(self, comment: str) -> None:
        if self._wording.takes_comments and self._screen().kind == "done":
            answers.record_answer(self._connection, self._key, answers.AT_THE_END, comment)

    def _screen(self) -> Screen:
        assignments = self._assignments()
        if self._is_excluded or (assignments and all(each.is_excluded for each in assignments)):
            return Screen("excluded")
        if assignments and not any(each.is_due for each in assignments):
            return Screen("done")
        if not assignments or not self._stored.is_open:
            return welcome_screen(self._connection, self._stored)
        place, current = next((n, each) for n, each in enumerate(assignments) if each.is_due)
        criterion, briefed = self._study.batches[current.batch].criterion, current.briefed
        if any(self._study.batches[a.batch].criterion == criterion for a in assignments[:place]):
            briefed = briefing_steps(self._study, self._wording, criterion)
        screen_id = f"{place + 1}.{briefed}.{current.rated}"
        if self._stored.restarts:  # An old tab may show an item of the earlier draft.
            screen_id += f".{self._stored.restarts}"
        progress = self._pseudonym, screen_id, briefed, current.rated
        return screen_in_batch(self._study, self._wording, current.batch, *progress)

    def _assignments(self) -> list[Assignment]:
        return assignments_of(self._connection, *self._key)

    def _current(self) -> Assignment:
        return next(each for each in self._assignments() if each.is_due)

    def _record(self, assignment: Assignment) -> None:
        record_progress(self._connection, *self._key, assignment)


def welcome_screen(connection: sqlite3.Connection, stored: StoredStudy) -> Screen:
    """Return the first screen for a newcomer: the welcome, or that the study is closed or full.

    The welcome's id depends on its wording, so that consent is never taken to another text.
    A full screen's `number` is the minutes within which a place may come free, or else 0.
    """
    if not stored.is_open:
        return Screen("closed")
    if not batches_for(connection, stored.study, []):
        may_free_up = batches_for(connection, stored.study, [], soon=True)
        return Screen("full", number=UNRATED_MINUTES if may_free_up else 0)
    return Screen("welcome", f"welcome-{stored.wording.fingerprint}")


def rating_of(
    study: Study, rater: str, assignment: Assignment, fields: Mapping[str, str], shown_at: str
) -> Rating:
    """Build the log's row for the assignment's next item."""
    batch = study.batches[assignment.batch]
    item = items_for(study, assignment.batch, rater)[assignment.rated]
    response = method_named(study.design.method).read_response(study, item, fields)
    systems, submitted_at = study.systems_of(item), now()
    # The browser sends `shown_at`, so it counts only if it lies between two of the server's times.
    is_credible = _TIME.fullmatch(shown_at) and assignment.active_at <= shown_at <= submitted_at
    return Rating(
        study=study.name,
        rater=rater,
        batch=assignment.batch,
        position=assignment.rated + 1,
        criterion=batch.criterion,
        system=item.system,
        segment=item.segment,
        item_type=item.item_type,
        started_at=shown_at if is_credible else assignment.active_at,
        submitted_at=submitted_at,
        track=JOINER.join(dict.fromkeys(system.track for system in systems if system.track)),
        output=item.output,
        reference=study.reference_of(item),
        signature=JOINER.join(system.signature for system in systems),
        other_system=item.other_system,
        other_output=item.other_output,
        side=item.side,
        sent_id=study.segments[item.segment - 1].source_id,
        **vars(response),
    )
