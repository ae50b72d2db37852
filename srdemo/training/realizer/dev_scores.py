"""Scoring a saved model folder, as a user would run it."""

from collections.abc import Callable

from srdemo.errors import InputError
from srdemo.model.card import DevScore
from srdemo.progress import Progress
from srdemo.realize.realizer import Realizer
from srdemo.scoring.metrics import score
from srdemo.training.corpus import Corpus, sample
from srdemo.trees.tree import Track


def score_on(
    realizer: Realizer,
    corpus: Corpus,
    track: Track,
    size: int | None,
    progress: Progress,
    notify: Callable[[str], None],
) -> DevScore:
    def report(_task: str, done: int, total: int | None) -> None:
        progress(f"Scoring the {track} track on {corpus.file.name}", done, total)

    trees = sample(corpus.trees, size)
    outputs = []
    for tree, result in zip(
        trees, realizer.realize_all(trees, track, progress=report), strict=True
    ):
        if isinstance(result, InputError):
            notify(f"{corpus.file.name}, line {tree.line}: {result} It is scored as empty.")
        outputs.append("" if isinstance(result, InputError) else " ".join(result.tokens))
    scores = score(outputs, [" ".join(tree.words) for tree in trees])
    return DevScore(
        data=corpus.file.name,
        track=track,
        sentences=len(trees),
        bleu=round(scores.bleu, 2),
        nist=round(scores.nist, 2),
        dist=round(scores.dist, 2),
        signature=realizer.signature(track),
    )
