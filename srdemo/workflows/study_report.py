"""A study's ratings, from the data folder or a file, with its results and exports."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from srdemo.assess.analysis.rating_files import read_ratings, with_seconds
from srdemo.assess.analysis.results import Analysis, analyze, one_study
from srdemo.assess.ratings import EXPLORE_STUDY
from srdemo.assess.reports.exports import as_appraise, as_latex
from srdemo.assess.reports.methods import methods_paragraph
from srdemo.assess.study import Study
from srdemo.errors import InputError
from srdemo.store.database import DATABASE_FILE, transaction
from srdemo.store.log import log_path
from srdemo.store.roster import Roster
from srdemo.store.studies import Studies

_ANALYZED = """SELECT study, rater, criterion, system, CAST(segment AS TEXT) AS segment, item_type,
    CAST(score AS REAL) AS score, started_at, submitted_at, output, reference
    FROM ratings WHERE study = ? ORDER BY id"""


@dataclass(frozen=True)
class StudyReport:
    """A study's results. `ratings` is without those of the `excluded`, listed by criterion."""

    ratings: pd.DataFrame
    results: dict[str, Analysis]
    excluded: dict[str, list[str]]
    study: Study | None

    def appraise(self, criterion: str) -> str:
        return as_appraise(self.ratings[self.ratings["criterion"] == criterion])

    def latex(self, criterion: str) -> str:
        return as_latex(criterion, self.results[criterion])

    def methods(self, criterion: str) -> str:
        excluded = len(self.excluded.get(criterion, ()))
        return methods_paragraph(criterion, self.results[criterion], self.study, excluded)

    def notices(self, criterion: str) -> list[str]:
        excluded = self.excluded.get(criterion)
        notices = [f"Excluded by choice: {', '.join(excluded)}."] if excluded else []
        return notices + (self.results[criterion].notices if criterion in self.results else [])


def report_on(
    ratings: pd.DataFrame, excluded: list[str], keep_failed: bool, study: Study | None = None
) -> StudyReport:
    is_excluded = ratings["rater"].isin(excluded)
    by_criterion = {
        str(criterion): sorted(rows["rater"].unique())
        for criterion, rows in ratings[is_excluded].groupby("criterion")
    }
    kept = ratings[~is_excluded]
    return StudyReport(kept, analyze(kept, keep_failed=keep_failed), by_criterion, study)


def stored_report(folder: Path, name: str, keep_failed: bool) -> StudyReport:
    study = None if name == EXPLORE_STUDY else Studies(folder).get(name).study
    return report_on(
        stored_ratings(folder, name), excluded_raters(folder, name), keep_failed, study
    )


def stored_ratings(folder: Path, name: str) -> pd.DataFrame:
    # Raters' saves wait for this read, so the slower work is done after it.
    with transaction(folder, writing=False) as connection:
        cursor = connection.execute(_ANALYZED, (name,))
        rows, columns = cursor.fetchall(), [column for column, *_ in cursor.description]
    frame = pd.DataFrame(rows, columns=columns)
    return with_seconds(frame.astype(dict.fromkeys(columns, str) | {"score": float}))


def excluded_beside(log: Path) -> list[str]:
    """Whom the owner excluded, which a log does not say, if it lies in its data folder."""
    log = log.resolve()
    study, folder = log.parent.name, log.parent.parent.parent
    if log == log_path(folder, study) and (folder / DATABASE_FILE).exists():
        return excluded_raters(folder, study)
    return []


def excluded_raters(folder: Path, name: str) -> list[str]:
    return [rater.pseudonym for rater in Roster(folder, name).raters() if rater.is_excluded]


def report_on_file(
    data: bytes,
    path: Path,
    study: str | None,
    criterion: str | None,
    keep_failed: bool,
    exclude: Iterable[str],
) -> StudyReport:
    criterion, excluded = criterion and criterion.lower(), list(exclude)
    rows = one_study(read_ratings(data, criterion or "meaning"), study)
    if rows.empty:
        raise InputError("The file has a header, but no ratings.")
    if unknown := set(excluded) - set(rows["rater"]):
        raise InputError(f"The file has no rater “{min(unknown)}”.")
    if criterion:
        found = ", ".join(rows["criterion"].unique())
        if (rows := rows[rows["criterion"] == criterion]).empty:
            raise InputError(f"The file has no ratings of {criterion}. It has: {found}.")
    return report_on(rows, [*excluded, *excluded_beside(path)], keep_failed)
