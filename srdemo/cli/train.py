"""The `train` command."""

import os
from contextlib import nullcontext
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.options import DeviceOption
from srdemo.errors import InputError, ModelError
from srdemo.languages.registry import DEFAULT_LANGUAGE, is_learned, language_called
from srdemo.model.card import Card
from srdemo.model.folder import ModelFolder
from srdemo.parsing.folder import parser_called
from srdemo.progress import no_progress
from srdemo.training.inheritance import Start, english_start
from srdemo.training.recipe import (
    EWT_RELEASES,
    Method,
    Recipe,
    RecipeName,
    checked_parser_recipe,
    checked_recipe,
)
from srdemo.training.sources import everyday_text, ewt
from srdemo.training.sources.languages import SOURCES, language_files
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS

_NO_START = "none"


def _setting(name: str, meaning: str) -> Any:
    default = getattr(Recipe(), name)
    return typer.Option(
        help=meaning,
        show_default=False if default is None else str(default),
        rich_help_panel="Changes to the recipe (the defaults shown are the tree recipe's)",
    )


def train(
    output: Annotated[Path, typer.Option(help="The model folder to write.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="UD files to train on. With none, those of en, fr or pt are fetched.",
        ),
    ] = None,
    parser: Annotated[
        bool, typer.Option("--parser", help="Train a parser, and not a realizer.")
    ] = False,
    dev: Annotated[list[Path] | None, typer.Option(help="A UD file to score; repeatable.")] = None,
    text: Annotated[
        list[Path] | None, typer.Option(help="Plain text to parse and train on too; repeatable.")
    ] = None,
    text_parser: Annotated[
        str | None, typer.Option(help="The parser that labels the text; by default the language's.")
    ] = None,
    dictionary: Annotated[
        Path | None,
        typer.Option(help="Word forms in UniMorph's format; by default --start-from's, if any."),
    ] = None,
    dev_sentences: Annotated[
        int | None, typer.Option(min=1, help="Score a seeded sample of this size, not all.")
    ] = None,
    recipe: Annotated[
        RecipeName, typer.Option(help="The settings of a shipped model, or the paper's.")
    ] = "tree",
    track: Annotated[
        Literal["shallow", "deep", "both"] | None, typer.Option(help="By default, both.")
    ] = None,
    start_from: Annotated[
        str | None,
        typer.Option(
            help="A model's name or folder, whose adapter is trained further, or “none”. "
            "By default, another language starts from the English model."
        ),
    ] = None,
    base: Annotated[
        str | None,
        _setting("base", "A BART or mBART hub name or folder; for a parser, RoBERTa too."),
    ] = None,
    method: Annotated[Method | None, _setting("method", "An adapter, or all weights.")] = None,
    scheme: Annotated[Scheme | None, _setting("scheme", "The linearization.")] = None,
    epochs: Annotated[float | None, _setting("epochs", "May be a fraction.")] = None,
    seed: Annotated[int | None, _setting("seed", "Seeds weights and batches.")] = None,
    learning_rate: Annotated[float | None, _setting("learning_rate", "5e-5 for full.")] = None,
    batch_tokens: Annotated[int | None, _setting("batch_tokens", "Target tokens.")] = None,
    batch_sentences: Annotated[int | None, _setting("batch_sentences", "Or sentences.")] = None,
    max_words: Annotated[int | None, _setting("max_words", "Skip longer sentences.")] = None,
    lora_rank: Annotated[int | None, _setting("lora_rank", "The adapter's rank.")] = None,
    dropout: Annotated[float | None, _setting("dropout", "BART's dropout.")] = None,
    shallow_share: Annotated[
        float | None, _setting("shallow_share", "Train on this share of the shallow pairs.")
    ] = None,
    text_ratio: Annotated[
        float | None, _setting("text_ratio", "Words of text for each of the treebanks'.")
    ] = None,
    text_sentences: Annotated[
        int | None, _setting("text_sentences", "The most to parse from a file.")
    ] = None,
    checkpoints: Annotated[
        Path | None, typer.Option(help="A folder; by default checkpoints/ in the output.")
    ] = None,
    checkpoint_every: Annotated[int, typer.Option(min=1, help="In steps.")] = 200,
    device: DeviceOption = "auto",
    language: Annotated[
        str | None, typer.Option(help="An ISO 639 code; by default --start-from's, or English.")
    ] = None,
    licence: Annotated[str | None, typer.Option(help="For the card.")] = None,
    credit: Annotated[str | None, typer.Option(help="For the card: who made the data.")] = None,
    licence_text: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True, dir_okay=False, help="A file for the folder to carry; repeatable."
        ),
    ] = None,
    coach: Annotated[
        bool, _setting("coach", "Auxiliary losses for a short paper-scheme run.")
    ] = False,
    int8: Annotated[
        bool, _setting("int8", "Keep the frozen weights in int8: faster on an older CPU.")
    ] = False,
) -> None:
    """Fine-tune BART and write a model folder. Run it again to resume."""
    if parser and recipe != "tree":
        raise InputError("--recipe is for training a realizer, and does not go with --parser.")
    if text_parser and not text and files:
        raise InputError("--text-parser labels the files of --text, and none is given.")
    start_from = start_from or ("tree" if recipe == "everyday" else None)
    start: Start | None = None
    if start_from and start_from != _NO_START:
        start = parser_called(start_from) if parser else ModelFolder(start_from)
    language = language or (start.card.language if start else DEFAULT_LANGUAGE.code)
    trained_language = language_called(language)
    shipped = None if files else SOURCES.get(trained_language.code)
    if is_learned(trained_language) and not files and not shipped:
        raise InputError(f"Give a treebank of {trained_language.name} to train on.")
    if dictionary and not is_learned(trained_language):
        raise InputError(
            f"{trained_language.name} has a dictionary built in: leave out --dictionary."
        )
    labeller = parser_called(text_parser) if text_parser else None
    if labeller and labeller.language.code != trained_language.code:
        raise InputError(
            f"“{text_parser}” parses {labeller.language.name}, not {trained_language.name}."
        )
    make_recipe = checked_parser_recipe if parser else partial(checked_recipe, recipe)
    settings = make_recipe(
        trained_language,
        base=base,
        method=method,
        scheme=scheme,
        tracks=track and (TRACKS if track == "both" else (track,)),
        epochs=epochs,
        seed=seed,
        learning_rate=learning_rate,
        batch_tokens=batch_tokens,
        batch_sentences=batch_sentences,
        max_words=max_words,
        lora_rank=lora_rank,
        dropout=dropout,
        coach=coach or None,
        int8=int8 or None,
        shallow_share=shallow_share,
        text_ratio=text_ratio,
        text_sentences=text_sentences,
    )
    if not (find_spec("peft") and find_spec("accelerate")):
        raise ModelError("Training needs two more packages: pip install peft accelerate")
    if is_learned(trained_language) and not start_from:
        start = english_start(settings, parser)
    # Under `accelerate launch`, only the first process speaks.
    speaks = os.environ.get("RANK", "0") == "0"
    say = notify if speaks else lambda _message: None
    try:
        with shown_progress() if speaks else nullcontext(no_progress) as progress:
            held_out = []
            if shipped:
                fetched = language_files(trained_language.code, progress)
                files, dev = fetched.train, dev or [fetched.dev]
                dictionary = dictionary or fetched.dictionary
                # A parser learns from text only once another one has been named to label it.
                text = text or ([fetched.text] if labeller or not parser else [])
                licence, credit = licence or shipped.licence, credit or shipped.credit
                licence_text = licence_text or shipped.licence_texts
            if not files:
                releases = EWT_RELEASES["parser" if parser else recipe]
                files = [ewt.ewt_file(release, "train", progress) for release in releases]
                dev = dev or [ewt.ewt_file(releases[0], "dev", progress)]
                licence, credit = licence or ewt.LICENCE, credit or ewt.CREDIT
                if text or recipe == "everyday":
                    held_out = [ewt.ewt_file(releases[0], s, progress) for s in ("dev", "test")]
            if recipe == "everyday" and not text:
                texts = everyday_text.text_files(progress)
                text = [texts["tatoeba-train"], texts["onestop"]]
                credit = ". ".join(filter(None, (credit, everyday_text.CREDIT)))
            from srdemo.training.parser.run import ParserRun
            from srdemo.training.realizer.run import TrainingRun
            from srdemo.training.run import RunOptions

            options = RunOptions(
                train_files=files,
                dev_files=dev or [],
                output=output,
                checkpoints=checkpoints or output / "checkpoints",
                checkpoint_every=checkpoint_every,
                dev_sentences=dev_sentences,
                device=device,
                language=language,
                licence=licence or "not stated",
                credit=credit or "",
                start_from=start,
                text_files=text or [],
                held_out_files=held_out,
                text_parser=labeller,
                dictionary_file=dictionary,
                licence_files=licence_text or [],
            )
            run = (ParserRun if parser else TrainingRun)(options, settings, progress, say)
            card = run.complete()
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or output}: {error.strerror}.") from None
    except KeyboardInterrupt:
        say("Stopped. Run the same command to resume from the last checkpoint.")
        raise
    table_scores = card.table_scores if isinstance(card, Card) else []
    for score in (*table_scores, *card.scores) if card else ():
        print(score.summary)
    say(f"The model is in {output}." + ("" if dev else " Give --dev to score it."))
