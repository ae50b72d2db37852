"""What the explorer asks of the real model."""

import pytest

from srdemo import Realization
from srdemo.realize.alignment import align
from srdemo.realize.folder import ModelFolder
from srdemo.text.detokenize import readable
from srdemo.text.tokenize import tokenize
from srdemo.trees.agreement import with_agreement
from srdemo.trees.editing import as_table, from_table
from tests.support.trees import DOGS, example_trees, tree_of

EDITS = [
    ("The keys", "key", "Plur", "Sing", "The key to the old cabinet is hanging behind the door."),
    ("The keys", "be", "Pres", "Past", "The keys to the old cabinet were hanging behind the door."),
    ("The bridge", "bridge", "Sing", "Plur", "The bridges were repaired by local volunteers."),
    ("The bridge", "be", "Past", "Fut", "The bridge will be repaired by local volunteers."),
    ("The woman", "woman", "Sing", "Plur", "The women who tuned our piano live near the harbor."),
    ("The children", "bring", "Past", "Pres", "The children bring two white mice to school."),
    ("Where", "do", "Past", "Pres", "Where do you leave the blue umbrella?"),
]


def edited(start, lemma, old, new):
    tree = next(each for each in example_trees().values() if each.text.startswith(start))
    table = as_table(tree)
    row = next(row for row in table if row["Lemma"] == lemma)
    row["Features"] = row["Features"].replace(old, new)
    return with_agreement(*from_table(table, tree))[0]


def test_number_and_tense_change_the_sentence(shipped_realizer):
    trees = [edited(*edit[:-1]) for edit in EDITS]
    said = [each.text for each in shipped_realizer.realize_all(trees, "shallow")]
    assert said == [edit[-1] for edit in EDITS]
    deep = [each.text for each in shipped_realizer.realize_all(trees[2:4], "deep")]
    assert deep == [edit[-1] for edit in EDITS[2:4]]


def test_a_plural_loses_its_indefinite_article():
    assert "a" not in [node.lemma for node in edited("She bought", "boat", "Sing", "Plur").nodes]


def test_the_n_best_a_forced_score_and_the_trace_agree(shipped_realizer):
    tree = tree_of(DOGS)
    best = shipped_realizer.realize(tree, "deep")
    listed = shipped_realizer.n_best(tree, "deep", 4, constraints=True)
    assert len({each.tokens for each in listed}) == 4 and listed[0].tokens == best.tokens
    forced = shipped_realizer.score_of(tree, "deep", listed[3].tokens)
    assert forced.score == pytest.approx(listed[3].score, abs=1e-3)
    steps = shipped_realizer.trace(tree, "shallow", 1, constraints=True)
    assert [step.beams[0].text for step in steps[:3]] == ["", "The", "The dogs"]
    assert steps[-1].wishes[0].text == "" and not steps[-1].wishes[1].is_allowed


@pytest.mark.parametrize(("track", "of"), [("shallow", "invented"), ("deep", "supplied")])
def test_free_words_are_matched_to_nodes(track, of):
    tokens = ("ßo", "dog", "of", "barks", "barks", "!")
    free = Realization(
        tokens=tokens,
        text=readable(tokens),
        nodes=(None,) * 6,
        probabilities=(1.0,) * 6,
        n_best=(),
        signature="",
        cut_off=False,
    )
    alignment = align(free, tree_of(DOGS), track, ModelFolder())
    origins = [word.node or word.origin for word in alignment.words]
    assert origins == ["invented", 2, of, 3, "invented", of]
    assert [free.text[word.start :][:3] for word in alignment.words[:2]] == ["SSo", "dog"]
    assert alignment.dropped[6] == "café"


def test_typed_text_is_split_as_the_treebank_splits_it():
    typed = "I can’t pay Jo's $5,000 (see https://a.org/b_c), e.g. today..."
    assert " ".join(tokenize(typed)) == (
        "I ca n't pay Jo 's $ 5,000 ( see https://a.org/b_c ) , e.g. today ..."
    )
