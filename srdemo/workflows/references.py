"""Pairing trees with their references, for scores and for studies."""

from dataclasses import dataclass, replace

from srdemo.errors import InputError
from srdemo.parsing.draft import PARSED_NOTICE
from srdemo.scoring.sentence_files import read_sentences, without_surplus_blanks
from srdemo.trees.formats.reader import EMPTY_LINE, BrokenSentence, Treebank
from srdemo.trees.tracks import tracks_for
from srdemo.trees.tree import InputFormat, Track, Tree

_MOST_MISMATCHED_SHARE = 0.2


@dataclass(frozen=True)
class ReferencedTreebank:
    """Trees and their human text. A reference is None where no file gives one."""

    format: InputFormat
    sentences: list[Tree | BrokenSentence]
    references: list[str | None]
    notices: list[str]

    @property
    def broken(self) -> list[BrokenSentence]:
        unread = (each for each in self.sentences if isinstance(each, BrokenSentence))
        return [each for each in unread if each.cause != EMPTY_LINE]

    @property
    def trees(self) -> list[Tree]:
        return [each for each in self.sentences if isinstance(each, Tree)]

    @property
    def is_parsed(self) -> bool:
        return any(tree.prediction for tree in self.trees)

    @property
    def tracks(self) -> tuple[Track, ...]:
        return tracks_for(self.format)

    @property
    def scored(self) -> dict[int, str]:
        """The references that there are, by their index."""
        return {i: text for i, text in enumerate(self.references) if text is not None}


def with_references(treebank: Treebank, reference_file: bytes | None) -> ReferencedTreebank:
    """Pair each tree with its line of the file, or with no file, with its own words or text."""
    sentences = list(treebank.sentences)
    if all(isinstance(each, BrokenSentence) for each in sentences):
        assert isinstance(sentences[0], BrokenSentence)
        raise InputError(f"No sentence can be read. {sentences[0].message}")
    references: list[str | None]
    if reference_file is None:
        references = [
            " ".join(each.words) or each.text if isinstance(each, Tree) else None
            for each in sentences
        ]
    else:
        given = _read_references(reference_file, len(sentences))
        references = list(given)
        sentences = [
            replace(each, words=tuple(text.split()), text=None) if isinstance(each, Tree) else each
            for each, text in zip(sentences, given, strict=True)
        ]
    notices = [notice for notice in treebank.notices if notice != PARSED_NOTICE]
    return ReferencedTreebank(
        treebank.format, sentences, references, [*_parsed_notice(sentences), *notices]
    )


def _parsed_notice(sentences: list[Tree | BrokenSentence]) -> list[str]:
    made = [s.prediction for s in sentences if isinstance(s, Tree) and s.prediction]
    if not made:
        return []
    verb = "parsed" if any(prediction.is_whole for prediction in made) else "completed"
    return [
        f"{len(made):,} of {len(sentences):,} trees were {verb} by a model ({made[0].parser}). "
        "Its mistakes count against the systems, so results do not compare with a treebank's."
    ]


def for_scoring(treebank: Treebank, reference_file: bytes | None) -> ReferencedTreebank:
    """The same for the metrics, which need every tree's reference, and need it tokenized."""
    paired = with_references(treebank, reference_file)
    trees = paired.trees
    notices = list(paired.notices)
    if reference_file is None:
        if not all(tree.words for tree in trees):
            raise InputError("These trees do not give their sentences. Add their references.")
        fate = "are left out of every score"
    else:
        notices += _mismatch_warning(trees)
        fate = "count as empty for srdemo's models"
    if broken := paired.broken:
        notices.append(
            f"{len(broken):,} of {len(paired.sentences):,} sentences cannot be read, and {fate}. "
            f"The first: {broken[0].message}"
        )
    return replace(paired, notices=notices)


def _read_references(data: bytes, count: int) -> list[str]:
    try:
        references = without_surplus_blanks(read_sentences(data), count)
    except InputError as error:
        raise InputError(f"The references: {error}") from None
    if len(references) != count:
        raise InputError(f"There are {len(references):,} references, but {count:,} trees.")
    return references


def _mismatch_warning(trees: list[Tree]) -> list[str]:
    """A warning if many trees have another size than their reference. A deep one is smaller."""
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
