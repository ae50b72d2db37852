from collections import Counter

import pytest
from hypothesis import given

from srdemo import InputError, convert, parse, read_file, to_task_format
from srdemo.trees.tracks import content_digest
from tests.support.trees import BIRDS, DOGS, blinded, example_trees, tree_of, ud_trees


def deep_nodes(example):
    tree = convert(example_trees()[example], "deep")
    return {node.lemma: (node.relation, dict(node.feats)) for node in tree.nodes}


def described(tree):
    lemmas = {node.id: node.lemma for node in tree.nodes}
    return Counter(
        (node.lemma, node.upos, node.relation, lemmas.get(node.head), node.feats, node.lin)
        for node in tree.nodes
    )


def test_lin_ranks_pooled_dependents_outward_from_their_head():
    tree = convert(example_trees()["coordination"], "shallow")
    ranks = {node.lemma: node.lin for node in tree.nodes if node.lin}
    assert ranks == {",": -1, "cheese": 1, "apple": 2, ".": 1}


def test_a_deep_passive_keeps_roles_and_moves_function_words_into_features():
    nodes = deep_nodes("passive")
    assert {lemma: relation for lemma, (relation, _) in nodes.items()} == {
        "bridge": "A2",
        "repair": "ROOT",
        "local": "A1INV",
        "volunteer": "AM",
    }
    assert nodes["bridge"][1] == {"Definite": "Def", "Number": "Sing"}


def test_deep_clauses_keep_tense_aspect_mood_and_type():
    assert deep_nodes("question")["leave"][1] == {"ClauseType": "Int", "Tense": "Past"}
    assert deep_nodes("contraction")["sleep"][1]["Aspect"] == "PerfProg"
    assert deep_nodes("url")["find"][1]["Mood"] == "Pot"
    assert deep_nodes("relative-clause")["tune"][0] == "A1INV"
    assert "who" not in deep_nodes("relative-clause")


@pytest.mark.parametrize(("own", "other"), [("deep", "shallow"), ("shallow", "deep")])
def test_a_task_tree_is_refused_by_the_other_track(own, other):
    with pytest.raises(InputError, match=f"This is a {own} tree"):
        convert(convert(tree_of(DOGS), own), other)


@pytest.mark.parametrize("track", ["shallow", "deep"])
@given(tree=ud_trees())
def test_a_written_tree_reads_back_the_same(track, tree):
    written = parse(to_task_format(tree, track, seed=7), track).trees[0]
    assert blinded(written, track) == blinded(tree, track)


def test_the_seed_decides_the_shuffle():
    first, again, other = (to_task_format(tree_of(DOGS), "shallow", seed=n) for n in (1, 1, 2))
    assert first == again != other


def test_a_sentence_has_one_digest_in_any_file():
    renamed = parse(BIRDS + DOGS.replace("= dogs", "= 7")).trees
    dogs, birds, moved = (
        content_digest(blinded(t, "shallow"), t.words) for t in (tree_of(DOGS), *renamed)
    )
    assert dogs == moved != birds


def test_shallow_conversion_gives_every_official_input(reference_data):
    compared = 0
    for split in ("dev", "test"):
        ud, official = (
            read_file(reference_data / "ewt-2.3" / f"{split}.{kind}.conllu").trees
            for kind in ("ud", "shallow")
        )
        for source, wanted in zip(ud, official, strict=True):
            ours = parse(to_task_format(source, "shallow"), "shallow").trees[0]
            assert blinded(ours, "shallow") == blinded(wanted, "shallow"), source.sent_id
            assert sorted(n.xpos for n in ours.nodes) == sorted(n.xpos for n in wanted.nodes)
            compared += 1
    assert compared == 4079


def test_deep_conversion_is_close_to_the_official_inputs(reference_data):
    ud, official = (
        read_file(reference_data / "partut" / f"dev.{kind}.conllu").trees for kind in ("ud", "deep")
    )
    pairs = [
        (described(convert(a, "deep")), described(b)) for a, b in zip(ud, official, strict=True)
    ]
    shared = sum((ours & theirs).total() for ours, theirs in pairs)
    f1 = 200 * shared / sum(ours.total() + theirs.total() for ours, theirs in pairs)
    print(f"Node F1: {f1:.2f}")
    assert f1 >= 97
