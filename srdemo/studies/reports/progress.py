"""How far a study is, and the table by rater from which its owner approves and pays."""

from dataclasses import dataclass
from pathlib import Path

from srdemo.counts import count_of
from srdemo.files.spreadsheet import csv_lines
from srdemo.studies.design.workload import workload
from srdemo.studies.figures import Rows
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports.report import stored_ratings
from srdemo.studies.store.address import personal_link
from srdemo.studies.store.answers import Answer, answers_in
from srdemo.studies.store.roster import Rater, Roster
from srdemo.studies.store.studies import StoredStudy

# A longer time on one item is taken for a break, and is not counted as work.
_MOST_SECONDS_COUNTED = 300


@dataclass(frozen=True)
class StudyProgress:
    """A study's progress. `rows` has one row for each rater who has started, under `columns`."""

    summary: str
    share_done: float
    raters: list[Rater]
    columns: list[str]
    rows: Rows

    @property
    def brief_rows(self) -> Rows:
        """Return the rows for a screen, without empty columns and those kept only as a record."""
        shown = [column for column in self.columns if column not in ("Prolific session", "Consent")]
        filled = [column for column in shown if any(row[column] for row in self.rows)]
        return [{column: row[column] for column in filled} for row in self.rows]

    def as_csv(self) -> str:
        return csv_lines([self.columns, *(list(row.values()) for row in self.rows)])


def study_progress(folder: Path, stored: StoredStudy) -> StudyProgress:
    study, method = stored.study, method_named(stored.study.design.method)
    raters, ratings = Roster(folder, study.name).raters(), stored_ratings(folder, study.name)
    seconds = ratings["seconds"].clip(upper=_MOST_SECONDS_COUNTED).groupby(ratings["rater"]).sum()
    verdicts = {
        criterion: {check.rater: check.verdict for check in method.check_raters(rows)}
        for criterion, rows in ratings.groupby("criterion")
    }
    criteria = study.design.criteria
    columns = ["Rater", "Name", "Prolific id", "Prolific session", "Status", "Rated", "Assigned"]
    columns += [
        "Minutes",
        *(f"{criterion.capitalize()} check" for criterion in criteria),
        "Consent",
    ]
    rows = []
    for rater in filter(lambda each: each.assigned, raters):
        cells = [rater.pseudonym, rater.name, rater.prolific_pid, rater.prolific_session]
        cells += [rater.status, str(rater.rated), str(rater.assigned)]
        cells.append(f"{seconds.get(rater.pseudonym, 0) / 60:.1f}")
        cells += [verdicts.get(criterion, {}).get(rater.pseudonym, "") for criterion in criteria]
        rows.append(dict(zip(columns, [*cells, rater.consented_at], strict=True)))
    rated, wanted = sum(rater.counted for rater in raters), workload(study).ratings
    finished = sum(rater.is_finished for rater in raters)
    state = "Archived" if stored.is_archived else "Open" if stored.is_open else "Closed"
    summary = (
        f"{state}. {rated:,} of {count_of(wanted, 'rating')}. "
        f"{count_of(len(rows), 'rater')} started, and {finished:,} finished."
    )
    return StudyProgress(summary, min(1.0, rated / wanted), raters, columns, rows)


def links_csv(address: str, raters: list[Rater]) -> str:
    rows = [(each.pseudonym, each.name, personal_link(address, each.token)) for each in raters]
    return csv_lines([("rater", "name", "link"), *rows])


def answers_csv(folder: Path, study: str) -> str:
    return csv_lines([Answer._fields, *answers_in(folder, study)])


def erase_rater(folder: Path, study: str, pseudonym: str) -> str:
    """Erase a rater, and return what to tell the owner."""
    notice = Roster(folder, study).erase(pseudonym) or ""
    return f"Erased {pseudonym}. Copies outside the data folder are not changed. {notice}".strip()
