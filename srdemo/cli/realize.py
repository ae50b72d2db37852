"""The `realize` command and its output formats."""

import json
from collections.abc import Callable, Iterator
from typing import Annotated, Literal

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.options import DeviceOption, InputFormatOption, ModelOption, TrackOption, TreeFile
from srdemo.cli.sentences import read_treebank, readable_trees, write_results
from srdemo.errors import InputError
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.limits import DEFAULT_BEAMS, MAX_BEAMS, Precision, check_settings
from srdemo.realize.realization import CUT_OFF_MESSAGE, Realization
from srdemo.scoring.sentence_files import as_task_output
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import Tree

OutputFormat = Literal["text", "tokens", "sr", "jsonl"]


def _json_line(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


_WRITTEN: dict[OutputFormat, Callable[[Tree, Realization], str]] = {
    "text": lambda _, said: f"{said.text}\n",
    "tokens": lambda _, said: f"{' '.join(said.tokens)}\n",
    "sr": lambda tree, said: as_task_output(tree.sent_id, " ".join(said.tokens)),
    "jsonl": lambda tree, said: _json_line(
        sent_id=tree.sent_id, tokens=said.tokens, text=said.text, signature=said.signature
    ),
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
        typer.Option(help="Say only what the tree holds: the default for English tree models."),
    ] = None,
    device: DeviceOption = "auto",
    precision: Annotated[
        Precision, typer.Option(help="auto is int8 on a CPU and float16 on a GPU.")
    ] = "auto",
    output_format: Annotated[
        OutputFormat, typer.Option("--format", help="Use tokens or sr for scoring.")
    ] = "text",
    input_format: InputFormatOption = None,
) -> None:
    """Turn each tree into a sentence."""
    from srdemo.model.folder import ModelFolder

    treebank = read_treebank(file, input_format, track)
    check_settings(ModelFolder(model).card.tracks, track, beams)
    trees = readable_trees(treebank)

    def results() -> Iterator[Realization | InputError]:
        progress("Starting torch", 0, None)
        from srdemo.bart.device import unused_gpu_reason
        from srdemo.realize.realizer import Realizer

        realizer = Realizer(model, device=device, precision=precision, progress=progress)
        notify(f"Running on: {realizer.device}")
        if device == "auto" and (reason := unused_gpu_reason()):
            notify(reason)
        notify(f"Signature: {realizer.signature(track, beams=beams, constraints=constraints)}")
        yield from realizer.realize_all(
            trees, track, beams=beams, constraints=constraints, progress=progress
        )

    def written(tree: Tree, realization: Realization) -> str:
        if realization.cut_off:
            notify(f"Line {tree.line}: {CUT_OFF_MESSAGE}")
        return _WRITTEN[output_format](tree, realization)

    with shown_progress() as progress:
        write_results(treebank, results(), written, _GAPS[output_format])
