"""Handing out batches to raters, and recording their progress."""

import sqlite3
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from srdemo.studies.methods.registry import method_named
from srdemo.studies.ratings import now, timestamp
from srdemo.studies.study import Study

UNRATED_MINUTES = 3
"""How long an idle rater with no rating keeps their place. Prolific replaces a leaver at once."""
_OF_RATER = "study = ? AND pseudonym = ?"


@dataclass(frozen=True)
class Assignment:
    """One rater's copy of a batch. `briefed` counts the instruction and practice screens done."""

    batch: str
    briefed: int
    rated: int
    size: int
    active_at: str
    is_excluded: bool

    @property
    def is_due(self) -> bool:
        return self.rated < self.size and not self.is_excluded


def assignments_of(connection: sqlite3.Connection, study: str, pseudonym: str) -> list[Assignment]:
    query = f"""SELECT batch, briefed, rated, size, active_at, is_excluded FROM assignments
        WHERE {_OF_RATER} ORDER BY rowid"""
    return [Assignment(*row) for row in connection.execute(query, (study, pseudonym))]


def record_progress(
    connection: sqlite3.Connection, study: str, pseudonym: str, assignment: Assignment
) -> None:
    """Save a rater's progress in one batch, and renew their hold on all their unfinished ones."""
    query = f"UPDATE assignments SET active_at = ? WHERE {_OF_RATER} AND rated < size"
    connection.execute(query, (assignment.active_at, study, pseudonym))
    query = f"UPDATE assignments SET briefed = ?, rated = ? WHERE {_OF_RATER} AND batch = ?"
    progress = assignment.briefed, assignment.rated
    connection.execute(query, (*progress, study, pseudonym, assignment.batch))


def batches_for(
    connection: sqlite3.Connection, study: Study, had: list[Assignment], *, soon: bool = False
) -> list[str]:
    """Choose more batches for a rater who `had` these: by criterion, those with the fewest raters.

    All are chosen at once, or the last place in a batch could fall to a rater who had done it.
    With `soon`, the places of raters who have not rated yet count as free.
    """
    design, copies = study.design, _copies(connection, study, 0 if soon else UNRATED_MINUTES)
    # A place that no one has begun goes before that of a rater who may only be reading slowly.
    begun = _copies(connection, study, design.idle_minutes)
    if method_named(design.method).has_lists:
        begun = _likely_finishers(connection, study)
    criteria_had = Counter(study.batches[each.batch].criterion for each in had)
    barred = {study.batches[each.batch].criterion for each in had if each.is_excluded}
    if any(map(design.shows_reference, criteria_had)):
        barred |= {name for name in design.criteria if not design.shows_reference(name)}
    names_had, chosen = {each.batch for each in had}, []
    for criterion in design.criteria_in_order:
        wanting = [
            name
            for name in study.batches_of(criterion)
            if name not in names_had and copies[name] < design.ratings_per_item
        ]
        room = 0 if criterion in barred else design.batches_per_rater - criteria_had[criterion]
        chosen += sorted(wanting, key=begun.__getitem__)[: max(0, room)]
    return chosen


def assign_batches(connection: sqlite3.Connection, study: Study, pseudonym: str) -> None:
    """Give a rater their batches, and drop any that others took over while they were idle."""
    key, copies = (study.name, pseudonym), _copies(connection, study, UNRATED_MINUTES)
    for each in assignments_of(connection, *key):
        if each.is_due and not each.rated and copies[each.batch] > study.design.ratings_per_item:
            query = f"DELETE FROM assignments WHERE {_OF_RATER} AND batch = ?"
            connection.execute(query, (*key, each.batch))
    for name in batches_for(connection, study, assignments_of(connection, *key)):
        connection.execute(
            "INSERT INTO assignments VALUES (?, ?, ?, 0, 0, ?, ?, 0)",
            (*key, name, len(study.batches[name].items), now()),
        )


def _copies(connection: sqlite3.Connection, study: Study, unrated_minutes: int) -> Counter[str]:
    """Count, for each batch, the raters who have finished it or still hold it.

    A hold lasts for the design's idle minutes, or until the first rating for `unrated_minutes`.
    """
    idle_minutes = study.design.idle_minutes
    idle_since, unrated_since = (
        timestamp(datetime.now(UTC) - timedelta(minutes=minutes))
        for minutes in (idle_minutes, min(idle_minutes, unrated_minutes))
    )
    query = """SELECT batch, COUNT(*) FROM assignments JOIN raters USING (study, pseudonym)
        WHERE study = :study AND NOT raters.is_excluded AND NOT assignments.is_excluded
        AND (rated = size OR active_at > CASE
            WHEN pseudonym IN (SELECT pseudonym FROM assignments WHERE study = :study AND rated)
            THEN :idle_since ELSE :unrated_since END)
        GROUP BY batch"""
    values = {"study": study.name, "idle_since": idle_since, "unrated_since": unrated_since}
    return Counter(dict(connection.execute(query, values).fetchall()))


def _likely_finishers(connection: sqlite3.Connection, study: Study) -> Counter[str]:
    """Count, for each list, the raters who have finished it or seem to be at work on it.

    A rater seems to have left after a few idle minutes, or once another has rated a whole list
    since their last answer. Their place is still held, but no longer counts towards the balance.
    """
    query = """SELECT batch, COUNT(*) FROM assignments JOIN raters USING (study, pseudonym)
        WHERE study = :study AND NOT raters.is_excluded AND NOT assignments.is_excluded
        AND (rated = size OR active_at > MAX(:idle_since, (
            SELECT COALESCE(MAX(submitted_at), '') FROM assignments AS done JOIN ratings
            ON (ratings.study, rater, ratings.batch) = (done.study, pseudonym, done.batch)
            WHERE done.study = :study AND rated = size AND position = 1
        )))
        GROUP BY batch"""
    idle_since = timestamp(datetime.now(UTC) - timedelta(minutes=UNRATED_MINUTES))
    rows = connection.execute(query, {"study": study.name, "idle_since": idle_since})
    return Counter(dict(rows.fetchall()))
