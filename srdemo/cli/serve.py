"""The `app` command."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from srdemo.locations import APP_FOLDER, DATA_FOLDER_VARIABLE


def app(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets others on the network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(file_okay=False, help="Where ratings are kept.")
    ] = None,
) -> None:
    """Serve the app, and open it in the browser."""
    # -P keeps files in the current folder from standing in for modules.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP_FOLDER / "app.py")]
    command += [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    if data_dir:
        os.environ[DATA_FOLDER_VARIABLE] = str(data_dir)
    if os.name == "posix":
        os.execv(sys.executable, command)  # So that a signal to srdemo reaches the server.
    raise typer.Exit(subprocess.call(command))
