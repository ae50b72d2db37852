"""All that a rater can do, each step in one transaction and known by their link's token alone."""

import hmac
import logging
import re
import sqlite3
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from srdemo.assess.design.screens import Screen, screen_in_batch
from srdemo.assess.ratings import Rating, check_score, now
from srdemo.assess.study import JOINER, Study
from srdemo.errors import InputError
from srdemo.store.assignments import (
    Assignment,
    assign_next,
    assignments_of,
    next_batch,
    record_progress,
)
from srdemo.store.database import insert_rating, transaction
from srdemo.store.log import sync_log
from srdemo.store.studies import StoredStudy, insert_rater, study_called

_logger = logging.getLogger(__name__)
_WELCOME = "welcome"
_TIME = re.compile(r"[\d-]{10}T[\d:.]{12}Z")


class UnknownLink(InputError):
    def __init__(self) -> None:
        super().__init__("This link opens no study. Check that all of it was copied.")


@dataclass(frozen=True)
class Arrival:
    """What someone who came by the open link says of themselves."""

    name: str = ""
    prolific_pid: str = ""
    prolific_study: str = ""
    prolific_session: str = ""


@dataclass(frozen=True)
class View:
    stored: StoredStudy
    screen: Screen
    from_prolific: bool = False


class RatingDesk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def first_view(self, study_token: str) -> View:
        """What the open link shows to a newcomer."""
        with transaction(self.folder, writing=False) as connection:
            stored = _study_of(connection, study_token)
            return View(stored, _welcome(connection, stored))

    def recognize(self, study_token: str, cookie: str, prolific_pid: str) -> str | None:
        """The token of a rater who is back at the open link."""
        with transaction(self.folder, writing=False) as connection:
            return _known(connection, _study_of(connection, study_token), cookie, prolific_pid)

    def join(self, study_token: str, ticket: str, arrival: Arrival) -> str | None:
        """The new rater's token, or None with no room. A ticket sent twice makes one rater."""
        token = hmac.new(study_token.encode(), ticket.encode(), "sha256").hexdigest()[:32]
        with transaction(self.folder, writing=True) as connection:
            stored = _study_of(connection, study_token)
            if known := _known(connection, stored, token, arrival.prolific_pid):
                return known
            if _welcome(connection, stored).kind != "welcome":
                return None
            insert_rater(connection, stored.study.name, token, **asdict(arrival))
            _Seat(connection, token).start()
            return token

    def view(self, token: str) -> View:
        with transaction(self.folder, writing=False) as connection:
            return _Seat(connection, token).view()

    def answer(
        self, token: str, screen_id: str, score: int | None = None, shown_at: str = ""
    ) -> tuple[View, bool]:
        """The next view, and whether the answer was taken: one to another screen is not."""
        with transaction(self.folder, writing=True) as connection:
            seat = _Seat(connection, token)
            screen = seat.view().screen
            is_due = bool(screen.id) and screen.id == screen_id
            if is_due and screen.kind == "welcome":
                seat.start()
            elif is_due and screen.kind == "item":
                seat.rate(check_score(score), shown_at)
            elif is_due:
                seat.brief()
            view = seat.view()
        if score is not None and (failure := sync_log(self.folder, view.stored.study.name)):
            _logger.warning("Warning: the rating is saved, but the CSV is behind. %s", failure)
        return view, is_due


class _Seat:
    """One rater's place in a study, within a transaction."""

    def __init__(self, connection: sqlite3.Connection, token: str) -> None:
        query = "SELECT study, pseudonym, is_excluded, prolific_pid FROM raters WHERE token = ?"
        if not (row := connection.execute(query, (token,)).fetchone()):
            raise UnknownLink
        self._connection, self._token = connection, token
        study, self._pseudonym, self._is_excluded, self._prolific_pid = row
        self._stored = study_called(connection, study)
        self._study = self._stored.study

    def view(self) -> View:
        return View(self._stored, self._screen(), bool(self._prolific_pid))

    def start(self) -> None:
        if self._stored.wording.consent:
            query = "UPDATE raters SET consented_at = ? WHERE token = ?"
            self._connection.execute(query, (now(), self._token))
        assign_next(self._connection, self._study, self._pseudonym)

    def brief(self) -> None:
        current = self._assignments()[-1]
        self._record(replace(current, briefed=current.briefed + 1, active_at=now()))

    def rate(self, score: int, shown_at: str) -> None:
        current = self._assignments()[-1]
        rating = _rating(self._study, self._pseudonym, current, score, shown_at)
        insert_rating(self._connection, rating)
        self._record(replace(current, rated=rating.position, active_at=rating.submitted_at))
        if rating.position == current.size:
            assign_next(self._connection, self._study, self._pseudonym)

    def _screen(self) -> Screen:
        assignments = self._assignments()
        if assignments and assignments[-1].rated == assignments[-1].size:
            return Screen("done")
        if self._is_excluded or not self._stored.is_open:
            return Screen("excluded" if self._stored.is_open else "closed")
        if not assignments:
            return _welcome(self._connection, self._stored)
        last = assignments[-1]
        screen_id = f"{len(assignments)}.{last.briefed}.{last.rated}"
        return screen_in_batch(self._study, last.batch, screen_id, last.briefed, last.rated)

    def _assignments(self) -> list[Assignment]:
        return assignments_of(self._connection, self._study.name, self._pseudonym)

    def _record(self, assignment: Assignment) -> None:
        record_progress(self._connection, self._study.name, self._pseudonym, assignment)


def _rating(study: Study, rater: str, assignment: Assignment, score: int, shown_at: str) -> Rating:
    batch = study.batches[assignment.batch]
    item = batch.items[assignment.rated]
    systems, submitted_at = study.systems_of(item), now()
    # The browser hands this time back, so it must lie between two that the server knows.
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
        score=score,
        started_at=shown_at if is_credible else assignment.active_at,
        submitted_at=submitted_at,
        track=JOINER.join(dict.fromkeys(system.track for system in systems if system.track)),
        output=item.output,
        reference=study.reference_of(item),
        signature=JOINER.join(system.signature for system in systems),
    )


def _study_of(connection: sqlite3.Connection, token: str) -> StoredStudy:
    row = connection.execute("SELECT name FROM studies WHERE token = ?", (token,)).fetchone()
    if not row:
        raise UnknownLink
    return study_called(connection, row[0])


def _welcome(connection: sqlite3.Connection, stored: StoredStudy) -> Screen:
    if not stored.is_open:
        return Screen("closed")
    has_room = next_batch(connection, stored.study, [])
    return Screen("welcome", _WELCOME) if has_room else Screen("full")


def _known(
    connection: sqlite3.Connection, stored: StoredStudy, token: str, prolific_pid: str
) -> str | None:
    """A Prolific id outranks a cookie, as two participants may share a computer."""
    column, value = ("prolific_pid", prolific_pid) if prolific_pid else ("token", token)
    query = f"SELECT token FROM raters WHERE study = ? AND {column} = ?"
    row = connection.execute(query, (stored.study.name, value)).fetchone()
    return str(row[0]) if row else None
