"""The `analyze` command."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from srdemo.cli.console import notify, print_table
from srdemo.cli.sentences import read_input

if TYPE_CHECKING:
    from srdemo.studies.reports.report import StudyReport

KeepFailedOption = Annotated[
    bool, typer.Option("--keep-failed", help="Keep raters who failed quality control.")
]
PairedOption = Annotated[bool, typer.Option("--paired", help="Make clusters by the paired test.")]
HolmOption = Annotated[bool, typer.Option("--holm", help="Correct p-values by Holm's method.")]


def analyze(
    ratings: Annotated[
        str,
        typer.Argument(
            metavar="RATINGS",
            help="srdemo's log or bundle, Appraise's or WMT's; - is standard input.",
        ),
    ],
    study: Annotated[
        str | None, typer.Option(help="A study or language pair, if the file has several.")
    ] = None,
    criterion: Annotated[
        str | None,
        typer.Option(
            help="Analyze only this criterion. It also names that of another tool's file."
        ),
    ] = None,
    keep_failed: KeepFailedOption = False,
    paired: PairedOption = False,
    holm: HolmOption = False,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="RATER", help="Leave out a rater; repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object.")] = False,
) -> None:
    """Check raters, and rank systems by their ratings."""
    from srdemo.studies.analysis.results import Options
    from srdemo.studies.reports.report import report_on_file

    data, options = read_input(ratings), Options(keep_failed, paired, holm)
    report = report_on_file(data, Path(ratings), study, criterion, options, exclude or ())
    for name in dict.fromkeys([*report.results, *report.excluded]):
        for notice in report.notices(name):
            notify(f"{name.capitalize()}: {notice}")
    if as_json:
        print(json.dumps({name: asdict(each) for name, each in report.results.items()}))
    else:
        _print(report)


def _print(report: "StudyReport") -> None:
    from srdemo.studies.reports import tables

    for criterion, analysis in report.results.items():
        lines = tables.conclusion(criterion, analysis), *tables.summary(analysis)
        print(criterion.capitalize(), *lines, "", sep="\n")
        print_table(tables.system_rows(analysis))
        if caution := tables.about_clusters(analysis):
            print(caution, end="\n\n")
        print_table(tables.comparison_rows(analysis))
        for table in tables.own_tables(analysis):
            print(f"{table.title}. {table.note}")
            print_table(table.rows)
        print_table(tables.rater_rows(analysis))
        print_table(tables.metric_rows(analysis))
