"""The search and its constraints, on a tiny model that knows no English."""

from itertools import pairwise, permutations

import pytest
import torch
from hypothesis import given, settings

from srdemo import InputError, Realizer, convert
from srdemo.bart.checkpoint import encode_sources
from srdemo.languages.lexicon import Lexicon
from srdemo.model.folder import ModelFolder
from srdemo.realize.constraints.constraint import Margins
from srdemo.realize.constraints.supplied_words import SuppliedWords
from srdemo.realize.constraints.tree_constraint import MARGINS, TreeConstraint
from srdemo.trees.linearize import linearize_blind
from tests.support.tiny_bart import stock_model
from tests.support.trees import (
    CROSSING,
    DOGS,
    ENGLISH,
    HOSTILE,
    blinded,
    example_trees,
    flat_sentence,
    tree_of,
    ud_trees,
)


@pytest.fixture(scope="module")
def realizer(tiny_model):
    return Realizer(tiny_model)


@pytest.fixture(scope="module")
def exact(tiny_model):
    return Realizer(tiny_model, precision="float32")


@pytest.fixture(scope="module")
def stock_score(tiny_model):
    """A sentence's log-probability by transformers' own decoder."""
    folder = ModelFolder(tiny_model)
    bart, labels, vocabulary = stock_model(folder)

    def score(tree, track, words):
        source = vocabulary.source(linearize_blind(blinded(tree, track), "tree", folder.order))
        encoded, _ = encode_sources(bart, labels, [source])
        tokens = torch.tensor([[*vocabulary.start, *vocabulary.target(words)]])
        logits = bart(encoder_outputs=(encoded,), decoder_input_ids=tokens[:, :-1]).logits
        return float(logits[0, 1:].log_softmax(-1).gather(1, tokens[0, 2:, None]).sum())

    return score


@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_scores_in_a_batch_are_the_stock_decoders(exact, stock_score, track):
    trees = list(example_trees().values())
    for tree, realization in zip(trees, exact.realize_all(trees, track), strict=True):
        for found in realization.n_best:
            assert found.score == pytest.approx(stock_score(tree, track, found.tokens), abs=2e-3)


def test_a_wide_beam_finds_the_best_of_all_orders(tiny_model, stock_score, monkeypatch):
    monkeypatch.setitem(MARGINS, "shallow", Margins(float("inf"), 1.5))
    monkeypatch.setattr("srdemo.realize.passes.rescoring.OTHER_GUESSES", 0)
    exact = Realizer(tiny_model, precision="float32")
    words = ["a1", "b2", "c3", "d4"]
    tree = tree_of(flat_sentence(words).replace("flat", "obl"))
    best = max(permutations(words), key=lambda order: stock_score(tree, "shallow", order))
    assert exact.realize(tree, "shallow", beams=24).tokens == best


@pytest.mark.parametrize("track", ["shallow", "deep"])
@settings(max_examples=25)
@given(tree=ud_trees())
def test_each_node_is_said_once_with_lin_kept_and_deep_subtrees_whole(realizer, track, tree):
    nodes = {node.id: node for node in convert(tree, track).nodes if node.lemma != "_"}
    realization = realizer.realize(tree, track, beams=2)
    said = [node for node in realization.nodes if node is not None or track == "shallow"]
    assert sorted(said) == sorted(nodes)

    def is_under(node, head):
        return node == head or (node != 0 and is_under(nodes[node].head, head))

    for head in nodes:
        span = [place for place, node in enumerate(said) if is_under(node, head)]
        assert track == "shallow" or span[-1] - span[0] == len(span) - 1
        ranked = [(n.lin, n.id) for n in nodes.values() if n.head == head and n.lin] + [(0, head)]
        assert all(said.index(a) < said.index(b) for (_, a), (_, b) in pairwise(sorted(ranked)))


def test_deep_output_cannot_trail_off(realizer, tiny_model):
    longest_run = ModelFolder(tiny_model).lexicon.longest_free_run
    for realization in realizer.realize_all(example_trees().values(), "deep"):
        shape = "".join("f" if node is None else "n" for node in realization.nodes)
        assert "f" * (longest_run + 1) not in shape
        assert not {".", "?"} & set(realization.tokens[:-1])


def test_retries_never_give_a_less_likely_sentence(exact, monkeypatch):
    def best_scores():
        results = exact.realize_all(example_trees().values(), "deep", beams=2)
        return [result.n_best[0].score for result in results]

    twice = best_scores()
    monkeypatch.setattr("srdemo.realize.passes.retries.RETRIES", ())
    gains = [after - before for after, before in zip(twice, best_scores(), strict=True)]
    assert min(gains) > -1e-3
    assert max(gains) > 1e-3


@pytest.mark.parametrize(("forms", "wanted"), [(["not", "n't"], {"ca"}), (["n't"], {"ca", "bark"})])
def test_not_is_contracted_only_after_an_auxiliary_unless_it_has_no_other_form(
    realizer, forms, wanted
):
    known = {"shallow PART not": {"": forms}, "shallow AUX can": {"VerbForm=Fin": ["ca"]}}
    vocabulary, lexicon = realizer._pipeline.vocabulary, Lexicon(known, [], 0, [], 0)
    tree = blinded(tree_of(CROSSING), "shallow")
    constraint = TreeConstraint(
        tree, ENGLISH, lexicon, vocabulary, SuppliedWords(lexicon, ENGLISH, vocabulary), 100
    )

    def allows(*words):
        state = constraint.start()
        for token in vocabulary.target(words)[:-1]:
            state = constraint.advance(state, token)
        return bool(state)

    assert {host for host in ("ca", "bark") if allows(host, "n't")} == wanted


def test_lemmas_that_look_like_markup_are_said_as_text(realizer):
    realization = realizer.realize(tree_of(flat_sentence(HOSTILE)), "shallow")
    assert [token.lower() for token in realization.tokens] == [word.lower() for word in HOSTILE]


def test_free_decoding_says_so_in_its_signature_and_names_no_nodes(realizer):
    realization = realizer.realize(tree_of(DOGS), "shallow", beams=2, constraints=False)
    assert "|track:shallow|scheme:tree|beams:2|constraints:off|" in realization.signature
    assert set(realization.nodes) <= {None}


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["x"] * 251, "the limit for realizing is 250"), (["ж" * 200], "256 positions")],
)
def test_a_tree_past_a_limit_is_refused_and_the_others_go_on(realizer, words, cause):
    refused, done = realizer.realize_all([tree_of(flat_sentence(words)), tree_of(DOGS)], "shallow")
    assert isinstance(refused, InputError)
    assert cause in str(refused)
    assert len(done.tokens) == 7
