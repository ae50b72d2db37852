"""The `study create` and `study change` commands."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.lazy_parser import LazyParser
from srdemo.cli.options import (
    ByPositionOption,
    DataDirOption,
    InputFormatOption,
    LinesOption,
    StudyName,
    use_data_dir,
)
from srdemo.cli.sentences import read_input
from srdemo.cli.study import options as given
from srdemo.errors import InputError
from srdemo.parsing.draft import read_draft
from srdemo.progress import no_progress
from srdemo.scoring.sentence_files import SentenceFile, read_sentence_file
from srdemo.scoring.sheets import Role
from srdemo.studies.design.workload import ratings_per_item_for, workload
from srdemo.studies.making.items import is_item_table, read_items
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import HUMAN, Design, Study
from srdemo.studies.wording import Wording, default_wording
from srdemo.trees.tree import TRACKS

if TYPE_CHECKING:
    from srdemo.runtime.settings import Settings
    from srdemo.studies.making.experiment import Plan
    from srdemo.studies.making.pool import Pool

_SOURCES = ("treebank", "references", "model", "output", "items")
_Treebank = Annotated[
    str | None, typer.Option(metavar="FILE", help="Text, UD trees or the task's inputs.")
]
_References = Annotated[
    str | None, typer.Option(metavar="FILE", help="The human text, unless the trees have it.")
]
_Models = Annotated[
    list[str] | None, typer.Option(metavar="MODEL:TRACK", help="As everyday:deep; repeatable.")
]
_Outputs = Annotated[
    list[str] | None,
    typer.Option(metavar="[NAME=]FILE", help="Another system's outputs; repeatable."),
]
_Items = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="For an experiment: a CSV of item, condition and sentence."),
]
_Human = Annotated[bool | None, typer.Option(help="Rate the human text too, as a system.")]


def create(
    context: typer.Context,
    name: StudyName,
    treebank: _Treebank = None,
    references: _References = None,
    model: _Models = None,
    output: _Outputs = None,
    items: _Items = None,
    human: _Human = None,
    demo: Annotated[bool, typer.Option("--demo", help="Make the demo study instead.")] = False,
    preset: given.PresetOption = None,
    criterion: given.CriterionOption = None,
    own_criterion: given.OwnCriterionOption = None,
    method: given.MethodOption = None,
    scale: given.ScaleOption = None,
    error_kind: given.ErrorKindOption = None,
    only_differing: given.OnlyDifferingOption = None,
    spacing: given.SpacingOption = None,
    segments: given.SegmentsOption = None,
    min_words: given.MinWordsOption = None,
    max_words: given.MaxWordsOption = None,
    seed: given.SeedOption = None,
    batch_size: given.BatchSizeOption = None,
    ratings_per_item: given.RatingsOption = None,
    batches_per_rater: given.BatchesOption = None,
    idle_minutes: given.IdleOption = None,
    instructions: given.InstructionsOption = None,
    consent: given.ConsentOption = None,
    completion: given.CompletionOption = None,
    language: given.RatersLanguageOption = None,
    question: given.QuestionOption = None,
    comments: given.CommentsOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it takes.")] = False,
    input_format: InputFormatOption = None,
    lines: LinesOption = False,
    by_position: ByPositionOption = False,
    data_dir: DataDirOption = None,
) -> None:
    """Make a study, and freeze its outputs and batches."""
    from srdemo.studies.making.demo import add_demo, demo_plan

    options, studies = context.params, Studies(use_data_dir(data_dir))
    studies.check_new_name(name)
    design = given.design_from(options, Design())
    if demo and (any(options[source] for source in _SOURCES) or design != Design()):
        raise InputError("The demo study has its own sentences, systems and design.")
    plan = demo_plan(name) if demo else _plan(name, design, options, bool(human))
    usual, notices = default_wording(plan.language_of_models)
    wording = given.wording_from(options, usual)
    if dry_run:
        study = plan.sketch()
    elif demo:
        study = add_demo(studies, name, wording)
    else:
        study, pool = _made(plan)
        studies.add(study, wording, pool=pool.packed())
    for notice in [] if language else notices:
        notify(notice)
    _report(study, wording, at_most=dry_run and bool(plan.models))
    if not dry_run:
        notify(f"Made the study “{name}”. “srdemo study links” gives its links.")


def change(
    context: typer.Context,
    name: StudyName,
    places: Annotated[
        int | None, typer.Option(min=1, help="Make room for this many raters.")
    ] = None,
    treebank: _Treebank = None,
    references: _References = None,
    model: _Models = None,
    output: _Outputs = None,
    items: _Items = None,
    human: _Human = None,
    preset: given.PresetOption = None,
    criterion: given.CriterionOption = None,
    own_criterion: given.OwnCriterionOption = None,
    method: given.MethodOption = None,
    scale: given.ScaleOption = None,
    error_kind: given.ErrorKindOption = None,
    only_differing: given.OnlyDifferingOption = None,
    spacing: given.SpacingOption = None,
    segments: given.SegmentsOption = None,
    min_words: given.MinWordsOption = None,
    max_words: given.MaxWordsOption = None,
    seed: given.SeedOption = None,
    batch_size: given.BatchSizeOption = None,
    ratings_per_item: given.RatingsOption = None,
    batches_per_rater: given.BatchesOption = None,
    idle_minutes: given.IdleOption = None,
    instructions: given.InstructionsOption = None,
    consent: given.ConsentOption = None,
    completion: given.CompletionOption = None,
    language: given.RatersLanguageOption = None,
    question: given.QuestionOption = None,
    comments: given.CommentsOption = None,
    input_format: InputFormatOption = None,
    lines: LinesOption = False,
    by_position: ByPositionOption = False,
    data_dir: DataDirOption = None,
) -> None:
    """Change anything until someone has rated; later, raise --places or --ratings-per-item.

    The links stay. Files and models, if any are given, take the place of all the earlier ones.
    """
    from srdemo.studies.making.experiment import plan_of_pool
    from srdemo.studies.making.pool import stored_pool

    options, studies = context.params, Studies(use_data_dir(data_dir))
    stored = studies.get(name)
    before, had_human = stored.study.design, HUMAN in stored.study.systems
    design, wording = (
        given.design_from(options, before),
        given.wording_from(options, stored.wording),
    )
    has_sources = any(options[source] for source in _SOURCES)
    is_as_before = design == before.changed(ratings_per_item=design.ratings_per_item)
    loss = studies.what_restarting_loses(name)
    if has_sources or not is_as_before or human not in (None, had_human):
        studies.check_is_draft(name)
        if human is None:
            human = had_human and not all(map(design.shows_reference, design.criteria))
        if has_sources:
            plan = _plan(name, design, options, human)
        else:
            plan = plan_of_pool(name, design, stored_pool(studies, name), human)
        study, pool = _made(plan)
        studies.replace_draft(study, wording, pool.packed())
    else:
        studies.reword(name, wording)
        studies.set_ratings_per_item(name, design.ratings_per_item)
    if loss and not studies.count_started(name):
        notify(loss)
    if places:
        studies.set_ratings_per_item(name, ratings_per_item_for(studies.get(name).study, places))
    _report(studies.get(name).study, wording)


def _made(plan: "Plan") -> "tuple[Study, Pool]":
    from srdemo.runtime.worker import Worker

    with ExitStack() as stack:
        progress = stack.enter_context(shown_progress()) if plan.models else no_progress
        worker = cache(lambda: stack.enter_context(closing(Worker(plan.models[0].model.name))))
        return plan.make(worker, progress)


def _report(study: Study, wording: Wording, at_most: bool = False) -> None:
    from srdemo.studies.design.power import power_of

    needs = workload(study)
    for notice in (*study.notices, *needs.warnings, *wording.notices):
        notify(notice)
    print(f"It takes at most {needs}" if at_most else f"It takes {needs}")
    if study.screening and not at_most:
        print(study.screening)
    if power := power_of(study):
        print(f"If all outputs differ: {power}" if at_most else power)


def _plan(name: str, design: Design, options: Mapping[str, Any], rates_human: bool) -> "Plan":
    from srdemo.studies.making.experiment import ExperimentPlan
    from srdemo.studies.making.material import GivenOutputs, name_from_file, read_material
    from srdemo.studies.making.plan import StudyPlan

    if file := options["items"]:
        if rates_human or any(options[source] for source in _SOURCES if source != "items"):
            raise InputError("--items has all of an experiment's sentences. Give no other source.")
        return ExperimentPlan(name, design, read_items(Path(file).name, read_input(file)))
    models = list(map(_settings, options["model"] or []))
    parser = LazyParser(models[0].folder.language) if models else LazyParser()
    treebank = None
    if options["treebank"]:
        data = _sentences_in(options["treebank"])
        draft = read_draft(data, parser.language, options["input_format"], lines=options["lines"])
        treebank = parser.finish(draft)
    files = []
    for output in options["output"] or []:
        system, _, file = output.partition("=")
        if not file or Path(output).exists():
            system, file = name_from_file(output), output
        files.append((system, _read(file, "outputs")))
    human = _read(options["references"], "references") if options["references"] else None
    by_position = options["by_position"]
    material = read_material(treebank, human, files[0][1] if files else None, by_position)
    outputs = [GivenOutputs.of_file(*each, material, by_position) for each in files]
    return StudyPlan(name, design, material, models, outputs, rates_human)


def _read(file: str, role: Role) -> SentenceFile:
    # Notices are stored and published with the study, so they name the file without its folder.
    return read_sentence_file(Path(file).name, _sentences_in(file), role)


def _sentences_in(file: str) -> bytes:
    if is_item_table(data := read_input(file)):
        raise InputError(f"{file} is a table of items and conditions. Give it as --items.")
    return data


def _settings(model: str) -> "Settings":
    from srdemo.runtime.settings import Settings

    name, _, wanted = model.rpartition(":")
    for track in TRACKS:
        if name and track == wanted:
            return Settings.default_for(name, track)
    raise InputError(f"Give --model with its track, as tree:shallow or tree:deep, not “{model}”.")
