"""The `srdemo` command's start and end. It imports little, so that it is in place at once."""

import gc
import io
import os
import sys

from srdemo.errors import SrdemoError

_INTERRUPTED = 130
# Importing torch and reading the tables make a million lasting objects, and no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except SrdemoError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        # Python would try to write what is left once more as it exits, and report that too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}. The output may be incomplete.")


def _run() -> None:
    from srdemo.cli.commands import cli

    try:
        cli(prog_name="srdemo")
    finally:
        gc.freeze()  # Or Python would search them all again as it exits.
        sys.stdout.flush()
