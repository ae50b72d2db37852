"""Which batch a rater has, how far they are, and which they get next."""

import sqlite3
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from srdemo.assess.design.screens import BRIEFING_STEPS
from srdemo.assess.ratings import now, timestamp
from srdemo.assess.study import Study


@dataclass(frozen=True)
class Assignment:
    """One rater's copy of a batch. `briefed` counts the steps of instructions and practice."""

    batch: str
    briefed: int
    rated: int
    size: int
    active_at: str


def assignments_of(connection: sqlite3.Connection, study: str, pseudonym: str) -> list[Assignment]:
    query = """SELECT batch, briefed, rated, size, active_at FROM assignments
        WHERE study = ? AND pseudonym = ? ORDER BY rowid"""
    return [Assignment(*row) for row in connection.execute(query, (study, pseudonym))]


def record_progress(
    connection: sqlite3.Connection, study: str, pseudonym: str, assignment: Assignment
) -> None:
    connection.execute(
        """UPDATE assignments SET briefed = :briefed, rated = :rated, active_at = :active_at
        WHERE study = :study AND pseudonym = :pseudonym AND batch = :batch""",
        vars(assignment) | {"study": study, "pseudonym": pseudonym},
    )


def next_batch(connection: sqlite3.Connection, study: Study, had: list[str]) -> str | None:
    """Of the batches that still want a rater and suit one who `had` these, the least rated."""
    idle_since = timestamp(datetime.now(UTC) - timedelta(minutes=study.design.idle_minutes))
    query = """SELECT batch, COUNT(*) FROM assignments JOIN raters USING (study, pseudonym)
        WHERE study = ? AND NOT is_excluded AND (rated = size OR active_at > ?) GROUP BY batch"""
    copies = Counter(dict(connection.execute(query, (study.name, idle_since)).fetchall()))
    done = Counter(study.batches[name].criterion for name in had)
    suitable = [
        name
        for name, batch in study.batches.items()
        if name not in had
        and copies[name] < study.design.ratings_per_item
        and done[batch.criterion] < study.design.batches_per_rater
        # Having read the human text in gray would sway a judgement of readability.
        and not (batch.criterion == "readability" and done["meaning"])
    ]
    if not had and all(study.batches[name].criterion == "meaning" for name in suitable):
        # A newcomer may not take what those still at readability are about to be given.
        spare = sum(study.design.ratings_per_item - copies[name] for name in suitable)
        query = """SELECT COUNT(*) FROM assignments JOIN raters USING (study, pseudonym)
            WHERE study = ? AND NOT is_excluded AND rated < size AND active_at > ?
            AND batch LIKE 'readability-%'"""
        (coming,) = connection.execute(query, (study.name, idle_since)).fetchone()
        if spare <= coming * study.design.batches_per_rater:
            return None
    return min(
        suitable,
        key=lambda name: (study.batches[name].criterion != "readability", copies[name]),
        default=None,
    )


def assign_next(connection: sqlite3.Connection, study: Study, pseudonym: str) -> None:
    had = [each.batch for each in assignments_of(connection, study.name, pseudonym)]
    if name := next_batch(connection, study, had):
        batch = study.batches[name]
        is_briefed = any(study.batches[other].criterion == batch.criterion for other in had)
        connection.execute(
            "INSERT INTO assignments VALUES (?, ?, ?, ?, 0, ?, ?)",
            (study.name, pseudonym, name, BRIEFING_STEPS * is_briefed, len(batch.items), now()),
        )
