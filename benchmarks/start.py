"""One sentence's whole command, beside importing torch: `python -m benchmarks.start`."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from srdemo.examples.catalogue import examples
from srdemo.locations import CACHE_FOLDER_VARIABLE

_ROUNDS = 5


def _seconds(arguments: list[str], cache: str) -> float:
    environment = os.environ | {CACHE_FOLDER_VARIABLE: cache}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    with TemporaryDirectory() as folder:
        tree, text = Path(folder, "tree.conllu"), Path(folder, "sentence.txt")
        tree.write_text(examples("en")[0].source, encoding="utf-8")
        text.write_text("The children fed the geese before breakfast.", encoding="utf-8")
        commands = {
            "import torch": ["-c", "import torch"],
            "a tree": ["-m", "srdemo", "realize", str(tree), "--track", "shallow"],
            "a plain sentence": ["-m", "srdemo", "realize", str(text), "--track", "shallow"],
        }
        first, *later = (
            [_seconds(command, folder) for command in commands.values()] for _ in range(_ROUNDS + 1)
        )
    medians = list(map(statistics.median, zip(*later, strict=True)))
    for name, at_first, median in zip(commands, first, medians, strict=True):
        ratio = median / medians[0]
        print(f"{name}: {at_first:.1f} s the first time, then {median:.2f} s ({ratio:.1f} times)")


if __name__ == "__main__":
    main()
