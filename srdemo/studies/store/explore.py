"""Ratings made on the Explore page, which go to the reserved study `explore`."""

import hashlib
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from srdemo.studies.ratings import EXPLORE_STUDY, Item, Rating, check_score, now, timestamp
from srdemo.studies.store.database import insert_rating, select_ratings, transaction
from srdemo.studies.store.log import log_path, sync_log


@dataclass
class RatedSource:
    """The criteria that a sentence has been rated on, and the ids that it had then."""

    criteria: set[str] = field(default_factory=set)
    sent_ids: set[str] = field(default_factory=set)


class ExploreRatings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.log_path = log_path(folder, EXPLORE_STUDY)
        self._log_failure: str | None = None

    def save(self, visitor: str, item: Item, score: int, started_at: datetime) -> None:
        """Save and log a rating, unless the visitor has rated this output on this criterion."""
        check_score(score)
        rater = _pseudonym(visitor)
        with transaction(self._folder, writing=True) as connection:
            if _rating_of(connection, rater, item):
                return
            rating = Rating(
                study=EXPLORE_STUDY,
                rater=rater,
                batch=item.criterion,
                position=_next_position(connection, rater, item.criterion),
                criterion=item.criterion,
                system=item.system,
                segment=_segment(connection, item.source),
                item_type="SYSTEM",
                score=score,
                started_at=timestamp(started_at),
                submitted_at=now(),
                track=item.track,
                output=item.output,
                reference=item.reference,
                signature=item.signature,
                sent_id=item.sent_id,
            )
            insert_rating(connection, rating)
        self._log_failure = sync_log(self._folder, EXPLORE_STUDY)

    def why_log_is_behind(self) -> str | None:
        """Retry a failed update of the log. Return the cause if it is still behind, or None."""
        if self._log_failure:
            self._log_failure = sync_log(self._folder, EXPLORE_STUDY)
        return self._log_failure

    def rating_of(self, visitor: str, item: Item) -> Rating | None:
        with transaction(self._folder, writing=False) as connection:
            return _rating_of(connection, _pseudonym(visitor), item)

    def made_by(self, visitor: str) -> list[Rating]:
        with transaction(self._folder, writing=False) as connection:
            return select_ratings(
                connection, "study = ? AND rater = ?", EXPLORE_STUDY, _pseudonym(visitor)
            )

    def rated_sources(self, visitor: str, system: str) -> dict[str, RatedSource]:
        """Return what the visitor has rated of one system, by the digest of each sentence."""
        query = (
            "SELECT source, criterion, sent_id FROM ratings JOIN explore_segments USING (segment)"
            " WHERE study = ? AND rater = ? AND system = ?"
        )
        rated: dict[str, RatedSource] = defaultdict(RatedSource)
        with transaction(self._folder, writing=False) as connection:
            rows = connection.execute(query, (EXPLORE_STUDY, _pseudonym(visitor), system))
            for source, criterion, sent_id in rows:
                rated[source].criteria.add(criterion)
                rated[source].sent_ids.add(sent_id)
        return dict(rated)


def _pseudonym(visitor: str) -> str:
    """Hash a visitor's cookie, so that a shared log does not give it away."""
    return f"visitor-{hashlib.sha256(visitor.encode()).hexdigest()[:12]}"


def _rating_of(connection: sqlite3.Connection, rater: str, item: Item) -> Rating | None:
    matches = select_ratings(
        connection,
        "study = ? AND rater = ? AND batch = ? AND signature = ? AND output = ?"
        " AND segment = (SELECT segment FROM explore_segments WHERE source = ?)",
        *(EXPLORE_STUDY, rater, item.criterion, item.signature, item.output, item.source),
    )
    return matches[0] if matches else None


def _segment(connection: sqlite3.Connection, source: str) -> int:
    connection.execute("INSERT OR IGNORE INTO explore_segments (source) VALUES (?)", (source,))
    query = "SELECT segment FROM explore_segments WHERE source = ?"
    return int(connection.execute(query, (source,)).fetchone()[0])


def _next_position(connection: sqlite3.Connection, rater: str, batch: str) -> int:
    query = "SELECT MAX(position) FROM ratings WHERE study = ? AND rater = ? AND batch = ?"
    return int(connection.execute(query, (EXPLORE_STUDY, rater, batch)).fetchone()[0] or 0) + 1
