import pytest
from hypothesis import given
from hypothesis import strategies as st

from srdemo.text.detokenize import readable
from srdemo.text.differences import mark_differences
from srdemo.text.lexicon import Lexicon
from srdemo.trees.tracks import BlindNode
from tests.support.trees import example_trees


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("she ca n't go , can she ?", "She can't go, can she?"),
        ('he said " well - made " ( twice ) .', 'He said "well-made" (twice).'),
        ("the cats ' bowls cost $ 5 , or 10 % more", "The cats' bowls cost $5, or 10% more"),
        ("iPhone 's fine", "iPhone's fine"),
        ("https://example.org/a works", "https://example.org/a works"),
        ("", ""),
    ],
)
def test_readable_text(tokens, text):
    assert readable(tokens.split()) == text


def test_a_dozen_examples_spell_their_own_text():
    trees = example_trees().values()
    assert len(trees) == 12
    assert [readable(tree.words) for tree in trees] == [tree.text for tree in trees]


def test_only_differing_words_are_marked():
    assert mark_differences("A cat sat .", "a dog sat.") == (
        [("A ", False), ("cat", True), (" sat .", False)],
        [("a ", False), ("dog", True), (" sat.", False)],
    )


@given(st.text(), st.text())
def test_marking_loses_no_character(first, second):
    marked = mark_differences(first, second)
    assert ["".join(stretch for stretch, _ in side) for side in marked] == [first, second]


@pytest.mark.parametrize(
    ("lemma", "number", "forms"),
    [
        ("wug", "Plur", {"wugs", "Wugs"}),
        ("wug", "Sing", {"wug", "Wug", "WUG"}),
        ("www.Example.org", "Plur", {"www.Example.org"}),
        ("iPod", "Sing", {"iPod"}),
        ("MP3", "Plur", {"MP3", "MP3s"}),
        ("pie", "Plur", {"pies", "Pies"}),
        ("sheep", "Plur", {"sheep", "Sheep", "SHEEP"}),
        ("wug'", "Plur", {"wug's", "Wug's"}),
        ("80'", "Plur", {"80's"}),
    ],
)
def test_the_forms_of_an_unseen_lemma(lemma, number, forms):
    node = BlindNode(lemma, "NOUN", (("Number", number),), "obj", 0, 0)
    assert set(Lexicon({}, [], 0, [], 0).candidates(node, "shallow")) == forms


@pytest.mark.parametrize(
    ("lemma", "upos", "feats", "forms"),
    [
        ("mismanage", "VERB", "Tense=Past|VerbForm=Part", {"mismanaged"}),
        ("shall", "AUX", "Tense=Past|VerbForm=Fin", {"should"}),
        ("comply", "VERB", "Mood=Sub|Number=Sing|Person=3|Tense=Pres", {"comply"}),
        ("us", "DET", "Poss=Yes", {"our"}),
        ("km", "NOUN", "Number=Plur", {"km", "kms"}),
        ("fungi", "NOUN", "Number=Plur", {"fungi", "fungis"}),
    ],
)
def test_a_base_form_must_take_the_inflection_that_its_features_ask(lemma, upos, feats, forms):
    features = tuple(tuple(feature.split("=")) for feature in feats.split("|"))
    node = BlindNode(lemma, upos, features, "dep", 0, 0)
    assert set(map(str.lower, Lexicon({}, [], 0, [], 0).candidates(node, "shallow"))) == forms
