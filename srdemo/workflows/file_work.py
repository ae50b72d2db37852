"""A file's work for the model's process, handed over in pieces."""

from collections.abc import Iterator
from concurrent.futures import wait
from typing import Any

from srdemo.errors import InputError
from srdemo.progress import Progress
from srdemo.realize.card import model_label
from srdemo.realize.realization import Realization
from srdemo.runtime.messages import FilePiece, Loading, PairsToScore, Settings, TreesToRealize
from srdemo.runtime.worker import Worker
from srdemo.trees.tree import Tree

# Progress and stopping go by pieces. BERTScore also cannot give way within one.
_WORDS_TO_REALIZE, _WORDS_TO_SCORE = 1500, 300
_POLL_SECONDS = 0.2


def realize_file(
    trees: dict[int, Tree], settings: Settings, worker: Worker, progress: Progress
) -> dict[int, Realization | InputError]:
    results: dict[int, Realization | InputError] = {}
    task = f"Realizing with {model_label(settings.model.name)}, {settings.track} (words)"
    sizes = {index: len(tree.nodes) for index, tree in trees.items()}
    for piece, done in _pieces(sizes, _WORDS_TO_REALIZE):
        work = TreesToRealize([trees[index] for index in piece], settings)
        place = task, done, sum(sizes.values())
        results.update(zip(piece, _awaited(worker, work, progress, place), strict=True))
    return results


def bertscores_of_file(
    name: str, outputs: list[str], references: list[str], worker: Worker, progress: Progress
) -> list[float]:
    scores: dict[int, float] = {}
    sizes = {index: len(text.split()) for index, text in enumerate(references)}
    for piece, done in _pieces(sizes, _WORDS_TO_SCORE):
        work = PairsToScore([outputs[i] for i in piece], [references[i] for i in piece])
        place = f"BERTScore of {name} (words)", done, sum(sizes.values())
        scores.update(zip(piece, _awaited(worker, work, progress, place), strict=True))
    return [scores[index] for index in sizes]


def _pieces(sizes: dict[int, int], most_words: int) -> Iterator[tuple[list[int], int]]:
    """Indexes of sentences of like size, with how many words came before them."""
    piece: list[int] = []
    done = words = 0
    for index in sorted(sizes, key=sizes.__getitem__):
        if piece and words + sizes[index] > most_words:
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
