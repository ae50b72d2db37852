"""The tuned search against one with no cache, batch, shortcut or rounding."""

import math
import threading
from dataclasses import replace

import pytest
import torch

from srdemo import InputError, Realizer
from srdemo.bart import weights
from srdemo.bart.checkpoint import encode_sources
from srdemo.bart.int8_kernels import best_kernel
from srdemo.model.folder import ModelFolder
from srdemo.model.inputs import model_input
from srdemo.realize.constraints.constraint import LengthLimit, Margins
from srdemo.realize.constraints.tree_constraint import MARGINS
from srdemo.realize.inspection import score_of
from srdemo.realize.passes.retries import OrderPenalty
from srdemo.realize.search import shortlist
from srdemo.realize.search.beam_search import beam_search
from srdemo.realize.search.parallel import parallel_map
from tests.support.tiny_bart import pipeline_of, stock_model
from tests.support.trees import DOGS, example_trees, flat_sentence, tree_of

TREES = list(example_trees().values())
WIDTH = 3
needs_int8 = pytest.mark.skipif(not best_kernel(), reason="This CPU has no int8.")


@pytest.fixture(scope="module")
def exact(tiny_model):
    return Realizer(tiny_model, device="cpu", precision="float32")


@pytest.fixture(scope="module")
def pipeline(tiny_model):
    return pipeline_of(tiny_model, "float32")


@pytest.fixture(scope="module")
def plain_search(tiny_model):
    folder = ModelFolder(tiny_model)
    bart, labels, vocabulary = stock_model(folder)
    anything = [t for t in range(bart.config.vocab_size) if t not in vocabulary.never_said]

    def best_of(source, constraint):
        encoded, _ = encode_sources(bart, labels, [source])

        def worth(beam):
            return beam[0] / (len(beam[1]) + 1 if constraint.normalizes_length else 1)

        live, finished = [(0.0, (), constraint.start())], []
        while live:
            longer = []
            for score, tokens, state in live:
                said = torch.tensor([[*vocabulary.start, *tokens]])
                logits = bart(encoder_outputs=(encoded,), decoder_input_ids=said).logits
                scores = logits[0, -1].log_softmax(-1).tolist()
                options = sorted(constraint.allowed(state) or anything, key=lambda t: -scores[t])
                for token in options[: WIDTH + 1]:
                    if token == vocabulary.end:
                        finished.append((score + scores[token], tokens))
                    else:
                        after = constraint.advance(state, token)
                        longer.append((score + scores[token], (*tokens, token), after))
            longer = [b for b in longer if not finished or worth(b) > max(map(worth, finished))]
            ranked = [(beam[0] + constraint.bonus(beam[2]), beam) for beam in longer]
            ranked = sorted(ranked, key=lambda entry: -entry[0])[:WIDTH]
            live = [
                beam for rank, beam in ranked if rank >= ranked[0][0] - constraint.margins.pruning
            ]
        return sorted(finished, key=worth, reverse=True)[:WIDTH]

    return best_of


@pytest.mark.parametrize("way", ["shallow", "deep", "deep retry", "shallow free"])
def test_it_finds_what_a_plain_search_finds(pipeline, plain_search, way, monkeypatch):
    for track, margins in list(MARGINS.items()):
        monkeypatch.setitem(MARGINS, track, margins._replace(recombination=math.inf))
    inputs = [model_input(pipeline.folder, tree, way.split()[0]) for tree in TREES[:5]]
    tasks = [pipeline.prepare(given, "free" not in way) for given in inputs]
    if "retry" in way:
        tasks = [
            replace(t, constraint=OrderPenalty(t.constraint, t.given.spoken_order, 3.0))
            for t in tasks
        ]
    found = pipeline.searcher.search(dict(enumerate(tasks)), WIDTH)
    for index, task in enumerate(tasks):
        scores, tokens = zip(*plain_search(task.source, task.constraint), strict=True)
        assert tuple(beam.tokens for beam in found[index]) == tokens
        assert [beam.score for beam in found[index]] == pytest.approx(scores, abs=2e-3)


class ScriptedDecoder:
    """Says 5 and ends, with a total of -0.9; or says 6, 7, 8 and 9 and ends, with -1.1."""

    def __init__(self, end):
        self.network, self._said = self, []
        self._table = {(): {5: -0.8, 6: -1.0}, (5,): {end: -0.1}, (6, 7, 8, 9): {end: -0.025}}
        self._table |= {(6, 7, 8)[:count]: {6 + count: -0.025} for count in (1, 2, 3)}

    def advance(self, tokens, parents):
        for row, token in zip(parents, tokens, strict=True):
            self._said.append((*(self._said[row] if row >= 0 else ()), token))
        return self._said[-len(tokens) :]

    def log_probabilities(self, prefixes):
        scores = torch.full((len(prefixes), 10), -50.0)
        for row, prefix in enumerate(prefixes):
            for token, score in self._table.get(prefix[2:], {}).items():
                scores[row, token] = score
        return scores


