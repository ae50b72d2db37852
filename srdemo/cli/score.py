"""The `score` command."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from srdemo.cli.console import notify
from srdemo.cli.sentences import read_input
from srdemo.errors import InputError
from srdemo.scoring.sentence_files import looks_detokenized, read_sentences, without_surplus_blanks

_KINDS = "CoNLL-U, the task's output format, or one sentence a line; - is standard input."


def score(
    output: Annotated[str, typer.Argument(metavar="OUTPUT", help=_KINDS)],
    reference: Annotated[str, typer.Argument(metavar="REFERENCE", help="The same kinds of file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object.")] = False,
) -> None:
    """Score tokenized sentences with the shared task's BLEU, NIST and DIST."""
    from srdemo.scoring import metrics

    if output == reference == "-":
        raise InputError("Only one of the two files can be standard input.")
    outputs, references = _sentences_in(output), _sentences_in(reference)
    references = without_surplus_blanks(references, len(outputs))
    outputs = without_surplus_blanks(outputs, len(references))
    scores = metrics.score(outputs, references)
    if missing := outputs.count(""):
        notify(f"{missing:,} of {len(outputs):,} outputs are missing, and are scored as empty.")
    if looks_detokenized(outputs, references):
        notify(
            "Warning: the output does not look tokenized like the reference, which lowers its "
            "scores. Realize with --format tokens."
        )
    elif looks_detokenized(references, outputs):
        notify(
            "Warning: the reference does not look tokenized like the output, which lowers the "
            "scores. Give the UD file as the reference."
        )
    if as_json:
        print(json.dumps(asdict(scores)))
    else:
        print(f"BLEU {scores.bleu:.2f}\nNIST {scores.nist:.2f}\nDIST {scores.dist:.2f}")
        print(f"Sentences: {scores.sentences}\nSignature: {scores.signature}")


def _sentences_in(file: str) -> list[str]:
    data = read_input(file)
    try:
        return read_sentences(data)
    except InputError as error:
        raise InputError(f"{'Standard input' if file == '-' else file}: {error}") from None
