"""Very long sentences and very many: `python -m benchmarks.limits UD_FILE...`."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import psutil
import typer

import srdemo
from benchmarks.speed.contest import peak_bytes
from srdemo.model.limits import MAX_WORDS
from srdemo.trees.tree import TRACKS, Node, Tree

_STRETCH = 2000


def _word(number: int, lemma: str, upos: str, head: int, relation: str) -> Node:
    return Node(number, lemma, lemma, upos, "_", (), head, relation)


def _awkward_trees(trees: list[Tree]) -> Iterator[tuple[str, Tree]]:
    joined: list[Node] = []
    for tree in trees:
        offset = len(joined)
        if offset + len(tree.nodes) <= MAX_WORDS:
            root = next((node.id for node in joined if not node.head), 0)
            for n in tree.nodes:
                head = n.head + offset if n.head else root
                relation = "parataxis" if root and not n.head else n.relation
                joined.append(
                    Node(n.id + offset, n.form, n.lemma, n.upos, n.xpos, n.feats, head, relation)
                )
    yield f"{len(joined)} words", Tree(tuple(joined), "ud", "long")

    nouns = dict.fromkeys(n.lemma for tree in trees for n in tree.nodes if n.upos == "NOUN")
    first, *others = islice(nouns, 60)
    items = [_word(1, first, "NOUN", 0, "root")]
    for noun in others:
        item = len(items) + 2
        items += [
            _word(item - 1, ",", "PUNCT", item, "punct"),
            _word(item, noun, "NOUN", 1, "conj"),
        ]
    yield "A list of 60", Tree(tuple(items), "ud", "list")

    siblings = [_word(number, "big", "ADJ", 41, "amod") for number in range(1, 41)]
    yield "40 equal siblings", Tree((*siblings, _word(41, "dog", "NOUN", 0, "root")), "ud", "equal")


def main(
    treebanks: list[Path],
    sentences: Annotated[int, typer.Option(help="How many to follow memory over.")] = 20_000,
    most_words: Annotated[int, typer.Option(help="Skip longer ones, to end sooner.")] = MAX_WORDS,
) -> None:
    trees = [tree for path in treebanks for tree in srdemo.read_file(path).trees]
    realizer = srdemo.Realizer()
    realizer.realize(trees[0], "deep")
    for name, tree in _awkward_trees(trees):
        for track in TRACKS:
            started = time.perf_counter()
            words = len(realizer.realize(tree, track).tokens)
            seconds = time.perf_counter() - started
            print(f"{name}, {track}: {seconds:.1f} s, {1000 * seconds / words:.0f} ms a word")
    print(f"Peak memory so far: {peak_bytes() / 10**9:.2f} GB", flush=True)

    trees = [tree for tree in trees if len(tree.nodes) <= most_words]
    results = realizer.realize_all(islice(cycle(trees), sentences), "deep")
    print(f"{len(trees):,} trees of up to {most_words} words, repeated as needed:")
    for done, _ in enumerate(results, start=1):
        if done % _STRETCH == 0:
            now, peak = psutil.Process().memory_info().rss / 10**9, peak_bytes() / 10**9
            print(f"After {done:,}: {now:.2f} GB, peak {peak:.2f} GB", flush=True)


if __name__ == "__main__":
    typer.run(main)
