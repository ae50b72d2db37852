"""A study's raters, as its owner sees and manages them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srdemo.errors import InputError
from srdemo.store.database import transaction
from srdemo.store.log import mark_log_outdated, sync_log
from srdemo.store.studies import insert_rater, new_token, study_called


@dataclass(frozen=True)
class Rater:
    """One rater. `assigned` counts the items of the batches that they were given so far."""

    pseudonym: str
    token: str
    name: str
    prolific_pid: str
    prolific_session: str
    consented_at: str
    is_excluded: bool
    rated: int
    assigned: int

    @property
    def status(self) -> str:
        if self.is_excluded:
            return "excluded"
        if not self.assigned:
            return "not started"
        return "finished" if self.rated == self.assigned else "unfinished"


class Roster:
    def __init__(self, folder: Path, study: str) -> None:
        self._folder, self._study = folder, study

    def raters(self) -> list[Rater]:
        query = """SELECT pseudonym, token, name, prolific_pid, prolific_session, consented_at,
                is_excluded, COALESCE(SUM(rated), 0), COALESCE(SUM(size), 0)
            FROM raters LEFT JOIN assignments USING (study, pseudonym)
            WHERE study = ? GROUP BY pseudonym ORDER BY raters.rowid"""
        with transaction(self._folder, writing=False) as connection:
            return [Rater(*row) for row in connection.execute(query, (self._study,))]

    def invite(self, names: Sequence[str]) -> None:
        """A new personal link for each name."""
        with transaction(self._folder, writing=True) as connection:
            study_called(connection, self._study)
            for name in names:
                insert_rater(connection, self._study, new_token(), name=name)

    def set_excluded(self, pseudonym: str, is_excluded: bool) -> None:
        with transaction(self._folder, writing=True) as connection:
            query = "UPDATE raters SET is_excluded = ? WHERE study = ? AND pseudonym = ?"
            changed = connection.execute(query, (is_excluded, self._study, pseudonym))
            self._check_found(changed, pseudonym)

    def erase(self, pseudonym: str) -> str | None:
        """Remove a rater and their ratings. Returns why the CSV still has them, if it does."""
        key = self._study, pseudonym
        with transaction(self._folder, writing=True) as connection:
            connection.execute("DELETE FROM ratings WHERE study = ? AND rater = ?", key)
            connection.execute("DELETE FROM assignments WHERE study = ? AND pseudonym = ?", key)
            gone = connection.execute("DELETE FROM raters WHERE study = ? AND pseudonym = ?", key)
            self._check_found(gone, pseudonym)
            mark_log_outdated(connection, self._study)
        return sync_log(self._folder, self._study)

    def _check_found(self, change: sqlite3.Cursor, pseudonym: str) -> None:
        if not change.rowcount:
            raise InputError(f"The study “{self._study}” has no rater “{pseudonym}”.")
