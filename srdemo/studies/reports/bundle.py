"""One zip with all that a paper's reader needs of a study, and nothing that names a rater."""

import io
import json
import zipfile
from dataclasses import asdict
from pathlib import Path

from srdemo.files.names import file_name
from srdemo.files.spreadsheet import csv_lines
from srdemo.studies.analysis.rating_files import read_ratings
from srdemo.studies.analysis.results import Options
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports import citations
from srdemo.studies.reports.bundle_format import (
    ANALYSIS_FILE,
    BUNDLE_VERSION,
    DESIGN_FILE,
    LOG_FILE,
    RecordedAnalysis,
)
from srdemo.studies.reports.datasheet import datasheet
from srdemo.studies.reports.exports import comparisons_csv, lists_csv, ranking_csv, table_csv
from srdemo.studies.reports.latex import as_one_table
from srdemo.studies.reports.plot import plot
from srdemo.studies.reports.report import StudyReport, report_on_study
from srdemo.studies.reports.tables import own_tables
from srdemo.studies.store.log import whole_log
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import Study
from srdemo.studies.wording import Wording
from srdemo.version import __version__

_README = f"""A rating study, exported by srdemo {__version__}.
To work out its results again: srdemo analyze THIS_FILE.zip

design.json      the design, and each system with its signature
wording.json     all that raters were told and asked
items.csv        every batch, item by item
{LOG_FILE}      the log, with a pseudonym for each rater
{ANALYSIS_FILE}    the options of the analysis
ranking.csv      the ranked table; ranking.tex has it for a paper
comparisons.csv  the tests between systems
methods.txt      a methods paragraph for each criterion; references.bib has what they cite
datasheet.txt    a draft of the Human Evaluation Datasheet 3.0

Files that begin with a criterion's name have its plot, and any tables of errors or effects.
An experiment has no comparisons.csv, and has these too:
lists.csv        its Latin square lists
tidy.csv         a row for each rating that counts, with the factors
model.R          a mixed model of tidy.csv, for lme4

Raters' names, Prolific ids, links, answers and comments are not here, nor the completion code.
"""


def bundle(folder: Path, name: str, options: Options) -> bytes:
    """Pack a stored study, its log and its results as a zip file."""
    stored, log = Studies(folder).get(name), whole_log(folder, name)
    study, wording = stored.study, stored.wording
    # The results come from this same log, so a rating that arrives meanwhile cannot part the two.
    report = report_on_study(stored, read_ratings(log), options)
    recorded = RecordedAnalysis(
        format_version=BUNDLE_VERSION,
        srdemo=__version__,
        options=options,
        screening=study.screening,
    )
    methods = "\n\n".join(map(report.methods, report.results))
    sheet = datasheet(study, wording, report.results)
    files: dict[str, str | bytes] = {
        "README.txt": _README,
        DESIGN_FILE: _json(_design(study)),
        "wording.json": _json(_wording(study, wording)),
        "items.csv": _items(study),
        LOG_FILE: log,
        ANALYSIS_FILE: recorded.model_dump_json(indent=2),
        "ranking.csv": ranking_csv(report.results),
        "ranking.tex": as_one_table(report.results),
        "comparisons.csv": comparisons_csv(report.results),
        "methods.txt": citations.with_references(methods) + "\n",
        "references.bib": citations.bibtex_for(methods + sheet),
        "datasheet.txt": sheet,
    }
    files |= _by_criterion(report)
    if method_named(study.design.method).has_lists:
        files["lists.csv"] = lists_csv(study)
        del files["comparisons.csv"]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, content in files.items():
            archive.writestr(file, content)
    return packed.getvalue()


def _by_criterion(report: StudyReport) -> dict[str, str | bytes]:
    """Return each criterion's plot, and the tables and files that only the study's method has."""
    files: dict[str, str | bytes] = {}
    for criterion, analysis in report.results.items():
        if analysis.has_intervals:
            files[file_name(criterion, "plot", extension="svg")] = plot(criterion, analysis, "svg")
        for table in own_tables(analysis):
            files[file_name(criterion, table.name, extension="csv")] = table_csv(table)
        ratings = report.ratings[report.ratings["criterion"] == criterion]
        files |= method_named(analysis.method).files(ratings, analysis)
    return files


def _json(content: object) -> str:
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _design(study: Study) -> dict[str, object]:
    return {
        "name": study.name,
        **study.design.model_dump(),
        "systems": [asdict(system) for system in study.systems.values()],
        "notices": study.notices,
    }


def _wording(study: Study, wording: Wording) -> dict[str, object]:
    book, design = wording.phrasebook, study.design
    return {
        "language": book.code,
        "credit": book.credit,
        "instructions": wording.instructions_for(design),
        "consent": wording.consent,
        "questions": [asdict(question) for question in wording.questions],
        "takes_comments": wording.takes_comments,
        "criteria": {
            name: wording.criterion(design, name).model_dump()
            | {"shows_reference": design.shows_reference(name)}
            for name in design.criteria
        },
        "phrases": book.phrases,
    }


def _items(study: Study) -> str:
    rows = [
        {
            "batch": name,
            "position": position,
            "criterion": batch.criterion,
            **asdict(item),
            "reference": study.reference_of(item),
            "sent_id": study.segments[item.segment - 1].source_id,
        }
        for name, batch in study.batches.items()
        for position, item in enumerate(batch.items, start=1)
    ]
    return csv_lines([list(rows[0]), *(list(row.values()) for row in rows)])
