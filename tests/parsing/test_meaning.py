import pytest

import srdemo
from benchmarks import meaning as benchmark
from srdemo.parsing.analyzer import bare_words
from srdemo.parsing.check.meaning import MeaningCheck, check_meaning
from srdemo.parsing.check.realizations import suspect_annotation
from tests.support.trees import DOGS, ENGLISH, tree_of


@pytest.fixture(scope="module")
def check(shipped_parser):
    def check(text, said, track=None):
        (tree,) = shipped_parser.parse(text).trees
        tree = srdemo.convert(tree, track) if track else tree
        (analysis,) = shipped_parser._analyzer.analyze([bare_words(said.split())])
        return check_meaning(tree, analysis, [None] * len(analysis.nodes), ENGLISH)

    return check


@pytest.mark.parametrize("track", [None, "shallow", "deep"])
@pytest.mark.parametrize(
    ("said", "kinds"),
    [
        ("The dog chased the cats .", set()),
        ("The cats chased the dog .", {"roles"}),
        ("The dog chased the cat .", {"number"}),
        ("The dog will chase the cats .", {"tense"}),
        ("The dog did not chase the cats .", {"negation"}),
    ],
)
def test_each_kind_of_difference_is_found_in_any_format(check, said, kinds, track):
    found = check("The dog chased the cats.", said, track)
    assert {each.kind for each in found.differences} == kinds


def test_another_order_or_voice_says_the_same(check):
    assert not check("We stayed inside today.", "Today we stayed inside .").messages
    assert not check("The dog chased the cat.", "The cat was chased by the dog .").differences


def test_left_out_words_are_listed_with_what_took_their_place(check):
    found = check("He must leave without his coat at noon.", "He should leave his coat at noon .")
    assert [(each.words, each.head, each.replaced_by) for each in found.left_out] == [
        ("must", "leave", "should"),
        ("without", "coat", ""),
    ]
    assert "“coat” now reads as its object" in found.verdict


def test_a_mark_that_stood_for_a_word_is_missed(check):
    assert "left out “-”" in check("It takes 2 - 3 days.", "It takes 2 3 days .").verdict
    assert not check("It takes 2 - 3 days.", "It takes 2 - 3 days .").messages


@pytest.mark.parametrize(
    "text", ["We need x = 5 and y > 3.", "We found no effect (p < 0.05).", "It is 12 ± 3 cm."]
)
def test_the_deep_track_keeps_a_sign(shipped_parser, shipped_realizer, text):
    (tree,) = shipped_parser.parse(text).trees
    assert shipped_realizer.realize(tree, "deep").text == text


def test_few_right_sentences_are_flagged_and_most_faults_are(shipped_parser, reference_data):
    trees = srdemo.read_file(reference_data / "ewt-2.16" / "dev.ud.conllu").trees[::4]
    analyzer = shipped_parser._analyzer
    right = benchmark.checks(analyzer, [(tree, benchmark.as_written(tree)) for tree in trees])
    assert sum(bool(each.differences) for each in right) < 0.03 * len(right)
    for plant in benchmark.FAULTS.values():
        faulty = benchmark.checks(analyzer, [(t, said) for t in trees if (said := plant(t))])
        assert sum(bool(each.differences) for each in faulty) > 0.6 * len(faulty)


def test_the_typed_words_are_never_flagged_and_other_words_always(check):
    assert check("The old man the boats.", "The old man the boats .").messages == []
    assert check("She sat on the bench.", "She sat on a bench .").verdict == (
        "Other words came back: “a” for “the”."
    )


def test_a_tree_with_a_wrong_feature_or_arc_is_more_suspect(shipped_parser):
    analyzer, nothing = shipped_parser._analyzer, MeaningCheck((), ())
    slips = (("Number=Plur\t3", "Number=Sing\t3"), ("\t3\tnsubj", "\t3\tobj"))
    assert suspect_annotation(analyzer, tree_of(DOGS), nothing).score == 0
    for right, wrong in slips:
        assert right in DOGS
        found = suspect_annotation(analyzer, tree_of(DOGS.replace(right, wrong)), nothing)
        assert found.score > 0 and "“dogs”" in found.reasons[0]
