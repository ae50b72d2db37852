from concurrent.futures import Future

import pytest

from srdemo import InputError, parse, to_task_format
from srdemo.progress import no_progress
from srdemo.workflows.evaluation import Evaluation, Outputs
from srdemo.workflows.references import for_scoring
from tests.support.trees import BIRDS, CYCLE, DOGS, flat_sentence, tree_of


def shallow(*texts):
    return "".join(to_task_format(tree_of(text), "shallow") for text in texts)


def test_a_broken_tree_is_scored_only_if_another_file_gives_its_sentence():
    treebank = parse(CYCLE + BIRDS)
    assert for_scoring(treebank, None).scored == {1: "Birds sing !"}
    assert for_scoring(treebank, b"a b\nc d e\n\n").scored == {0: "a b", 1: "c d e"}


def test_references_in_another_order_are_warned_of():
    inputs = parse(shallow(DOGS, BIRDS))
    assert not for_scoring(inputs, (DOGS + BIRDS).encode()).notices
    (warning,) = for_scoring(inputs, (BIRDS + DOGS).encode()).notices
    assert "in the same order as the trees" in warning


def test_a_treebank_with_no_sound_tree_is_refused():
    with pytest.raises(InputError, match="No sentence can be read"):
        for_scoring(parse(CYCLE), None)


def test_each_pair_is_scored_once_however_the_file_is_cut():
    class LengthScorer:
        def submit_chunk(self, chunk):
            future = Future()
            future.set_result([len(output.split()) for output in chunk.outputs])
            return future

    lengths = [200, 3, 150, 400, 7]
    treebank = for_scoring(parse("".join(flat_sentence(["x"] * n) for n in lengths)), None)
    evaluation = Evaluation("", treebank, [], [Outputs("same", treebank.references)], True, [])
    (scored,) = evaluation.run(LengthScorer(), no_progress)
    assert scored.report.scores.bertscore == sum(lengths) / 5
    assert {name: s.sentences for name, s in scored.by_length.items()} == {"1–10": 2, "41+": 3}
