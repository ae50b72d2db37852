"""A study's `ratings.csv`, kept in step with the database whatever a spreadsheet does to it."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from operator import attrgetter
from pathlib import Path

from srdemo.errors import StoreError
from srdemo.files.spreadsheet import csv_lines, without_quoting
from srdemo.studies.ratings import ALL_COLUMNS, Rating, columns_for
from srdemo.studies.store.database import LOGS_FOLDER, select_ratings, transaction
from srdemo.studies.store.edited_logs import Traces, rater_number, without_raters

_OUTDATED = -1
_COLUMNS_OF_VERSION_2 = ALL_COLUMNS[: ALL_COLUMNS.index("signature") + 1]
# Writing a large log holds up every rater, so a rewrite that failed is not tried again at once.
_SECONDS_BEFORE_ANOTHER_TRY = 300
_failed_rewrites: dict[Path, tuple[float, OSError]] = {}


def log_path(folder: Path, study: str) -> Path:
    return folder / LOGS_FOLDER / study / "ratings.csv"


def edited_copies(folder: Path, study: str) -> list[Path]:
    """Return the logs that were found edited, and were kept beside the study's log."""
    return sorted(log_path(folder, study).parent.glob("ratings.edited-*.csv"))


def unfinished_path(path: Path) -> Path:
    """Return where a log or its copy is written before it takes that file's place."""
    return path.with_name("ratings.partial")


def as_csv(ratings: Sequence[Rating]) -> bytes:
    columns = _columns_of(ratings)
    return csv_lines([columns]).encode() + _lines(ratings, columns)


def whole_log(folder: Path, study: str) -> bytes:
    """Return the study's log as the database has it, since the file may be behind."""
    with transaction(folder, writing=False) as connection:
        ratings = select_ratings(connection, "study = ?", study)
    return as_csv(ratings)


def mark_log_outdated(connection: sqlite3.Connection, study: str) -> None:
    """Note that ratings were changed, so that the next `sync_log` writes the whole file again."""
    connection.execute("UPDATE logs SET last_id = ? WHERE study = ?", (_OUTDATED, study))


def sync_log(folder: Path, study: str, *, insists: bool = False) -> str | None:
    """Bring the log up to date with the database. Return the cause if it stays behind.

    This has a transaction of its own, so that a locked file costs no rating. With `insists`, it
    tries to write the whole file again even if that has just failed, and it also clears the edited
    copies of any erased rater's rows.
    """
    if insists:
        _failed_rewrites.pop(log_path(folder, study), None)
    try:
        with transaction(folder, writing=True) as connection:
            _update(connection, folder, study)
            if insists:
                with suppress(OSError):  # A locked copy must not hold back the log.
                    erase_from_edited_copies(folder, study, traces_of_erased(connection, study))
    except StoreError as error:
        return str(error)
    return None


def rewrite_log(connection: sqlite3.Connection, folder: Path, study: str) -> None:
    """Write the whole log again within a transaction, which then fails if the file does."""
    _failed_rewrites.pop(log_path(folder, study), None)
    mark_log_outdated(connection, study)
    _update(connection, folder, study)


def traces_of_erased(connection: sqlite3.Connection, study: str) -> Traces:
    """Return the pseudonyms that the study has given out and no longer has, as `Traces`."""
    query = "SELECT raters_made, created_at FROM studies WHERE name = ?"
    made, created_at = connection.execute(query, (study,)).fetchone() or (0, "")
    present = connection.execute("SELECT pseudonym FROM raters WHERE study = ?", (study,))
    return Traces(set(range(1, made + 1)) - {rater_number(name) for (name,) in present}, created_at)


def erase_from_edited_copies(folder: Path, study: str, traces: Traces) -> None:
    for path in edited_copies(folder, study):
        content = path.read_bytes()
        if (kept := without_raters(content, traces)) != content:
            _replace_file(path, kept)


def _replace_file(path: Path, content: bytes) -> None:
    """Replace a log or its copy in one step, so that a failure leaves the old file whole."""
    unfinished = unfinished_path(path)
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    except OSError as error:
        # On a full disk, the part that was written would take the room that the database needs.
        unfinished.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None


def _columns_of(ratings: Sequence[Rating]) -> Sequence[str]:
    return columns_for(ratings[0] if ratings else None)


def _lines(ratings: Sequence[Rating], columns: Sequence[str]) -> bytes:
    return csv_lines(map(attrgetter(*columns), ratings)).encode()


def _update(connection: sqlite3.Connection, folder: Path, study: str) -> None:
    """Append the new ratings, or write the whole file again if it is not as it was left."""
    path = log_path(folder, study)
    query = "SELECT last_id, size, modified_ns FROM logs WHERE study = ?"
    left = connection.execute(query, (study,)).fetchone()
    is_as_left = bool(left) and path.exists() and _fingerprint(path) == left[1:]
    # A log with no rows yet is written again, as its header may lack its method's columns.
    if is_as_left and left[0] > 0:
        if not (new := select_ratings(connection, "study = ? AND id > ?", study, left[0])):
            return
        with path.open("ab") as file:
            file.write(_lines(new, _columns_of(new)))
    else:
        if path.exists():
            path.open("ab").close()  # If it is locked, fail before reading the whole study.
        _rewrite(connection, study, path, may_be_edited=not is_as_left)
    connection.execute(
        "REPLACE INTO logs SELECT ?, COALESCE(MAX(id), 0), ?, ? FROM ratings WHERE study = ?",
        (study, *_fingerprint(path), study),
    )


def _fingerprint(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _rewrite(
    connection: sqlite3.Connection, study: str, path: Path, *, may_be_edited: bool
) -> None:
    if (failed := _failed_rewrites.get(path)) and time.monotonic() < failed[0]:
        raise failed[1].with_traceback(None)
    ratings = select_ratings(connection, "study = ?", study)
    content = as_csv(ratings)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if may_be_edited and path.exists():
            # A spreadsheet that was open while a rater was erased saves their rows back.
            found = without_raters(path.read_bytes(), traces_of_erased(connection, study))
            if _is_edited(found, content, ratings):
                _keep_edited(path, found)
        _replace_file(path, content)
    except OSError as error:
        cause = OSError(error.errno, error.strerror, str(path))
        _failed_rewrites[path] = time.monotonic() + _SECONDS_BEFORE_ANOTHER_TRY, cause
        raise cause from None


def _keep_edited(log: Path, content: bytes) -> None:
    """Write an edited log to the first free name, unless an earlier try has kept it already."""
    copies = (log.with_name(f"ratings.edited-{number}.csv") for number in count(1))
    copy = next(each for each in copies if not each.exists() or each.read_bytes() == content)
    _replace_file(copy, content)


def _is_edited(found: bytes, content: bytes, ratings: Sequence[Rating]) -> bool:
    """Return False for a log that is only torn, behind, or as an earlier release wrote it."""
    found = without_quoting(found)
    if without_quoting(content).startswith(found) or found == as_csv([]):
        return False
    earlier = csv_lines([_COLUMNS_OF_VERSION_2]).encode() + _lines(ratings, _COLUMNS_OF_VERSION_2)
    return not without_quoting(earlier).startswith(found)
