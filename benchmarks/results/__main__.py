"""Measure the shipped English models, and write the results page."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.results.page import ResultsPage, files_needed, runs_needed
from benchmarks.results.runs import realize_runs
from srdemo.cli.console import notify
from srdemo.errors import ModelError
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.locations import APP_FOLDER, DEFAULT_MODEL, MODELS_FOLDER
from srdemo.model.folder import ModelFolder, models_of


def main(
    data: Annotated[Path, typer.Argument(help="The folder that docs/development.md describes.")],
    keep: Annotated[
        Path | None,
        typer.Option(help="Keep outputs here, to resume from. Empty it when decoding changes."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--model", help="Measure only this one. May be repeated.")
    ] = None,
    page: Annotated[Path, typer.Option()] = APP_FOLDER / "docs" / "results.md",
) -> None:
    if missing := [str(path) for path in files_needed(data) if not path.is_file()]:
        notify(f"These files are missing: {', '.join(missing)}")
        raise typer.Exit(1)
    shipped = [name for name in models_of(DEFAULT_LANGUAGE) if (MODELS_FOLDER / name).is_dir()]
    try:
        models = sorted(map(ModelFolder, only or shipped), key=lambda m: m.name != DEFAULT_MODEL)
    except ModelError as error:
        notify(str(error))
        raise typer.Exit(1) from None
    with TemporaryDirectory() as temporary:
        kept = keep or Path(temporary)
        kept.mkdir(parents=True, exist_ok=True)
        outputs = realize_runs(runs_needed(models), data, kept)
    notify("Scoring")
    page.write_text(ResultsPage(data, models, outputs).text(), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