def test_free_decoding_does_not_reward_a_dropped_word(pipeline):
    vocabulary = pipeline.vocabulary
    decoder, free = ScriptedDecoder(vocabulary.end), LengthLimit(vocabulary, 8)
    (found,) = beam_search(decoder, [free], vocabulary, 2)
    assert [each.tokens for each in found] == [(6, 7, 8, 9), (5,)]


class AnyOfTwo(LengthLimit):
    """Two subwords, of which only the last one matters to what follows."""

    normalizes_length = False
    margins = Margins(6.0, 1.5)

    def allowed(self, state):
        return [5, 6] if state < self.limit else super().allowed(state)

    def recombination_key(self, state, tokens):
        return state, tokens[-1]


@pytest.mark.parametrize(("behind", "beginnings"), [(1.0, {5, 6}), (2.0, {5})])
def test_a_beam_well_behind_another_with_its_future_is_dropped(pipeline, behind, beginnings):
    vocabulary = pipeline.vocabulary
    decoder = ScriptedDecoder(vocabulary.end)
    decoder._table = {(): {5: -0.1, 6: -0.1 - behind}, (5,): {5: 0.0}, (6,): {5: 0.0}}
    decoder._table |= {(first, 5): {vocabulary.end: 0.0} for first in (5, 6)}
    (found,) = beam_search(decoder, [AnyOfTwo(vocabulary, 2)], vocabulary, 3)
    assert {each.tokens[0] for each in found} == beginnings


@needs_int8
@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_int8_with_a_shortlist_reports_the_whole_models_scores(
    tiny_model, pipeline, monkeypatch, track
):
    monkeypatch.setattr(shortlist, "_COMMONEST", 20)
    tuned = Realizer(tiny_model, device="cpu")
    assert "|precision:int8|" in tuned.signature(track)
    for tree, realization in zip(TREES, tuned.realize_all(TREES, track), strict=True):
        best = realization.n_best[0]
        exact = score_of(pipeline, model_input(pipeline.folder, tree, track), best.tokens)
        assert best.score == pytest.approx(exact.score, rel=5e-3)


def test_a_processor_without_int8_runs_in_float32_and_says_so(tiny_model, exact, monkeypatch):
    monkeypatch.setattr(weights, "best_kernel", lambda: None)
    plain = Realizer(tiny_model, device="cpu").realize(tree_of(DOGS), "deep")
    assert "|precision:float32|" in plain.signature
    assert plain == exact.realize(tree_of(DOGS), "deep")


def test_an_unknown_precision_is_refused(tiny_model):
    with pytest.raises(InputError, match="use auto or float32"):
        Realizer(tiny_model, precision="int4")


def test_parallel_batches_leave_the_number_of_threads_as_it_was():
    before, later = torch.get_num_threads(), []
    torch.set_num_threads(2)
    assert list(parallel_map(lambda n: (n, torch.get_num_threads()), [5, 6], 2)) == [(5, 1), (6, 1)]
    thread = threading.Thread(target=lambda: later.append(torch.get_num_threads()))
    thread.start()
    thread.join()
    later.append(torch.get_num_threads())
    torch.set_num_threads(before)
    assert later == [2, 2]


@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_equal_siblings_do_not_multiply_the_matches(pipeline, track):
    tree = tree_of(flat_sentence(["dog"] * 41).replace("flat", "obl"))
    constraint = pipeline.prepare(model_input(pipeline.folder, tree, track), True).constraint
    state, counts = constraint.start(), []
    for token in pipeline.vocabulary.target(["dog"] * 41)[:-1]:
        state = constraint.advance(state, token)
        counts.append(len(state))
    assert 1 <= min(counts) <= max(counts) <= 8
    assert pipeline.vocabulary.end in constraint.allowed(state)


@pytest.mark.parametrize("constraints", [True, False])
def test_the_gpus_half_precision_works_on_a_cpu(tiny_model, exact, monkeypatch, constraints):
    in_half = weights.Arithmetic(torch.device("cpu"), torch.float16)
    monkeypatch.setattr(weights.Arithmetic, "best_for", lambda *_: in_half)
    half = Realizer(tiny_model, device="cpu", precision="float32")
    assert "|precision:float16|" in half.signature("deep")
    rounded, wanted = (
        [r.n_best[0].score for r in each.realize_all(TREES[:3], "deep", constraints=constraints)]
        for each in (half, exact)
    )
    assert rounded == pytest.approx(wanted, rel=0.01)
