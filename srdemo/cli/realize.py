"""The `realize` command and its output formats."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.lazy_parser import LazyParser
from srdemo.cli.options import (
    DeviceOption,
    InputFormatOption,
    LinesOption,
    ModelOption,
    PrecisionOption,
    TrackOption,
    TreeFile,
)
from srdemo.cli.sentences import read_treebank, readable_trees, suggest_model, write_results
from srdemo.errors import InputError
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import ModelFolder
from srdemo.model.limits import DEFAULT_BEAMS, MAX_BEAMS, check_settings
from srdemo.model.unknown_labels import unknown_label_notices
from srdemo.parsing.check.meaning import MeaningCheck
from srdemo.progress import Progress, no_progress
from srdemo.realize.realization import CUT_OFF_MESSAGE, Realization
from srdemo.scoring.sentence_files import as_task_output
from srdemo.signatures import marked_as_edited, marked_as_parsed
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import Tree

if TYPE_CHECKING:
    from srdemo.parsing.analyzer import Analyzer
    from srdemo.parsing.check.realizations import Suspicion
    from srdemo.realize.realizer import Realizer

OutputFormat = Literal["text", "tokens", "sr", "jsonl"]
_MOST_SUSPECTS_NAMED = 20


def _json_line(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


@dataclass(frozen=True)
class _Result:
    realization: Realization
    check: MeaningCheck | InputError | None = None
    suspicion: "Suspicion | None" = None


def _as_json(tree: Tree, result: _Result) -> str:
    said = result.realization
    more: dict[str, object] = {"parser": tree.prediction.parser} if tree.prediction else {}
    if isinstance(check := result.check, MeaningCheck):
        more["check"] = asdict(check) | {"verdict": check.verdict}
    elif check:
        more["check"] = {"error": str(check)}
    if result.suspicion:
        more["suspicion"] = asdict(result.suspicion)
    return _json_line(
        sent_id=tree.sent_id, tokens=said.tokens, text=said.text, signature=said.signature, **more
    )


_WRITTEN: dict[OutputFormat, Callable[[Tree, _Result], str]] = {
    "text": lambda _, result: f"{result.realization.text}\n",
    "tokens": lambda _, result: f"{' '.join(result.realization.tokens)}\n",
    "sr": lambda tree, result: as_task_output(tree.sent_id, " ".join(result.realization.tokens)),
    "jsonl": _as_json,
}
_GAPS: dict[OutputFormat, Callable[[BrokenSentence], str]] = {
    "text": lambda _: "\n",
    "tokens": lambda _: "\n",
    "sr": lambda broken: as_task_output(broken.sent_id, ""),
    "jsonl": lambda broken: _json_line(sent_id=broken.sent_id, error=broken.message),
}


def realize(
    file: TreeFile,
    track: TrackOption,
    model: ModelOption = DEFAULT_MODEL,
    beams: Annotated[int, typer.Option(min=1, max=MAX_BEAMS, help="Beam width.")] = DEFAULT_BEAMS,
    constraints: Annotated[
        bool | None,
        typer.Option(help="Say only what the tree holds: the default for the tree scheme."),
    ] = None,
    device: DeviceOption = "auto",
    precision: PrecisionOption = "auto",
    output_format: Annotated[
        OutputFormat, typer.Option("--format", help="Use tokens or sr for scoring.")
    ] = "text",
    input_format: InputFormatOption = None,
    lines: LinesOption = False,
    check: Annotated[
        bool,
        typer.Option(
            "--check", help="Say how each sentence differs from its tree, and rank suspect trees."
        ),
    ] = False,
) -> None:
    """Turn each tree into a sentence. Text is parsed first."""
    folder = ModelFolder(model)
    check_settings(folder, track, beams)
    sharing = None
    if int(os.environ.get("WORLD_SIZE", "1")) > 1:
        from srdemo.realize.sharing import Sharing

        sharing, device = Sharing(), Sharing.own_device(device)

    def loaded(progress: Progress) -> "tuple[Realizer, str]":
        from srdemo.realize.realizer import Realizer

        realizer = Realizer(model, device=device, precision=precision, progress=progress)
        signature = realizer.signature(track, beams=beams, constraints=constraints)
        if sharing:
            sharing.check_alike(signature)
        return realizer, signature

    def said_by(
        realizer: "Realizer", trees: list[Tree], progress: Progress = no_progress
    ) -> Iterator[Realization | InputError]:
        # The realizer would repeat the notices about unknown labels.
        warnings.filterwarnings("ignore", module=__name__)
        yield from realizer.realize_all(
            trees, track, beams=beams, constraints=constraints, progress=progress
        )

    if sharing and os.environ["RANK"] != "0":
        sharing.follow(partial(said_by, loaded(no_progress)[0]))
        return
    parser = LazyParser(folder.language, device, precision)
    treebank = read_treebank(file, input_format, lines, track, parser)
    trees = readable_trees(treebank)
    suggest_model(trees, folder.language)
    for notice in unknown_label_notices(trees, folder):
        notify(notice)
    analyzer = parser.analyzer if check else None

    def results() -> Iterator[_Result | InputError]:
        if "torch" not in sys.modules:
            progress("Starting torch", 0, None)
        from srdemo.bart.device import unused_gpu_reason

        realizer, signature = loaded(progress)
        shared = f", in {sharing.count} processes" if sharing else ""
        notify(f"Running on: {realizer.device}{shared}")
        if device == "auto" and (reason := unused_gpu_reason()):
            notify(reason)
        signature = marked_as_edited(signature, any(tree.edited for tree in trees))
        notify(f"Signature: {marked_as_parsed(signature, any(t.prediction for t in trees))}")
        if sharing:
            outputs = sharing.lead(trees, partial(said_by, realizer), progress)
        else:
            outputs = said_by(realizer, trees, progress)
        for tree, said in zip(trees, outputs, strict=True):
            yield said if isinstance(said, InputError) else _checked(tree, said, analyzer)

    suspects: list[tuple[Tree, Suspicion]] = []

    def written(tree: Tree, result: _Result) -> str:
        if result.suspicion and result.suspicion.score:
            suspects.append((tree, result.suspicion))
        if result.realization.cut_off:
            notify(f"Line {tree.line}: {CUT_OFF_MESSAGE}")
        if result.check and output_format != "jsonl":
            for message in _findings(result.check):
                notify(f"Line {tree.line}: {message}")
        return _WRITTEN[output_format](tree, result)

    with shown_progress() as progress:
        try:
            write_results(treebank, results(), written, _GAPS[output_format])
        finally:  # A broken sentence ends the command with an error, once the rest is written.
            _rank(suspects)


def _findings(check: MeaningCheck | InputError) -> list[str]:
    """Return what a check has to report, which is nothing if it found no difference at all."""
    if isinstance(check, InputError):
        return [str(check)]
    is_reordered = check.wording is not None and check.wording.is_reordered
    return check.messages or ([check.verdict] if is_reordered else [])


def _rank(suspects: list[tuple[Tree, "Suspicion"]]) -> None:
    if not suspects:
        return
    notify("Trees whose annotation may be wrong, the most suspect first:")
    ranked = sorted(suspects, key=lambda each: -each[1].score)
    for place, (tree, suspicion) in enumerate(ranked[:_MOST_SUSPECTS_NAMED], start=1):
        notify(f"{place}. Line {tree.line} ({tree.sent_id}): {'; '.join(suspicion.reasons)}.")
    if rest := ranked[_MOST_SUSPECTS_NAMED:]:
        notify(f"And {len(rest):,} more. --format jsonl gives each tree's “suspicion”.")


def _checked(tree: Tree, realization: Realization, analyzer: "Analyzer | None") -> _Result:
    if not analyzer:
        return _Result(realization)
    from srdemo.parsing.check.realizations import check_realizations, suspect_annotation

    (check,) = check_realizations(analyzer, [(tree, realization)])
    suspicion = None if isinstance(check, InputError) else suspect_annotation(analyzer, tree, check)
    return _Result(realization, check, suspicion)
