"""The `study` commands, which do what the Studies page does."""

import sys
from dataclasses import replace
from typing import Annotated, Literal

import typer

from srdemo.cli.console import notify, print_table
from srdemo.cli.options import DataDirOption, PublicUrlOption, StudyName, use_data_dir
from srdemo.cli.study_create import create
from srdemo.errors import InputError
from srdemo.store import address
from srdemo.store.log import whole_log
from srdemo.store.roster import Roster
from srdemo.store.studies import Studies

RaterArgument = Annotated[str, typer.Argument(metavar="RATER", help="A pseudonym, as rater-007.")]

commands = typer.Typer(no_args_is_help=True, help="Make and run rating studies.")
commands.command()(create)


@commands.command()
def links(
    name: StudyName,
    add: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Make a link for them; repeatable.")
    ] = None,
    public_url: PublicUrlOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Write the open link, Prolific's and the personal ones, as CSV."""
    from srdemo.formatting.spreadsheet import csv_lines
    from srdemo.workflows.study_progress import links_csv

    folder = use_data_dir(data_dir)
    token, roster = Studies(folder).get(name).token, Roster(folder, name)
    base = address.checked_public_url(public_url) if public_url else address.last_address(folder)
    if add:
        roster.invite(add)
    if address.is_local(base):
        notify(address.ONLY_THIS_COMPUTER)
    shared = [
        ("open", "", address.open_link(base, token)),
        ("prolific", "", address.prolific_link(base, token)),
    ]
    sys.stdout.write(links_csv(base, roster.raters()) + csv_lines(shared))


@commands.command()
def status(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    data_dir: DataDirOption = None,
) -> None:
    """Show a study's raters, or with no name, a line for each study."""
    from srdemo.workflows.study_progress import study_progress

    studies = Studies(use_data_dir(data_dir))
    names = [name] if name else studies.names()
    if not names:
        notify(f"There are no studies in {studies.folder}.")
    for each in names:
        progress = study_progress(studies.folder, studies.get(each))
        print(f"{each}: {progress.summary}")
        if name:
            print_table(progress.brief_rows)


@commands.command()
def export(
    name: StudyName,
    kind: Annotated[
        Literal["log", "raters", "appraise", "latex", "methods"],
        typer.Option("--format", help="raters is the list to approve and pay."),
    ] = "log",
    criterion: Annotated[str | None, typer.Option(help="Only this one; not for the log.")] = None,
    keep_failed: Annotated[
        bool, typer.Option("--keep-failed", help="Keep raters who failed quality control.")
    ] = False,
    data_dir: DataDirOption = None,
) -> None:
    """Write a study's log, raters or results."""
    from srdemo.workflows.study_progress import study_progress
    from srdemo.workflows.study_report import stored_report

    folder = use_data_dir(data_dir)
    if kind == "raters":
        sys.stdout.write(study_progress(folder, Studies(folder).get(name)).as_csv())
        return
    report = stored_report(folder, name, keep_failed)
    if kind == "log":
        sys.stdout.write(whole_log(folder, name).decode())
        return
    criteria = [each for each in report.results if criterion in (None, each)]
    if not criteria:
        raise InputError(f"The study has no ratings{f' of {criterion}' if criterion else ''} yet.")
    if kind == "appraise" and len(criteria) > 1:
        raise InputError("Appraise's format has one criterion a file. Give --criterion.")
    written = {"appraise": report.appraise, "latex": report.latex, "methods": report.methods}[kind]
    print(*(written(each).rstrip("\n") for each in criteria), sep="\n\n")


@commands.command()
def close(name: StudyName, data_dir: DataDirOption = None) -> None:
    """Take no more ratings."""
    Studies(use_data_dir(data_dir)).set_open(name, False)


@commands.command()
def reopen(name: StudyName, data_dir: DataDirOption = None) -> None:
    """Take ratings again."""
    Studies(use_data_dir(data_dir)).set_open(name, True)


@commands.command()
def completion(name: StudyName, code: str, data_dir: DataDirOption = None) -> None:
    """Set the code or return address of the last page."""
    studies = Studies(use_data_dir(data_dir))
    studies.reword(name, replace(studies.get(name).wording, completion=code.strip()))


@commands.command()
def exclude(
    name: StudyName,
    rater: RaterArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Include them again.")] = False,
    data_dir: DataDirOption = None,
) -> None:
    """Leave a rater out of the results, and offer their batches again."""
    Roster(use_data_dir(data_dir), name).set_excluded(rater, not undo)


@commands.command()
def erase(
    name: StudyName,
    rater: RaterArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data_dir: DataDirOption = None,
) -> None:
    """Erase the name and ratings of a rater who withdraws, for good."""
    from srdemo.workflows.study_progress import erase_rater

    if not yes:
        typer.confirm(f"Erase {rater} and their ratings for good?", abort=True, err=True)
    notify(erase_rater(use_data_dir(data_dir), name, rater))
