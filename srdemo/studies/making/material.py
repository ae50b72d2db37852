"""The sentences that a study is sampled from: trees, their human text, and outputs at hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Self

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.evaluation.outputs import References
from srdemo.evaluation.references import ReferencedTreebank, with_references
from srdemo.languages.display_spacing import Written
from srdemo.languages.language import Language
from srdemo.scoring.matching import matched
from srdemo.scoring.sentence_files import SentenceFile
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.spans import Relations
from srdemo.studies.study import JOINER, System
from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tree import InputFormat, Tree


@dataclass(frozen=True)
class Material:
    """A study's sentences. A missing tree is None, and a missing human text is empty.

    `positions` are the sentences' places in their file, and outputs are matched to `file`.
    `language` is the code of the models whose outputs came with the sentences, if any did.
    """

    ids: list[str]
    positions: list[int]
    trees: list[Tree | None]
    references: list[Written]
    format: InputFormat | None = None
    notices: tuple[str, ...] = ()
    file: SentenceFile = field(default_factory=lambda: SentenceFile("", [], []))
    language: str = FIRST_LANGUAGE

    @cached_property
    def has_references(self) -> bool:
        return any(self.references)

    @cached_property
    def language_of_texts(self) -> Language:
        """The language by whose rules tokens are joined, where no model names one."""
        return References(self.file).language


@dataclass(frozen=True)
class GivenOutputs:
    """A system whose outputs are at hand: one for each sentence, which may be empty."""

    system: System
    sentences: Sequence[Written]
    notices: tuple[str, ...] = ()
    relations: Mapping[int, Relations] = field(default_factory=dict)

    @classmethod
    def of_file(
        cls, name: str, file: SentenceFile, material: Material, by_position: bool = False
    ) -> Self:
        """Match a file to the material's sentences, as the outputs of the system `name`."""
        file = matched(file, material.file, by_position)
        system = System(" ".join(name.split()), "", file.signature)
        return cls(system, file.texts, (*file.notices, *file.broken_notices("left out for all")))


def name_from_file(file_name: str) -> str:
    return PurePath(file_name).stem.replace(JOINER, "-")


def read_material(
    treebank: Treebank | None,
    references: SentenceFile | None,
    first_output: SentenceFile | None,
    by_position: bool = False,
) -> Material:
    """Return a study's sentences. With no trees and no references, the first output counts them."""
    if treebank is not None:
        return _from_treebank(with_references(treebank, references, by_position))
    if references is not None:
        return _from_file(references)
    if first_output is not None:
        material = _from_file(first_output)
        return replace(material, references=[""] * len(material.ids), notices=())
    raise InputError("Add a treebank, or files of plain text.")


def _from_file(file: SentenceFile) -> Material:
    if not file.ids:
        filled = [place for place, text in enumerate(file.sentences, start=1) if text]
        file = file.without_surplus_blanks(max(filled, default=0))
    positions = list(range(1, len(file.sentences) + 1))
    return Material(
        ids=file.ids or list(map(str, positions)),
        positions=positions,
        trees=[None] * len(positions),
        references=file.texts,
        notices=(*file.notices, *file.broken_notices("left out for all")),
        file=file,
    )


def _from_treebank(paired: ReferencedTreebank) -> Material:
    notices = list(paired.notices)
    if broken := paired.broken:
        notices.append(
            f"{count_of(len(broken), 'tree')} cannot be read. The first: {broken[0].message}"
        )
    return Material(
        ids=[each.sent_id for each in paired.sentences],
        positions=list(range(1, len(paired.sentences) + 1)),
        trees=[each if isinstance(each, Tree) else None for each in paired.sentences],
        references=paired.file.texts,
        format=paired.format,
        notices=tuple(notices),
        file=paired.file,
    )
