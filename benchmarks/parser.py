"""The parser's accuracy by UD's own scorer, and its speed and memory.

python -m benchmarks.parser UD_FILE [UD_FILE ...]
"""

import argparse
import io
import statistics
import time
from pathlib import Path

import psutil
from udtools import udeval

import srdemo
from srdemo.bart.device import choose_device, describe_hardware
from srdemo.training.language.splitter import raw_text
from srdemo.trees.formats.writer import to_conllu

_METRICS = ("Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS")
_SENTENCE = (
    "After the storm had passed, the two sisters walked slowly down to the old pier to look around."
)
_REPEATS = 30
_MEGABYTE = 10**6


def ud_scores(gold_file: Path, parsed: list[srdemo.Tree]) -> dict[str, float]:
    gold, system = (
        udeval.load_conllu(io.StringIO(text), name, {})
        for name, text in (
            ("gold", gold_file.read_text(encoding="utf-8")),
            ("system", "".join(map(to_conllu, parsed))),
        )
    )
    scores = udeval.evaluate(gold, system)
    return {metric: 100 * scores[metric].f1 for metric in _METRICS}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", nargs="+", type=Path)
    arguments.add_argument("--model")
    given = arguments.parse_args()
    print(describe_hardware(choose_device()))

    realizer = srdemo.Realizer()
    realizer.realize(srdemo.read_file(given.files[0]).trees[0], "shallow")
    alone = psutil.Process().memory_info().rss
    parser = srdemo.Parser(given.model)
    (tree,) = parser.parse(_SENTENCE).trees
    more = (psutil.Process().memory_info().rss - alone) / _MEGABYTE
    print(f"Memory beyond the realizer's: {more:.0f} MB")
    times = []
    for _ in range(_REPEATS):
        started = time.perf_counter()
        parser.parse(_SENTENCE)
        times.append(time.perf_counter() - started)
    print(f"A sentence of {len(tree.nodes)} words: {1000 * statistics.median(times):.0f} ms")

    print("file", *_METRICS, "words a second", sep=" | ")
    for file in given.files:
        text = "\n".join(map(raw_text, srdemo.read_file(file).trees))
        started = time.perf_counter()
        trees = parser.parse(text, lines=True).trees
        speed = sum(len(each.nodes) for each in trees) / (time.perf_counter() - started)
        scores = (f"{score:.2f}" for score in ud_scores(file, trees).values())
        print(file, *scores, f"{speed:,.0f}", sep=" | ")


if __name__ == "__main__":
    main()
