"""The `study create` command."""

from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from srdemo.assess.study import DEFAULT_INSTRUCTIONS, Design, Wording
from srdemo.cli.console import notify, shown_progress
from srdemo.cli.lazy_parser import LazyParser
from srdemo.cli.options import (
    DataDirOption,
    InputFormatOption,
    LinesOption,
    StudyName,
    use_data_dir,
)
from srdemo.cli.sentences import read_input
from srdemo.errors import InputError
from srdemo.parsing.draft import read_draft
from srdemo.trees.formats.decoding import decode
from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tree import TRACKS

if TYPE_CHECKING:
    from srdemo.runtime.settings import Settings
    from srdemo.workflows.study_plan import StudyPlan

_USUAL = Design()


def _setting(meaning: str) -> Any:
    return typer.Option(help=meaning, rich_help_panel="Design")


def _file(meaning: str) -> Any:
    return typer.Option(metavar="FILE", help=meaning)


def create(
    name: StudyName,
    treebank: Annotated[str | None, _file("Text, UD trees or the task's inputs.")] = None,
    references: Annotated[str | None, _file("The human text, unless the trees have it.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="MODEL:TRACK", help="As everyday:deep; repeatable.")
    ] = None,
    output: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME=]FILE", help="Another system's outputs; repeatable."),
    ] = None,
    human: Annotated[
        bool, typer.Option("--human", help="Rate the human text's readability as a system.")
    ] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Make the demo study instead.")] = False,
    criterion: Annotated[list[str] | None, _setting("readability or meaning; else both.")] = None,
    segments: Annotated[int, _setting("How many sentences to sample.")] = _USUAL.segments,
    min_words: Annotated[int, _setting("The shortest to sample.")] = _USUAL.min_words,
    max_words: Annotated[int, _setting("The longest.")] = _USUAL.max_words,
    seed: Annotated[int, _setting("Seeds the sample and the batches.")] = _USUAL.seed,
    batch_size: Annotated[int, _setting("10 to 100, in tens.")] = _USUAL.batch_size,
    ratings_per_item: Annotated[int, _setting("Raters for each batch.")] = _USUAL.ratings_per_item,
    batches_per_rater: Annotated[int, _setting("Of each criterion.")] = _USUAL.batches_per_rater,
    idle_minutes: Annotated[int, _setting("Then a batch is offered again.")] = _USUAL.idle_minutes,
    instructions: Annotated[str | None, _file("What raters read first.")] = None,
    consent: Annotated[str | None, _file("A text that raters must agree to.")] = None,
    completion: Annotated[str, typer.Option(help="A code or address for the last page.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it takes.")] = False,
    input_format: InputFormatOption = None,
    lines: LinesOption = False,
    data_dir: DataDirOption = None,
) -> None:
    """Make a study, and freeze its outputs and batches."""
    from srdemo.assess.design.workload import workload
    from srdemo.runtime.worker import Worker
    from srdemo.store.studies import Studies
    from srdemo.workflows.demo_study import demo_plan

    studies = Studies(use_data_dir(data_dir))
    studies.check_new_name(name)
    design = Design.checked(
        criteria=tuple(dict.fromkeys(criterion or _USUAL.criteria)),
        segments=segments,
        min_words=min_words,
        max_words=max_words,
        seed=seed,
        batch_size=batch_size,
        ratings_per_item=ratings_per_item,
        batches_per_rater=batches_per_rater,
        idle_minutes=idle_minutes,
    )
    wording = Wording(
        _text(instructions) or DEFAULT_INSTRUCTIONS, _text(consent), completion.strip()
    )
    if not demo:
        models = list(map(_settings, model or []))
        parser = LazyParser(models[0].folder.language) if models else LazyParser()
        trees = None
        if treebank:
            draft = read_draft(read_input(treebank), parser.language, input_format, lines=lines)
            trees = parser.finish(draft)
        plan = _plan(name, design, trees, references, models, output or [], human)
    elif treebank or references or model or output or design != _USUAL:
        raise InputError("The demo study has its own sentences, systems and design.")
    else:
        plan = demo_plan(name)
    if dry_run:
        notices, needs = plan.notices, plan.estimate()
    else:
        with shown_progress() as progress, ExitStack() as stack:
            worker = cache(lambda: stack.enter_context(closing(Worker(plan.models[0].model.name))))
            study = plan.make(worker, progress)
        studies.add(study, wording)
        notices, needs = list(study.notices), workload(study)
    for notice in (*notices, *needs.warnings):
        notify(notice)
    print(f"It takes at most {needs}" if dry_run and plan.models else f"It takes {needs}")
    if not dry_run:
        notify(f"Made the study “{name}”. “srdemo study links” gives its links.")


def _plan(
    name: str,
    design: Design,
    treebank: Treebank | None,
    references: str | None,
    models: "list[Settings]",
    outputs: list[str],
    rates_human: bool,
) -> "StudyPlan":
    from srdemo.workflows.study_material import read_material
    from srdemo.workflows.study_plan import GivenOutputs, StudyPlan, name_from_file

    files = []
    for output in outputs:
        system, _, file = output.partition("=")
        if not file or Path(output).exists():
            system, file = name_from_file(output), output
        files.append((system, read_input(file)))
    human = read_input(references) if references else None
    material = read_material(treebank, human, files[0][1] if files else None)
    given = [GivenOutputs.read(system, data, material) for system, data in files]
    return StudyPlan(name, design, material, models, given, rates_human)


def _settings(model: str) -> "Settings":
    from srdemo.runtime.settings import Settings

    name, _, wanted = model.rpartition(":")
    for track in TRACKS:
        if name and track == wanted:
            return Settings.default_for(name, track)
    raise InputError(f"Give --model with its track, as tree:shallow or tree:deep, not “{model}”.")


def _text(file: str | None) -> str:
    return "\n".join(decode(read_input(file)).splitlines()).strip() if file else ""
