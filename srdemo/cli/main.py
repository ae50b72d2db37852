"""The `srdemo` command. Each command imports its heavy needs itself, so that help is quick."""

import io
import sys
from typing import Annotated

import typer

from srdemo.cli import analyze, draw, edit, fetch, parse, realize, score, serve, study, train, trees
from srdemo.cli.console import notify
from srdemo.errors import SrdemoError
from srdemo.version import __version__

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    serve.app,
    fetch.fetch,
    parse.parse,
    edit.edit,
    trees.convert,
    trees.linearize,
    draw.draw,
    realize.realize,
    score.score,
    train.train,
    analyze.analyze,
):
    cli.command()(command)
cli.add_typer(study.commands, name="study")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"srdemo {__version__}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Surface realization: turn a Universal Dependencies tree into a sentence."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        cli(prog_name="srdemo")
    except SrdemoError as error:
        notify(f"Error: {error}")
        sys.exit(1)
