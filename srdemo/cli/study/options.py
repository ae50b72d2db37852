"""The design and wording that `study create` and `study change` both take."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from srdemo.cli.sentences import read_input
from srdemo.errors import InputError
from srdemo.files.decoding import decode
from srdemo.studies.criteria import read_criterion
from srdemo.studies.design.presets import PRESETS, PresetName
from srdemo.studies.methods.registry import METHODS
from srdemo.studies.phrasebook import read_phrasebook, shipped_code
from srdemo.studies.study import Design, Scale, Spacing
from srdemo.studies.wording import Question, Wording

_Read = TypeVar("_Read")
# Typer reads the choices from a Literal, which a type checker cannot build from a table.
if TYPE_CHECKING:
    _MethodName = str
else:
    _MethodName = Literal[tuple(METHODS)]


def _design(meaning: str, setting: str = "", **options: Any) -> Any:
    usual = str(getattr(Design(), setting)) if setting else False
    return typer.Option(help=meaning, rich_help_panel="Design", show_default=usual, **options)


def _wording(meaning: str, *flags: str, **options: Any) -> Any:
    return typer.Option(*flags, help=meaning, rich_help_panel="Wording", **options)


PresetOption = Annotated[PresetName | None, _design("Where the other settings start from.")]
CriterionOption = Annotated[
    list[str] | None, _design("readability, meaning or acceptability; by default the first two.")
]
OwnCriterionOption = Annotated[
    list[str] | None, _design("A criterion of your own, in TOML; repeatable.", metavar="FILE")
]
MethodOption = Annotated[_MethodName | None, _design("How raters judge the texts.", "method")]
ScaleOption = Annotated[Scale | None, _design("An experiment's scale: 1 to 7, or the slider.")]
ErrorKindOption = Annotated[
    list[str] | None, _design("A further kind of error span; repeatable.", metavar="NAME")
]
OnlyDifferingOption = Annotated[bool | None, _design("Sample only where the systems differ.")]
SpacingOption = Annotated[
    Spacing | None, _design("Give all texts the same spacing, or show them as written.", "spacing")
]
SegmentsOption = Annotated[int | None, _design("How many sentences to sample.", "segments")]
MinWordsOption = Annotated[
    int | None, _design("The fewest words in a sampled sentence.", "min_words")
]
MaxWordsOption = Annotated[
    int | None, _design("The most words in a sampled sentence.", "max_words")
]
SeedOption = Annotated[int | None, _design("Seeds the sample and the batches.", "seed")]
BatchSizeOption = Annotated[
    int | None, _design("Items in a batch: 10 to 100, in tens.", "batch_size")
]
RatingsOption = Annotated[
    int | None, _design("How many raters get each batch, or list.", "ratings_per_item")
]
BatchesOption = Annotated[
    int | None, _design("How many batches of each criterion a rater gets.", "batches_per_rater")
]
IdleOption = Annotated[
    int | None, _design("After this long, an idle batch goes to another rater.", "idle_minutes")
]

InstructionsOption = Annotated[str | None, _wording("What raters read first.", metavar="FILE")]
ConsentOption = Annotated[str | None, _wording("A text that raters must agree to.", metavar="FILE")]
CompletionOption = Annotated[str | None, _wording("A code or address for the last page.")]
RatersLanguageOption = Annotated[
    str | None,
    _wording(
        "en, fr, pt or a file of phrases; by default the model's language.", metavar="CODE|FILE"
    ),
]
QuestionOption = Annotated[
    list[str] | None,
    _wording("Ask each rater, as “Age | under 30 | 30 or over”; repeatable.", metavar="TEXT"),
]
CommentsOption = Annotated[bool | None, _wording("Let raters comment on items and at the end.")]


def design_from(options: Mapping[str, Any], before: Design) -> Design:
    """Return the preset's design, or else `before`, changed by each option that was given."""
    preset: PresetName | None = options["preset"]
    is_to_be_listed = options["items"] or options["method"] == PRESETS["experiment"].design.method
    if not preset and is_to_be_listed and not METHODS[before.method].has_lists:
        preset = "experiment"
    start = PRESETS[preset].design if preset else before
    given = {name: options[name] for name in Design.model_fields if options.get(name) is not None}
    if options["error_kind"]:
        given["error_kinds"] = tuple(filter(None, options["error_kind"]))
    own = tuple(_read(file, read_criterion) for file in options["own_criterion"] or ())
    if named := [*map(str.lower, options["criterion"] or ()), *(each.name for each in own)]:
        given["criteria"] = tuple(dict.fromkeys(named))
        kept = (
            c for c in start.own_criteria if c.name in named and c.name not in [o.name for o in own]
        )
        given["own_criteria"] = (*kept, *own)
    return start.changed(**given)


def wording_from(options: Mapping[str, Any], before: Wording) -> Wording:
    """Return `before`, changed by each wording option that was given."""
    given: dict[str, Any] = {
        name: _read(options[name], str.strip)
        for name in ("instructions", "consent")
        if options[name]
    }
    if options["completion"] is not None:
        given["completion"] = options["completion"].strip()
    if (language := options["language"]) and Path(language).is_file():
        _read(language, read_phrasebook)
        given["own_phrases"] = _read(language, str)
    elif language:
        given |= {"language": shipped_code(language) or language, "own_phrases": ""}
    if options["question"]:
        given["questions"] = tuple(map(Question.read, filter(None, options["question"])))
    if options["comments"] is not None:
        given["takes_comments"] = options["comments"]
    return replace(before, **given)


def _read(file: str, reader: Callable[[str], _Read]) -> _Read:
    data = read_input(file)
    try:
        return reader("\n".join(decode(data).splitlines()))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
