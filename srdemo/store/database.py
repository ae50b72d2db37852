"""The SQLite database, which is the record behind every CSV log."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from srdemo.assess.ratings import COLUMNS, Rating
from srdemo.errors import StoreError

DATABASE_FILE = "srdemo.sqlite3"
_BUSY_SECONDS = 10

# Entry N takes a database from version N to N + 1. A released entry never changes.
_MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE ratings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            study TEXT NOT NULL,
            rater TEXT NOT NULL,
            batch TEXT NOT NULL,
            position INTEGER NOT NULL,
            criterion TEXT NOT NULL,
            system TEXT NOT NULL,
            segment INTEGER NOT NULL,
            item_type TEXT NOT NULL,
            score INTEGER NOT NULL CHECK (score BETWEEN 0 AND 100),
            started_at TEXT NOT NULL,
            submitted_at TEXT NOT NULL,
            track TEXT NOT NULL,
            output TEXT NOT NULL,
            reference TEXT NOT NULL,
            signature TEXT NOT NULL,
            UNIQUE (study, rater, batch, position)
        )""",
        "CREATE INDEX ratings_by_study ON ratings (study, id)",
        """CREATE TABLE explore_segments (
            segment INTEGER PRIMARY KEY,
            source TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE logs (
            study TEXT PRIMARY KEY,
            last_id INTEGER NOT NULL,
            size INTEGER NOT NULL,
            modified_ns INTEGER NOT NULL
        )""",
    ),
)
DATABASE_VERSION = len(_MIGRATIONS)


@contextmanager
def transaction(folder: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """Commits on leaving. A writing one shuts out other writers, in other processes too."""
    path = folder / DATABASE_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None)) as connection:
            if _version(connection) != DATABASE_VERSION:
                _migrate(connection, path)
            with connection:
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
    except sqlite3.Error as error:
        raise StoreError(f"The database {path} cannot be used: {error}.") from error
    except OSError as error:
        raise StoreError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error


def insert_rating(connection: sqlite3.Connection, rating: Rating) -> None:
    places = ", ".join(f":{column}" for column in COLUMNS)
    connection.execute(
        f"INSERT INTO ratings ({', '.join(COLUMNS)}) VALUES ({places})", vars(rating)
    )


def select_ratings(connection: sqlite3.Connection, where: str, *values: object) -> list[Rating]:
    query = f"SELECT {', '.join(COLUMNS)} FROM ratings WHERE {where} ORDER BY id"
    rows = connection.execute(query, values)
    return [Rating(**dict(zip(COLUMNS, row, strict=True))) for row in rows]


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)
        if version > DATABASE_VERSION:
            raise StoreError(f"{path} was written by a newer srdemo. Upgrade srdemo to open it.")
        for statements in _MIGRATIONS[version:]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {DATABASE_VERSION}")
