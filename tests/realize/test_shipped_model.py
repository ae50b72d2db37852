"""The real model. Its base is downloaded on the first run."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srdemo import InputError, Realizer, convert, read_file, score
from srdemo.model.folder import ModelFolder
from tests.support.commands import ROOT
from tests.support.trees import DOGS, STRANDED, example_trees, flat_sentence, tree_of

EXAMPLES = example_trees()


@pytest.mark.parametrize("name", ["everyday", "tree", "paper"])
def test_the_folder_is_small_and_credits_its_data(name):
    folder = ModelFolder(name)
    assert sum(path.stat().st_size for path in folder.path.iterdir()) < 30 * 10**6
    assert (folder.card.licence, folder.card.tracks) == ("CC BY-SA 4.0", ("shallow", "deep"))
    assert "English Web Treebank" in folder.card.credit


@pytest.mark.parametrize("name", ["everyday", "tree", "paper", "french", "portuguese"])
def test_the_card_bears_the_name_that_the_model_ships_under(name):
    folder = ModelFolder(name)
    assert (folder.path / "README.md").read_text(encoding="utf-8") == folder.card.as_markdown(name)
    assert {each.signature.split("|")[0] for each in folder.card.scores} == {f"model:{name}"}


def test_the_papers_linearization_decodes_freely_within_barts_positions():
    realizer = Realizer("paper")
    assert "|scheme:paper|beams:5|constraints:off|" in realizer.signature("shallow")
    # Many of its choices are near ties, so single sentences differ between processors.
    trees = list(EXAMPLES.values())
    for track, floor in (("shallow", 78), ("deep", 55)):
        said = [" ".join(each.tokens) for each in realizer.realize_all(trees, track)]
        assert score(said, [" ".join(tree.words) for tree in trees]).bleu >= floor
    with pytest.raises(InputError, match="only 1,024 positions"):
        realizer.realize(tree_of(flat_sentence(["word"] * 120)), "shallow")


def test_shallow_examples_that_grammar_settles_come_back(shipped_realizer):
    left_open = ("adjective-order", "contraction", "free-order")
    trees = [tree for name, tree in EXAMPLES.items() if name not in left_open]
    said = [realization.text for realization in shipped_realizer.realize_all(trees, "shallow")]
    assert said == [tree.text for tree in trees]


@pytest.mark.parametrize("constraints", [True, False])
@pytest.mark.parametrize("name", ["passive", "question", "existential"])
def test_the_deep_track_supplies_function_words(shipped_realizer, name, constraints):
    realization = shipped_realizer.realize(EXAMPLES[name], "deep", constraints=constraints)
    assert realization.text == EXAMPLES[name].text


ODD_LEMMAS = st.from_regex(
    r"https?://[a-z]{2,6}\.org/[A-Za-z0-9_]{1,12}|[A-Za-z.]{1,8}@[a-z]{2,6}\.com"
    r"|[0-9]{1,4}([.,:/-][0-9]{1,4})?|[Zz]q[a-z]{1,6}|[A-Za-z]{1,4}[A-Z][a-z]{0,4}",
    fullmatch=True,
)


@pytest.mark.parametrize("track", ["shallow", "deep"])
@settings(max_examples=12)
@given(lemma=ODD_LEMMAS)
def test_every_node_is_said_once_and_odd_lemmas_as_spelt(shipped_realizer, track, lemma):
    tree = tree_of(DOGS.replace("café\tcafé\tNOUN", f"{lemma}\t{lemma}\tPROPN"))
    realization = shipped_realizer.realize(tree, track)
    said = sorted(filter(None, realization.nodes))
    assert said == sorted(node.id for node in convert(tree, track).nodes)
    spellings = {lemma, lemma.capitalize()} if lemma.isalpha() and lemma.islower() else {lemma}
    assert realization.tokens[realization.nodes.index(6)] in spellings


@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_a_name_that_training_saw_only_in_capitals_keeps_its_spelling(shipped_realizer, track):
    tree = tree_of(DOGS.replace("café\tcafé\tNOUN", "Mercury\tMercury\tPROPN"))
    assert "Mercury" in shipped_realizer.realize(tree, track).tokens


def test_a_sentence_that_is_not_projective_comes_back(shipped_realizer):
    tree = tree_of(STRANDED)
    assert shipped_realizer.realize(tree, "shallow").text == tree.text


def test_a_conjunction_that_the_tree_holds_is_not_supplied_too(shipped_realizer, reference_data):
    def buts(words):
        return [word.lower() for word in words].count("but")

    dev = read_file(reference_data / "ewt-2.3" / "dev.ud.conllu").trees
    trees = [tree for tree in dev if buts(tree.words) == 1 and len(tree.nodes) <= 12]
    assert len(trees) >= 10
    assert {buts(each.tokens) for each in shipped_realizer.realize_all(trees, "deep")} == {1}


def test_words_are_traced_to_their_nodes(shipped_realizer):
    realization = shipped_realizer.realize(EXAMPLES["passive"], "deep")
    assert realization.nodes == (None, 2, None, 4, None, 6, 7, None)
    assert all(0 < probability <= 1 for probability in realization.probabilities)


@pytest.mark.parametrize(
    ("track", "inputs", "floor"), [("shallow", "shallow", 84), ("deep", "ud", 59)]
)
def test_bleu_on_a_sample_of_dev(shipped_realizer, reference_data, track, inputs, floor):
    """A guard against a broken model or search. The docs' figures are for the whole set."""
    trees, originals = (
        read_file(reference_data / "ewt-2.3" / f"dev.{kind}.conllu").trees[::40]
        for kind in (inputs, "ud")
    )
    outputs = [" ".join(result.tokens) for result in shipped_realizer.realize_all(trees, track)]
    assert score(outputs, [" ".join(tree.words) for tree in originals]).bleu >= floor
    # A hard node that is put off to the end shows as a run of filler.
    surplus = (len(said.split()) - len(t.words) for said, t in zip(outputs, originals, strict=True))
    assert max(surplus) <= 5


def test_the_readmes_python_prints_what_it_says(monkeypatch, capsys):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    code, printed = re.search(
        r"```python\n(.*?)```\s+```text\n(.*?)```", readme, re.DOTALL
    ).groups()
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out == printed
