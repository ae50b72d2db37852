"""The `train` command."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.options import DeviceOption
from srdemo.errors import InputError, ModelError
from srdemo.training.recipe import DEFAULT_LEARNING_RATES, Method, Recipe, checked_recipe
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS

_DEFAULT = Recipe()


def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="UD files to train on.")],
    output: Annotated[Path, typer.Option(help="The model folder to write.")],
    dev: Annotated[list[Path] | None, typer.Option(help="A UD file to score; repeatable.")] = None,
    dev_sentences: Annotated[
        int | None, typer.Option(min=1, help="Score a seeded sample of this size, not all.")
    ] = None,
    base: Annotated[str, typer.Option(help="A BART hub name or folder.")] = _DEFAULT.base,
    method: Annotated[Method, typer.Option(help="An adapter, or all weights.")] = _DEFAULT.method,
    scheme: Annotated[Scheme, typer.Option(help="The linearization.")] = _DEFAULT.scheme,
    track: Annotated[Literal["shallow", "deep", "both"], typer.Option(help="Tracks.")] = "both",
    epochs: Annotated[float, typer.Option(help="May be a fraction.")] = _DEFAULT.epochs,
    seed: Annotated[int, typer.Option(help="Seeds weights and batches.")] = _DEFAULT.seed,
    learning_rate: Annotated[
        float | None, typer.Option(help="By default 5e-4 for lora, 5e-5 for full.")
    ] = None,
    batch_tokens: Annotated[int, typer.Option(help="Target tokens.")] = _DEFAULT.batch_tokens,
    max_words: Annotated[int, typer.Option(help="Skip longer sentences.")] = _DEFAULT.max_words,
    lora_rank: Annotated[int, typer.Option(help="The adapter's rank.")] = _DEFAULT.lora_rank,
    dropout: Annotated[float, typer.Option(help="BART's dropout.")] = _DEFAULT.dropout,
    checkpoints: Annotated[
        Path | None, typer.Option(help="A folder; by default checkpoints/ in the output.")
    ] = None,
    checkpoint_every: Annotated[int, typer.Option(min=1, help="In steps.")] = 200,
    device: DeviceOption = "auto",
    language: Annotated[str, typer.Option(help="For the card.")] = "not stated",
    licence: Annotated[str, typer.Option(help="For the card.")] = "not stated",
    credit: Annotated[str, typer.Option(help="For the card: who made the data.")] = "",
) -> None:
    """Fine-tune BART and write a model folder. Run it again to resume."""
    recipe = checked_recipe(
        base=base,
        method=method,
        scheme=scheme,
        tracks=TRACKS if track == "both" else (track,),
        epochs=epochs,
        seed=seed,
        learning_rate=DEFAULT_LEARNING_RATES[method] if learning_rate is None else learning_rate,
        batch_tokens=batch_tokens,
        max_words=max_words,
        lora_rank=lora_rank,
        dropout=dropout,
    )
    if not find_spec("peft"):
        raise ModelError("Training needs peft. Install it with: pip install peft")
    from srdemo.training.run import Job, TrainingRun

    job = Job(
        train_files=files,
        dev_files=dev or [],
        output=output,
        checkpoints=checkpoints or output / "checkpoints",
        checkpoint_every=checkpoint_every,
        dev_sentences=dev_sentences,
        device=device,
        language=language,
        licence=licence,
        credit=credit,
    )
    try:
        with shown_progress() as progress:
            card = TrainingRun(job, recipe, progress, notify).complete()
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or output}: {error.strerror}.") from None
    except KeyboardInterrupt:
        notify("Stopped. Run the same command to resume from the last checkpoint.")
        raise
    for s in card.scores:
        print(
            f"{s.data}, {s.track}, {s.sentences} sentences: "
            f"BLEU {s.bleu:.2f}, NIST {s.nist:.2f}, DIST {s.dist:.2f}"
        )
    notify(f"The model is in {output}." + ("" if dev else " Give --dev to score it."))
