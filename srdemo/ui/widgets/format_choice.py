"""Overruling the reader's guess at a file's format."""

from srdemo.trees.tree import InputFormat

FORMAT_CHOICES: dict[str, InputFormat | None] = {
    "Detect": None,
    "UD": "ud",
    "Shallow": "shallow",
    "Deep": "deep",
}
