"""The `score` command."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from srdemo.cli.console import notify, shown_progress
from srdemo.cli.sentences import read_input
from srdemo.errors import InputError
from srdemo.scoring.bertscore import BertScorer
from srdemo.scoring.matching import matched
from srdemo.scoring.sentence_files import (
    holds_parsed_trees,
    read_sentence_file,
    tokenization_warning,
)

if TYPE_CHECKING:
    from srdemo.scoring.report import Report

_KINDS = "CoNLL-U, the task's output format, or one sentence a line; - is standard input."


def score(
    output: Annotated[str, typer.Argument(metavar="OUTPUT", help=_KINDS)],
    reference: Annotated[str, typer.Argument(metavar="REFERENCE", help="The same kinds of file.")],
    against: Annotated[
        str | None, typer.Option(metavar="FILE", help="Another system's output, for a paired test.")
    ] = None,
    bertscore: Annotated[
        bool, typer.Option("--bertscore", help="Add BERTScore; its model is 1.4 GB.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object.")] = False,
) -> None:
    """Score tokenized sentences with the shared task's metrics."""
    from srdemo.scoring.report import TOO_FEW, make_report

    files = [output, *([against] if against else [])]
    if [*files, reference].count("-") > 1:
        raise InputError("Only one of the files can be standard input.")
    contents = {file: read_input(file) for file in dict.fromkeys((*files, reference))}
    systems, references, any_broken = _read(contents, files, reference)
    with shown_progress() as progress:
        scorer = BertScorer(progress) if bertscore else None
        report, *others = [
            make_report(
                said, references, scorer.each(said, references, progress) if scorer else None
            )
            for said in systems
        ]
    if holds_parsed_trees(contents[reference]):
        notify("The trees were parsed by a model, so the scores do not compare with a treebank's.")
        report = report.on_parsed_trees()
    other = others[0] if others else None
    if other and not report.resampled:
        notify(TOO_FEW)
    print(json.dumps(_as_object(report, other)) if as_json else _as_text(report, other))
    if other and against and report.resampled:
        notify(report.verdict(_name(output), other, _name(against)))
    if any_broken:
        raise typer.Exit(1)


def _read(
    contents: dict[str, bytes], files: list[str], reference: str
) -> tuple[list[list[str]], list[str], bool]:
    """Each system's outputs, the references, and whether any file has a broken tree."""
    read = {file: read_sentence_file(_name(file), data) for file, data in contents.items()}
    for file, each in read.items():
        fate = "left out of every score" if file == reference else "scored as empty"
        for message in each.broken.values():
            notify(f"{_name(file)}: {message} This sentence is {fate}.")
    human = read[reference].without_surplus_blanks(len(read[files[0]].sentences))
    systems = []
    for file in files:
        given, warnings = matched(_name(file), read[file], human)
        systems.append(given.sentences)
        for text in warnings:
            notify(f"Warning: {text}")
    references, *systems = (
        [text for index, text in enumerate(side) if index not in human.broken]
        for side in (human.sentences, *systems)
    )
    for file, outputs in zip(files, systems, strict=True):
        if missing := outputs.count(""):
            notify(
                f"{_name(file)}: {missing:,} of {len(outputs):,} outputs are missing, "
                "and are scored as empty."
            )
        if warning := tokenization_warning(_name(file), outputs, references):
            notify(f"Warning: {warning}")
    return systems, references, any(each.broken for each in read.values())


def _name(file: str) -> str:
    return "Standard input" if file == "-" else file


def _as_object(report: "Report", other: "Report | None") -> dict[str, Any]:
    fields = asdict(report.scores) | {
        "missing": report.missing,
        "intervals": {name: each.interval for name, each in report.resampled.items()},
        "errors": asdict(report.errors),
    }
    if other:
        fields["against"] = _as_object(other, None) | {"p": report.p_values(other)}
    return fields


def _as_text(report: "Report", other: "Report | None") -> str:
    from srdemo.scoring.report import METRIC_NAMES, rounded

    lines = []
    for metric, value in report.values.items():
        parts = [f"{METRIC_NAMES[metric]} {rounded(metric, value)}"]
        if report.resampled:
            parts.append(f"(95%: {report.interval_text(metric)})")
        if other:
            parts.append(f"against {rounded(metric, other.values[metric])}")
        if other and report.resampled:
            parts.append(f"(p = {report.p_values(other)[metric]:.3f})")
        lines.append(" ".join(parts))
    errors = [f"{n} {kind.replace('_', ' ')}" for kind, n in asdict(report.errors).items()]
    lines += [f"Words: {', '.join(errors)}", f"Sentences: {report.scores.sentences}"]
    return "\n".join([*lines, f"Signature: {report.scores.signature}"])
