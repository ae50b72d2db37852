"""The sentences that a study is sampled from: trees, their human text, or both."""

from dataclasses import dataclass
from functools import cached_property

from srdemo.errors import InputError
from srdemo.formatting.counts import count_of
from srdemo.scoring.sentence_files import read_around_broken
from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tree import InputFormat, Tree
from srdemo.workflows.references import with_references


@dataclass(frozen=True)
class Material:
    """A study's sentences. One with no tree has None, and one with no human text has ""."""

    ids: list[str]
    trees: list[Tree | None]
    references: list[str]
    format: InputFormat | None = None
    notices: tuple[str, ...] = ()

    @cached_property
    def has_references(self) -> bool:
        return any(self.references)

    @property
    def counted_in(self) -> str:
        if self.format:
            return "the treebank"
        return "the human text" if self.has_references else "the first file"


def read_material(
    treebank: Treebank | None, references: bytes | None, first_output: bytes | None
) -> Material:
    """The sentences. With neither trees nor references, the first output file counts them."""
    if treebank is not None:
        return _from_treebank(treebank, references)
    if references is not None:
        texts = _lines("The human text", references)
    elif first_output is not None:
        texts = [""] * len(_lines("The outputs", first_output))
    else:
        raise InputError("Add a treebank, or files of plain text.")
    return Material([str(n) for n in range(1, len(texts) + 1)], [None] * len(texts), texts)


def _lines(what: str, data: bytes) -> list[str]:
    try:
        sentences, _ = read_around_broken(data)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    while sentences and not sentences[-1]:
        sentences.pop()
    return sentences


def _from_treebank(treebank: Treebank, references: bytes | None) -> Material:
    paired = with_references(treebank, references)
    notices = list(paired.notices)
    if broken := paired.broken:
        notices.append(
            f"{count_of(len(broken), 'tree')} cannot be read. The first: {broken[0].message}"
        )
    return Material(
        ids=[sentence.sent_id for sentence in paired.sentences],
        trees=[each if isinstance(each, Tree) else None for each in paired.sentences],
        references=[reference or "" for reference in paired.references],
        format=paired.format,
        notices=tuple(notices),
    )
