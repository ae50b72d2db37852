"""A study's `ratings.csv`, kept in step with the database whatever a spreadsheet does to it."""

import sqlite3
from collections.abc import Iterable
from itertools import count
from operator import attrgetter
from pathlib import Path

from srdemo.assess.ratings import COLUMNS, Rating
from srdemo.errors import StoreError
from srdemo.formatting.spreadsheet import csv_lines
from srdemo.store.database import select_ratings, transaction

_OUTDATED = -1
_as_row = attrgetter(*COLUMNS)


def log_path(folder: Path, study: str) -> Path:
    return folder / "studies" / study / "ratings.csv"


def edited_copies(folder: Path, study: str) -> list[Path]:
    return sorted(log_path(folder, study).parent.glob("ratings.edited-*.csv"))


def as_csv(ratings: Iterable[Rating]) -> bytes:
    return csv_lines([COLUMNS, *map(_as_row, ratings)]).encode()


def whole_log(folder: Path, study: str) -> bytes:
    """The log from the database, as the file may be behind."""
    with transaction(folder, writing=False) as connection:
        ratings = select_ratings(connection, "study = ?", study)
    return as_csv(ratings)


def mark_log_outdated(connection: sqlite3.Connection, study: str) -> None:
    """Rows were deleted, so the next update must write the file again, and keep no copy."""
    connection.execute("UPDATE logs SET last_id = ? WHERE study = ?", (_OUTDATED, study))


def sync_log(folder: Path, study: str) -> str | None:
    """Bring the file up to date, or return why it stays behind. Every change to ratings ends here.

    It has a transaction of its own, so that a locked file costs no rating.
    """
    try:
        _update(folder, study)
    except StoreError as error:
        return str(error)
    return None


def _update(folder: Path, study: str) -> None:
    """Append what is new, or write the file again if it is not as it was left."""
    path = log_path(folder, study)
    with transaction(folder, writing=True) as connection:
        query = "SELECT last_id, size, modified_ns FROM logs WHERE study = ?"
        left = connection.execute(query, (study,)).fetchone()
        is_as_left = bool(left) and path.exists() and _fingerprint(path) == left[1:]
        if is_as_left and left[0] != _OUTDATED:
            if not (new := select_ratings(connection, "study = ? AND id > ?", study, left[0])):
                return
            with path.open("ab") as file:
                file.write(csv_lines(map(_as_row, new)).encode())
        else:
            if path.exists():
                path.open("ab").close()  # If it is locked, fail before reading the whole study.
            content = as_csv(select_ratings(connection, "study = ?", study))
            _rewrite(path, content, may_be_edited=not is_as_left)
        connection.execute(
            "REPLACE INTO logs SELECT ?, COALESCE(MAX(id), 0), ?, ? FROM ratings WHERE study = ?",
            (study, *_fingerprint(path), study),
        )


def _fingerprint(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _rewrite(path: Path, content: bytes, *, may_be_edited: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".partial")
    unfinished.write_bytes(content)
    # A file that is only torn or behind holds nothing of the user's own.
    if may_be_edited and path.exists() and not content.startswith(path.read_bytes()):
        copies = (path.with_name(f"ratings.edited-{number}.csv") for number in count(1))
        path.rename(next(copy for copy in copies if not copy.exists()))
    unfinished.replace(path)
