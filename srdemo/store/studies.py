"""Studies in the data folder, and what their owner does with them."""

import secrets
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from srdemo.assess.design.workload import workload
from srdemo.assess.ratings import EXPLORE_STUDY, now
from srdemo.assess.study import Study, Wording, check_study_name
from srdemo.errors import InputError
from srdemo.store.database import transaction
from srdemo.store.log import sync_log

_STUDY, _WORDING = TypeAdapter(Study), TypeAdapter(Wording)
_STUDIES_KEPT_PARSED = 16
_parsed: dict[str, Study] = {}


@dataclass(frozen=True)
class StoredStudy:
    """A frozen study, with what may change about it. `token` is the secret of its open link."""

    study: Study
    wording: Wording
    token: str
    is_open: bool


class Studies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        """The studies' names, newest first."""
        with transaction(self.folder, writing=False) as connection:
            return _names(connection)

    def get(self, name: str) -> StoredStudy:
        with transaction(self.folder, writing=False) as connection:
            return study_called(connection, name)

    def recover(self) -> list[str]:
        """Mend the logs after a crash or an edit. Returns why any of them stays behind."""
        failures = (sync_log(self.folder, name) for name in (EXPLORE_STUDY, *self.names()))
        return [failure for failure in failures if failure]

    def check_new_name(self, name: str) -> None:
        _check_new_name(name, self.names())

    def add(self, study: Study, wording: Wording, links: int | None = None) -> None:
        """Store a new study, by default with a personal link for each rater that it takes."""
        with transaction(self.folder, writing=True) as connection:
            _check_new_name(study.name, _names(connection))
            connection.execute(
                "INSERT INTO studies (name, token, created_at, wording) VALUES (?, ?, ?, ?)",
                (study.name, new_token(), now(), _WORDING.dump_json(wording).decode()),
            )
            frozen = _STUDY.dump_json(study).decode()
            connection.execute("INSERT INTO frozen_studies VALUES (?, ?)", (study.name, frozen))
            for _ in range(workload(study).raters if links is None else links):
                insert_rater(connection, study.name, new_token())

    def set_open(self, name: str, is_open: bool) -> None:
        with transaction(self.folder, writing=True) as connection:
            study_called(connection, name)
            connection.execute("UPDATE studies SET is_open = ? WHERE name = ?", (is_open, name))

    def has_started(self, name: str) -> bool:
        with transaction(self.folder, writing=False) as connection:
            return _has_started(connection, name)

    def reword(self, name: str, wording: Wording) -> None:
        with transaction(self.folder, writing=True) as connection:
            old = study_called(connection, name).wording
            is_same = (old.instructions, old.consent) == (wording.instructions, wording.consent)
            if _has_started(connection, name) and not is_same:
                raise InputError(
                    "Raters have started, so the instructions and the consent text must stay as "
                    "they saw them. Only the completion code can change."
                )
            text = _WORDING.dump_json(wording).decode()
            connection.execute("UPDATE studies SET wording = ? WHERE name = ?", (text, name))


def new_token() -> str:
    return secrets.token_hex(16)


def study_called(connection: sqlite3.Connection, name: str) -> StoredStudy:
    query = "SELECT token, is_open, wording FROM studies WHERE name = ?"
    if not (row := connection.execute(query, (name,)).fetchone()):
        known = ", ".join(_names(connection)) or "none"
        raise InputError(f"There is no study “{name}”. The data folder has these: {known}.")
    token, is_open, wording = row
    # Parsing a large study for each rating would make a save as slow as the study is large.
    if not (study := _parsed.get(token)):
        query = "SELECT content FROM frozen_studies WHERE name = ?"
        study = _STUDY.validate_json(connection.execute(query, (name,)).fetchone()[0])
        if len(_parsed) >= _STUDIES_KEPT_PARSED:
            _parsed.clear()
        _parsed[token] = study
    return StoredStudy(study, _WORDING.validate_json(wording), token, bool(is_open))


def insert_rater(connection: sqlite3.Connection, study: str, token: str, **details: str) -> None:
    """Pseudonyms are counted, so that of an erased rater is never given to another."""
    connection.execute("UPDATE studies SET raters_made = raters_made + 1 WHERE name = ?", (study,))
    query = "SELECT raters_made FROM studies WHERE name = ?"
    (number,) = connection.execute(query, (study,)).fetchone()
    row = {"study": study, "pseudonym": f"rater-{number:03}", "token": token, **details}
    places = ", ".join(f":{column}" for column in row)
    connection.execute(f"INSERT INTO raters ({', '.join(row)}) VALUES ({places})", row)


def _has_started(connection: sqlite3.Connection, name: str) -> bool:
    query = "SELECT EXISTS (SELECT 1 FROM assignments WHERE study = ?)"
    return bool(connection.execute(query, (name,)).fetchone()[0])


def _names(connection: sqlite3.Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM studies ORDER BY rowid DESC")]


def _check_new_name(name: str, taken: list[str]) -> None:
    check_study_name(name)
    if name.casefold() in map(str.casefold, taken):
        raise InputError(f"There is a study called “{name}” already. Choose another name.")
