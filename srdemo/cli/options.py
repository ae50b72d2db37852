"""Arguments that several commands take."""

from typing import Annotated

import typer

from srdemo.trees.tree import InputFormat, Track

TreeFile = Annotated[
    str, typer.Argument(metavar="FILE", help="UD trees or the task's inputs; - is standard input.")
]
TrackOption = Annotated[Track, typer.Option("--track", help="The shared task's track.")]
InputFormatOption = Annotated[
    InputFormat | None, typer.Option("--input-format", help="Overrule the reader's guess.")
]
ModelOption = Annotated[
    str, typer.Option("--model", metavar="NAME|DIR", help="A model's name, or its folder.")
]
DeviceOption = Annotated[
    str, typer.Option("--device", help="cpu, mps, cuda or cuda:N; auto tries CUDA, MPS, CPU.")
]
