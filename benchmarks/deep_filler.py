"""Score the deep track on a UD file, and look for outputs that trail off, which BLEU hardly shows.

Usage: python benchmarks/deep_filler.py UD_FILE
"""

import sys
from itertools import takewhile

import srdemo
from srdemo.cli.console import shown_progress

_SURPLUS_WORDS = 5
_LONGEST_USUAL_TAIL = 2


def main(path: str) -> None:
    trees = srdemo.read_file(path).trees
    realizer = srdemo.Realizer()
    with shown_progress() as progress:
        results = list(realizer.realize_all(trees, "deep", progress=progress))
    outputs, too_long, long_tails = [], 0, 0
    for tree, result in zip(trees, results, strict=True):
        if isinstance(result, srdemo.InputError):
            raise result
        outputs.append(" ".join(result.tokens))
        tail = len(list(takewhile(lambda node: node is None, reversed(result.nodes))))
        is_too_long = len(result.tokens) > len(tree.words) + _SURPLUS_WORDS
        too_long += is_too_long
        long_tails += tail > _LONGEST_USUAL_TAIL
        if is_too_long or tail > _LONGEST_USUAL_TAIL:
            print(f"original: {' '.join(tree.words)}\noutput:   {outputs[-1]}\n")
    print(srdemo.score(outputs, [" ".join(tree.words) for tree in trees]))
    print(realizer.signature("deep"))
    print(f"More than {_SURPLUS_WORDS} words longer than the original: {too_long}")
    print(f"More than {_LONGEST_USUAL_TAIL} added words after the last node: {long_tails}")


if __name__ == "__main__":
    main(sys.argv[1])
