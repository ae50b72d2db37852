"""The `study export` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from srdemo.cli.analyze import HolmOption, KeepFailedOption, PairedOption
from srdemo.cli.console import notify
from srdemo.cli.options import DataDirOption, StudyName, use_data_dir
from srdemo.errors import InputError
from srdemo.files.names import file_name
from srdemo.studies.store.database import DATABASE_FILE
from srdemo.studies.store.log import whole_log
from srdemo.studies.store.studies import Studies

if TYPE_CHECKING:
    from srdemo.studies.reports.report import StudyReport

_Kind = Literal[
    "log", "raters", "answers", "table", "appraise", "latex", "methods", "plot", "lists", "bundle"
]


def export(
    name: StudyName,
    kind: Annotated[
        _Kind, typer.Option("--format", help="table is the ranking, raters the list to pay.")
    ] = "log",
    criterion: Annotated[
        str | None, typer.Option(help="Write only this criterion's results.")
    ] = None,
    keep_failed: KeepFailedOption = False,
    paired: PairedOption = False,
    holm: HolmOption = False,
    output: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A file to write, not standard output.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")] = False,
    data_dir: DataDirOption = None,
) -> None:
    """Write a study's log, raters, answers or results, or all that a paper needs as a zip."""
    from srdemo.studies.analysis.results import Options
    from srdemo.studies.reports.bundle import bundle
    from srdemo.studies.reports.exports import lists_csv
    from srdemo.studies.reports.progress import answers_csv, study_progress
    from srdemo.studies.reports.report import stored_report

    folder, options = use_data_dir(data_dir), Options(keep_failed, paired, holm)
    if kind == "bundle":
        content = bundle(folder, name, options)
        if not output and sys.stdout.isatty():
            output = Path(file_name(name, "bundle", extension="zip"))
    elif kind == "lists":
        content = lists_csv(Studies(folder).get(name).study).encode()
    elif kind == "plot":
        content = _plot(stored_report(folder, name, options), criterion, output)
        if not output and sys.stdout.isatty():
            output = Path(file_name(name, "plot", extension="pdf"))
    elif kind == "raters":
        content = study_progress(folder, Studies(folder).get(name)).as_csv().encode()
    elif kind == "answers":
        content = answers_csv(folder, Studies(folder).get(name).study.name).encode()
    else:
        report = stored_report(folder, name, options)
        content = whole_log(folder, name) if kind == "log" else _results(report, kind, criterion)
    if output:
        if output.is_file() and output.samefile(folder / DATABASE_FILE):
            raise InputError(f"{output} is the database of all your studies. Choose another name.")
        if not force:
            _check_nothing_is_lost(output, content)
        output.write_bytes(content)
        notify(f"Wrote {output}.")
    else:
        sys.stdout.buffer.write(content)


def _check_nothing_is_lost(output: Path, content: bytes) -> None:
    """Ask a person, and refuse a script, before other content in the file is replaced."""
    if not output.is_file() or output.read_bytes() in (b"", content):
        return
    if not sys.stdin.isatty():
        raise InputError(f"{output} exists already. Choose another name, or give --force.")
    typer.confirm(f"{output} exists already. Replace it?", abort=True, err=True)


def _plot(report: "StudyReport", criterion: str | None, output: Path | None) -> bytes:
    from srdemo.studies.reports.plot import PlotFormat, plot

    wanted = criterion and criterion.lower()
    names = [n for n, each in report.results.items() if wanted in (None, n) and each.has_intervals]
    if not names:
        raise InputError(f"There are too few ratings{f' of {wanted}' if wanted else ''} to plot.")
    if len(names) > 1:
        raise InputError("A plot has one criterion. Give --criterion.")
    formats: dict[str, PlotFormat] = {f".{each}": each for each in get_args(PlotFormat)}
    file_format = formats.get(output.suffix.lower() if output else "", "pdf")
    return plot(names[0], report.results[names[0]], file_format)


def _results(report: "StudyReport", kind: _Kind, criterion: str | None) -> bytes:
    from srdemo.studies.reports.citations import with_references
    from srdemo.studies.reports.exports import ranking_csv
    from srdemo.studies.reports.latex import as_latex, as_one_table

    wanted = criterion and criterion.lower()
    results = {name: each for name, each in report.results.items() if wanted in (None, name)}
    if not results:
        raise InputError(f"The study has no ratings{f' of {criterion}' if criterion else ''} yet.")
    if kind == "table":
        text = ranking_csv(results)
    elif kind == "latex":
        text = as_latex(wanted, results[wanted]) if wanted else as_one_table(results)
    elif kind == "methods":
        text = with_references("\n\n".join(map(report.methods, results))) + "\n"
    elif len(results) > 1:
        raise InputError("Appraise's format has one criterion a file. Give --criterion.")
    else:
        text = report.appraise(next(iter(results)))
    return text.encode()
