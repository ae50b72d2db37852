"""Scoring srdemo's models and other systems' outputs on one treebank."""

from collections.abc import Iterator
from concurrent.futures import wait
from dataclasses import dataclass, field
from typing import Any

from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.runtime.messages import FilePiece, Loading, PairsToScore, Settings, TreesToRealize
from srdemo.runtime.worker import Worker
from srdemo.scoring.breakdown import scores_by_length
from srdemo.scoring.metrics import Scores
from srdemo.scoring.report import Report, make_report
from srdemo.trees.reader import BrokenSentence
from srdemo.trees.tree import Tree
from srdemo.workflows.treebank import ReferencedTreebank

# A visitor's sentence waits for the piece that is being done, so pieces are small.
_WORDS_A_PIECE = 300
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Outputs:
    """One system's tokenized sentences. `causes` says why a model left one empty, by its index."""

    name: str
    sentences: list[str]
    settings: Settings | None = None
    signature: str = ""
    causes: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scored:
    outputs: Outputs
    report: Report
    by_length: dict[str, Scores]


@dataclass(frozen=True)
class Evaluation:
    treebank: ReferencedTreebank
    models: list[Settings]
    uploads: list[Outputs]
    bertscore: bool
    warnings: list[str]

    def run(self, worker: Worker, progress: Progress) -> Iterator[Scored]:
        for outputs in self.uploads:
            yield self._scored(outputs, worker, progress)
        for settings in self.models:
            yield self._scored(self._realized(settings, worker, progress), worker, progress)

    def _realized(self, settings: Settings, worker: Worker, progress: Progress) -> Outputs:
        name = f"{settings.model.name}, {settings.track}"
        sentences = dict(enumerate(self.treebank.sentences))
        trees = {i: each for i, each in sentences.items() if isinstance(each, Tree)}
        causes = {i: s.cause for i, s in sentences.items() if isinstance(s, BrokenSentence)}
        said, signature = [""] * len(sentences), ""
        sizes = {index: len(tree.nodes) for index, tree in trees.items()}
        for piece, done in _pieces(sizes):
            work = TreesToRealize([trees[index] for index in piece], settings)
            place = f"Realizing with {name} (words)", done, sum(sizes.values())
            for index, result in zip(piece, _awaited(worker, work, progress, place), strict=True):
                if isinstance(result, Realization):
                    said[index], signature = " ".join(result.tokens), result.signature
                else:
                    causes[index] = str(result)
        return Outputs(name, said, settings, signature, causes)

    def _scored(self, outputs: Outputs, worker: Worker, progress: Progress) -> Scored:
        references = list(self.treebank.scored.values())
        said = [outputs.sentences[index] for index in self.treebank.scored]
        bertscores: list[float] = []
        if self.bertscore:
            by_index: dict[int, float] = {}
            sizes = {index: len(text.split()) for index, text in enumerate(references)}
            for piece, done in _pieces(sizes):
                work = PairsToScore([said[i] for i in piece], [references[i] for i in piece])
                place = f"BERTScore of {outputs.name} (words)", done, sum(sizes.values())
                by_index.update(zip(piece, _awaited(worker, work, progress, place), strict=True))
            bertscores = [by_index[index] for index in sizes]
        progress(f"Scoring {outputs.name}", 0, None)
        report = make_report(said, references, bertscores or None)
        return Scored(outputs, report, scores_by_length(outputs.sentences, self.treebank.scored))


def _pieces(sizes: dict[int, int]) -> Iterator[tuple[list[int], int]]:
    """Indexes of sentences of like size, with how many words came before them."""
    piece: list[int] = []
    done = words = 0
    for index in sorted(sizes, key=sizes.__getitem__):
        if piece and words + sizes[index] > _WORDS_A_PIECE:
            yield piece, done
            piece, done, words = [], done + words, 0
        piece.append(index)
        words += sizes[index]
    yield piece, done


def _awaited(
    worker: Worker, piece: FilePiece, progress: Progress, place: tuple[str, int, int]
) -> list[Any]:
    progress(*place)
    future = worker.submit_piece(piece)
    while not wait([future], _POLL_SECONDS).done:
        status = worker.status
        progress(
            *((status.task, status.done, status.total) if isinstance(status, Loading) else place)
        )
    return future.result()
