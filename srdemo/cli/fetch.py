"""The `fetch` command."""

from typing import Annotated

import typer

from srdemo.cli.console import shown_progress
from srdemo.training.everyday_text import text_files
from srdemo.training.ewt import SHA256, ewt_file


def fetch(
    text: Annotated[
        bool,
        typer.Option("--text", help="Also the plain text that the default model learned from."),
    ] = False,
) -> None:
    """Download the base model and the English Web Treebank, for work with no network."""
    from srdemo.model.base import verified_base
    from srdemo.model.folder import ModelFolder

    with shown_progress() as progress:
        folder = ModelFolder()
        print(verified_base(folder.card.base, folder.name, progress))
        for release, split in SHA256:
            print(ewt_file(release, split, progress))
        for path in text_files(progress).values() if text else ():
            print(path)
