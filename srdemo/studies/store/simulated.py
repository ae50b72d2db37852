"""Simulated raters, whose pseudonyms say so wherever their ratings go."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from srdemo.studies.design.screens import items_for
from srdemo.studies.ratings import SIMULATED, now
from srdemo.studies.store.assignments import Assignment
from srdemo.studies.store.database import insert_rating, transaction
from srdemo.studies.store.log import sync_log
from srdemo.studies.store.seat import rating_of
from srdemo.studies.store.studies import insert_rater, new_token
from srdemo.studies.study import BatchItem, Study

Scorer = Callable[[BatchItem], int]


def add_simulated_raters(folder: Path, study: Study, scorers: Sequence[Scorer]) -> None:
    """Add a rater for each scorer, who rates every batch. Their ratings have no starting time."""
    with transaction(folder, writing=True) as connection:
        for scorer in scorers:
            rater = insert_rater(connection, study.name, new_token(), SIMULATED)
            for name, batch in study.batches.items():
                size = len(batch.items)
                for done, item in enumerate(items_for(study, name, rater)):
                    place = Assignment(name, 0, done, size, now(), is_excluded=False)
                    rating = rating_of(study, rater, place, {"score": str(scorer(item))}, "")
                    insert_rating(connection, replace(rating, started_at=""))
                connection.execute(
                    "INSERT INTO assignments VALUES (?, ?, ?, 0, ?, ?, ?, 0)",
                    (study.name, rater, name, size, size, now()),
                )
    sync_log(folder, study.name)
