"""The sentences that a study is sampled from: trees, their human text, or both."""

from dataclasses import dataclass
from functools import cached_property

from srdemo.errors import InputError
from srdemo.scoring.sentence_files import read_around_broken, read_outputs
from srdemo.text.counts import count_of
from srdemo.trees.reader import parse
from srdemo.trees.tree import InputFormat, Tree


@dataclass(frozen=True)
class Source:
    """A sentence with no tree has None, and one with no human text has ""."""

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


def read_source(
    treebank: bytes | None,
    references: bytes | None,
    first_output: bytes | None,
    input_format: InputFormat | None = None,
) -> Source:
    """With neither trees nor references, the first output file gives the number of sentences."""
    if treebank is not None:
        return _from_treebank(treebank, references, input_format)
    if references is not None:
        texts = _lines("The human text", references)
    elif first_output is not None:
        texts = [""] * len(_lines("The outputs", first_output))
    else:
        raise InputError("Add a treebank, or files of plain text.")
    return Source([str(n) for n in range(1, len(texts) + 1)], [None] * len(texts), texts)


def _lines(what: str, data: bytes) -> list[str]:
    try:
        sentences, _ = read_around_broken(data)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    while sentences and not sentences[-1]:
        sentences.pop()
    return sentences


def _from_treebank(data: bytes, references: bytes | None, form: InputFormat | None) -> Source:
    treebank = parse(data, form)
    sentences = treebank.sentences
    faults = [each.message for each in sentences if not isinstance(each, Tree)]
    if len(faults) == len(sentences):
        raise InputError(f"No sentence can be read. {faults[0]}")
    trees = [each if isinstance(each, Tree) else None for each in sentences]
    notices = list(treebank.notices)
    if faults:
        notices.append(f"{count_of(len(faults), 'tree')} cannot be read. The first: {faults[0]}")
    if references is None:
        texts = [(" ".join(tree.words) or tree.text or "") if tree else "" for tree in trees]
    else:
        texts = read_outputs("The human text", references, len(trees), than="the treebank")
    return Source([s.sent_id for s in sentences], trees, texts, treebank.format, tuple(notices))
