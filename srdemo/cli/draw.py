"""The `draw` command."""

import sys
from typing import Annotated

import typer

from srdemo.cli.console import notify
from srdemo.cli.options import InputFormatOption, TreeFile
from srdemo.cli.sentences import read_input
from srdemo.draw.files import DrawingFormat, View, drawing
from srdemo.errors import InputError
from srdemo.formatting.counts import count_of
from srdemo.trees.formats.reader import BrokenSentence, parse
from srdemo.trees.tree import Track


def draw(
    file: TreeFile,
    file_format: Annotated[DrawingFormat, typer.Option("--format", help="The kind of file.")],
    sentence: Annotated[int, typer.Option(min=1, help="Its place in the file.")] = 1,
    track: Annotated[Track | None, typer.Option(help="Draw what this track leaves.")] = None,
    view: Annotated[
        View | None, typer.Option(help="By default the graph, but arcs for tikz.")
    ] = None,
    input_format: InputFormatOption = None,
) -> None:
    """Draw a tree as a graph (DOT or SVG), or as arcs (SVG or TikZ)."""
    treebank = parse(read_input(file), input_format)
    for notice in treebank.notices:
        notify(notice)
    if sentence > len(treebank.sentences):
        raise InputError(f"The file has only {count_of(len(treebank.sentences), 'sentence')}.")
    tree = treebank.sentences[sentence - 1]
    if isinstance(tree, BrokenSentence):
        raise InputError(tree.message)
    view = view or ("arcs" if file_format == "tikz" else "graph")
    sys.stdout.write(drawing(tree, track, view, file_format))
