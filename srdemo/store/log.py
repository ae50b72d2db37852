"""A study's `ratings.csv`, kept in step with the database whatever a spreadsheet does to it."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import count
from pathlib import Path

from srdemo.assess.ratings import COLUMNS, Rating
from srdemo.store.database import select_ratings, transaction

_NEEDS_APOSTROPHE = ("=", "+", "-", "@", "'")


def log_path(folder: Path, study: str) -> Path:
    return folder / "studies" / study / "ratings.csv"


def as_csv(ratings: Iterable[Rating]) -> bytes:
    return _lines([COLUMNS, *map(astuple, ratings)])


def update_log(folder: Path, study: str) -> None:
    """Append what is new, or write the file again if it is not as it was left."""
    path = log_path(folder, study)
    with transaction(folder, writing=True) as connection:
        query = "SELECT last_id, size, modified_ns FROM logs WHERE study = ?"
        left = connection.execute(query, (study,)).fetchone()
        if left and path.exists() and _fingerprint(path) == left[1:]:
            if new := select_ratings(connection, "study = ? AND id > ?", study, left[0]):
                with path.open("ab") as file:
                    file.write(_lines(map(astuple, new)))
        else:
            _rewrite(path, as_csv(select_ratings(connection, "study = ?", study)))
        connection.execute(
            "REPLACE INTO logs SELECT ?, COALESCE(MAX(id), 0), ?, ? FROM ratings WHERE study = ?",
            (study, *_fingerprint(path), study),
        )


def _fingerprint(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _rewrite(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".partial")
    unfinished.write_bytes(content)
    # A file that is only torn or behind holds nothing of the user's own.
    if path.exists() and not content.startswith(path.read_bytes()):
        copies = (path.with_name(f"ratings.edited-{number}.csv") for number in count(1))
        path.rename(next(copy for copy in copies if not copy.exists()))
    unfinished.replace(path)


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(spreadsheet_safe, row) for row in rows)
    return text.getvalue().encode()


def spreadsheet_safe(value: object) -> str:
    text = " ".join(str(value).splitlines())
    return f"'{text}" if text.lstrip().startswith(_NEEDS_APOSTROPHE) else text
