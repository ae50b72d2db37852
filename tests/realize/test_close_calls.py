import pytest

from srdemo import Realizer, read_file
from srdemo.realize.beam import Beam
from srdemo.realize.close_calls import OTHER_GUESSES, CloseCall, half_of
from srdemo.realize.guide import Word
from tests.support.trees import example_trees

END = 0
WORDS = {1: "big", 2: "red", 3: "Big"}
BIG_RED, RED_BIG, CAPITALISED = (1, 2), (2, 1), (3, 2)


class Spelling:
    def words(self, state, tokens):
        return [Word(WORDS[token], None, 1) for token in tokens]


def beams(scores):
    return [Beam(None, tokens, score=value) for tokens, value in scores.items()]


@pytest.mark.parametrize(
    ("runner_up", "its_score", "is_open"),
    [(RED_BIG, -2.0, True), (RED_BIG, -3.0, False), (CAPITALISED, -1.1, False)],
)
def test_only_a_near_tie_between_other_words_is_open(runner_up, its_score, is_open):
    call = CloseCall(beams({BIG_RED: -1.0, runner_up: its_score}), Spelling(), END)
    assert call.is_open is is_open


def test_it_allows_just_the_close_sentences():
    call = CloseCall(beams({BIG_RED: -1.0, RED_BIG: -2.0, CAPITALISED: -9.0}), Spelling(), END)
    assert [call.allowed(said) for said in ((), (2,), RED_BIG)] == [[1, 2], [1], [END]]


def test_the_best_total_wins_and_keeps_its_first_score():
    call = CloseCall(beams({BIG_RED: -1.0, RED_BIG: -2.0}), Spelling(), END)
    call.add(beams({RED_BIG: -1.0, BIG_RED: -1.5}))
    assert (call.is_open, call.winner_first()[0].tokens) == (True, BIG_RED)
    call.add(beams({RED_BIG: -1.0, BIG_RED: -4.0}))
    assert not call.is_open
    assert call.winner_first() == beams({RED_BIG: -2.0, BIG_RED: -1.0})


def test_each_guess_has_another_half_of_the_table():
    table = {f"cue {number}": float(number) for number in range(1000)}
    halves = [half_of(table, guess) for guess in range(OTHER_GUESSES)]
    assert all(400 < len(half) < 600 and half.items() < table.items() for half in halves)
    assert len(set(map(frozenset, halves))) == OTHER_GUESSES


def test_the_deep_track_keeps_the_likeliest_first(tiny_model):
    trees = list(example_trees().values())[:5]
    for result in Realizer(tiny_model).realize_all(trees, "deep"):
        assert result.n_best[0].score == max(each.score for each in result.n_best)


def test_it_mends_a_sentence_that_follows_a_wrong_guess(reference_data):
    """In float32, as rounding could take the two orders out of each other's reach."""
    tree = read_file(reference_data / "ewt-2.3" / "dev.ud.conllu").trees[1082]
    realization = Realizer(precision="float32").realize(tree, "shallow")
    assert realization.n_best[0].score < realization.n_best[1].score
    assert " ".join(realization.tokens).lower() == " ".join(tree.words).lower()
