"""The mean of a realizer's weights and those of one that went on from it.

It can score better than either. Run it as: python -m srdemo.training.realizer.averaging
"""

import shutil
import sys
from pathlib import Path

import typer
from safetensors.torch import load_file, save_file

from srdemo.errors import InputError, SrdemoError
from srdemo.model.files import ADAPTER_FILE, write_card
from srdemo.model.folder import LABEL_VECTORS_FILE, ModelFolder


def average(first: Path, second: Path, output: Path) -> None:
    """Write a model with FIRST's tables. SECOND must have been trained with --start-from FIRST."""
    start, later = ModelFolder(first), ModelFolder(second)
    if [run.weights for run in later.card.earlier_runs[-1:]] != [start.digest]:
        raise InputError(f"“{later.name}” was not trained with --start-from {first}.")
    if output.exists():
        raise InputError(f"{output} exists already.")
    shutil.copytree(start.path, output, ignore=shutil.ignore_patterns("checkpoints"))
    own, other = (load_file(each.path / ADAPTER_FILE) for each in (start, later))
    means = {
        name: ((each.float() + other[name].float()) / 2).to(each) for name, each in own.items()
    }
    save_file(means, output / ADAPTER_FILE)
    vectors, others = (load_file(e.path / LABEL_VECTORS_FILE)["vectors"] for e in (start, later))
    other_of = dict(zip(later.labels, others, strict=True))
    for vector, label in zip(vectors, start.labels, strict=True):
        vector.copy_((vector + other_of.get(label, vector)) / 2)
    save_file({"vectors": vectors}, output / LABEL_VECTORS_FILE)
    recipe = later.card.recipe | {"averaged_with": start.digest}
    changes = {"format_version": start.card.format_version, "recipe": recipe, "scores": []}
    write_card(output, later.card.model_copy(update=changes))


if __name__ == "__main__":
    try:
        typer.run(average)
    except SrdemoError as error:
        sys.exit(f"Error: {error}")
