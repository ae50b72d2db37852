"""Race stock `generate`, CTranslate2 and srdemo's search, and print a table."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import torch
import typer

import srdemo
from benchmarks.speed.contest import Contestant, Engine, Figures, race
from benchmarks.speed.engines import CTranslate2, Ours, Setup, Stock, convert_for_ctranslate2
from benchmarks.speed.random_model import has_base, make_random_model
from srdemo.bart.device import choose_device, describe_hardware
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import ModelFolder
from srdemo.trees.tree import TRACKS, Track, Tree

_OWN_TREES = Path(__file__).parents[2] / "tests" / "fixtures" / "english-sentences.conllu"
_HEADER = (
    *("Track", "Engine", "One sentence, median", "95th percentile", "File, sentences a second"),
    *("Outside the network, a sentence", "The device's peak memory", "BLEU"),
)


def main(
    treebank: Annotated[
        Path | None, typer.Argument(help="A UD file; by default our own trees.")
    ] = None,
    sentences: Annotated[
        int | None, typer.Option(min=1, help="How many make the file: 200, or 2,000 on a GPU.")
    ] = None,
    singles: Annotated[int, typer.Option(min=1, help="How many are timed alone.")] = 40,
    fewest_words: Annotated[int, typer.Option(help="Skip shorter sentences.")] = 1,
    track: Annotated[Track | None, typer.Option(help="By default, both.")] = None,
    model: str = DEFAULT_MODEL,
    device: str = "auto",
    threads: int = torch.get_num_threads(),
    random_weights: Annotated[
        bool | None, typer.Option(help="Time a random BART-base; by default if the base is absent.")
    ] = None,
) -> None:
    chosen, folder = choose_device(device), ModelFolder(model)
    sentences = sentences or (200 if chosen.type == "cpu" else 2000)
    trees = [
        t for t in srdemo.read_file(treebank or _OWN_TREES).trees if len(t.nodes) >= fewest_words
    ]
    if not treebank:
        trees *= -(-sentences // len(trees))
    file, alone = _spread(trees, sentences), _spread(trees[1:], singles)
    if random_weights is None:
        random_weights = folder.card.method == "lora" and not has_base(folder)
    kinds: list[type[Engine]] = (
        [Stock, CTranslate2, Ours] if chosen.type == "cpu" else [Stock, Ours]
    )
    weights = "seeded random weights, no retries" if random_weights else f"weights {folder.digest}"
    print(f"{describe_hardware(chosen)}, {threads} threads; {weights}")
    words = sum(len(tree.nodes) for tree in file)
    source = treebank.name if treebank else "Model-labelled test sentences, repeated"
    print(f"{source}: {len(file)} sentences ({words:,} words), and {len(alone)} alone\n")
    with TemporaryDirectory() as name, ExitStack() as stack:
        # Not in this process, as those that it starts would inherit its peak memory.
        with ProcessPoolExecutor(1, get_context("spawn")) as aside:
            path = folder.path
            if random_weights:
                path = aside.submit(make_random_model, folder, trees, Path(name, "random")).result()
            setup = Setup(path, str(chosen), threads, Path(name, "converted"), random_weights)
            if CTranslate2 in kinds:
                aside.submit(convert_for_ctranslate2, setup, [*file, *alone]).result()
        contestants = [stack.enter_context(Contestant(kind, setup)) for kind in kinds]
        _print_row(*_HEADER)
        _print_row(*["---"] * len(_HEADER))
        for raced in [track] if track else TRACKS:
            figures = race(contestants, file, alone, raced)
            for contestant, own in zip(contestants, figures, strict=True):
                _print_row(raced, contestant.name, *_cells(own, figures[0], file))


def _spread(trees: list[Tree], count: int) -> list[Tree]:
    return trees[:: max(1, len(trees) // count)][:count]


def _cells(own: Figures, stock: Figures, file: list[Tree]) -> list[str]:
    median, slow = np.percentile(own.single_seconds, [50, 95])
    return [
        f"{1000 * median:,.0f} ms ({np.median(stock.single_seconds) / median:.1f}×)",
        f"{1000 * slow:,.0f} ms",
        f"{len(file) / own.file_seconds:.1f} ({stock.file_seconds / own.file_seconds:.1f}×)",
        f"{1000 * own.outside_seconds / len(file):.1f} ms" if own.outside_seconds else "–",
        f"{own.peak_bytes / 10**9:.2f} GB",
        f"{srdemo.score(own.outputs, [' '.join(tree.words) for tree in file]).bleu:.2f}",
    ]


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
