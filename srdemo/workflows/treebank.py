"""A treebank with its references, as systems are scored on it."""

from dataclasses import dataclass, replace

from srdemo.errors import InputError
from srdemo.scoring.sentence_files import read_sentences, without_surplus_blanks
from srdemo.trees.reader import BrokenSentence, Treebank
from srdemo.trees.tracks import tracks_for
from srdemo.trees.tree import InputFormat, Track, Tree

_MOST_MISMATCHED_SHARE = 0.2


@dataclass(frozen=True)
class ReferencedTreebank:
    """A reference is None for a broken sentence that no other file gives the words of."""

    name: str
    format: InputFormat
    sentences: list[Tree | BrokenSentence]
    references: list[str | None]
    notices: list[str]

    @property
    def tracks(self) -> tuple[Track, ...]:
        return tracks_for(self.format)

    @property
    def scored(self) -> dict[int, str]:
        """The references that there are, by their index."""
        return {i: text for i, text in enumerate(self.references) if text is not None}


def with_references(
    name: str, treebank: Treebank, reference_file: bytes | None
) -> ReferencedTreebank:
    """With no reference file, the trees' own words are the references."""
    sentences, notices = list(treebank.sentences), list(treebank.notices)
    broken = [sentence for sentence in sentences if isinstance(sentence, BrokenSentence)]
    if len(broken) == len(sentences):
        raise InputError(f"No sentence can be read. {broken[0].message}")
    references: list[str | None]
    if reference_file is None:
        if any(isinstance(sentence, Tree) and not sentence.words for sentence in sentences):
            raise InputError("These trees do not give their sentences. Add their references.")
        references = [" ".join(s.words) if isinstance(s, Tree) else None for s in sentences]
        fate = "are left out of every score"
    else:
        given = _read_references(reference_file, len(sentences))
        references = list(given)
        sentences = [
            replace(each, words=tuple(text.split()), text=None) if isinstance(each, Tree) else each
            for each, text in zip(sentences, given, strict=True)
        ]
        notices += _mismatch_warning([each for each in sentences if isinstance(each, Tree)])
        fate = "count as empty for srdemo's models"
    if broken:
        notices.append(
            f"{len(broken):,} of {len(sentences):,} sentences cannot be read, and {fate}. "
            f"The first: {broken[0].message}"
        )
    return ReferencedTreebank(name, treebank.format, sentences, references, notices)


def _read_references(data: bytes, count: int) -> list[str]:
    try:
        references = without_surplus_blanks(read_sentences(data), count)
    except InputError as error:
        raise InputError(f"The references: {error}") from None
    if len(references) != count:
        raise InputError(f"There are {len(references):,} references, but {count:,} trees.")
    return references


def _mismatch_warning(trees: list[Tree]) -> list[str]:
    """A deep tree has fewer nodes than its sentence has tokens, and any other has as many."""
    mismatched = sum(
        len(tree.nodes) > len(tree.words) + 1
        if tree.format == "deep"
        else len(tree.nodes) != len(tree.words)
        for tree in trees
    )
    if mismatched <= _MOST_MISMATCHED_SHARE * len(trees):
        return []
    return [
        f"{mismatched:,} references do not have their tree's number of words. "
        "Check that they are tokenized, and in the same order as the trees."
    ]
