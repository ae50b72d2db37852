import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu
from nltk.translate.nist_score import corpus_nist

from srdemo import InputError, score
from srdemo.scoring.sentence_files import read_sentences
from tests.support.trees import BIRDS, DOGS


def test_a_perfect_output_whatever_its_case_and_spacing():
    scores = score(["the  DOG barked at us"], ["The dog barked at us"])
    assert (scores.bleu, scores.dist) == (100, 100)


WORDS = st.lists(st.sampled_from(["a", "an", "dog", "is", "'s", "."]), max_size=7)


@given(st.lists(st.tuples(WORDS, WORDS), max_size=5))
def test_bleu_and_nist_are_nltks(pairs):
    said, wanted = zip((["a", "dog"], ["a", "cat"]), *pairs, strict=True)
    scores = score(*([" ".join(words) for words in side] for side in (said, wanted)))
    references = [[words] for words in wanted]
    bleu = corpus_bleu(references, said, smoothing_function=SmoothingFunction().method2)
    # nltk divides by zero on an order that no output is long enough for.
    nist = corpus_nist(references, said, n=min(4, max(map(len, said))))
    assert (scores.bleu, scores.nist) == pytest.approx((100 * bleu, nist))


def test_dist_is_over_the_corpus_and_a_missing_output_counts():
    assert score(["abcd", ""], ["abxd", "abcdef"]).dist == pytest.approx(100 * (1 - 7 / 10))


def test_outputs_that_are_all_missing_score_zero():
    scores = score([""], ["a b"])
    assert (scores.bleu, scores.nist, scores.dist) == (0, 0, 0)


def test_different_counts_are_refused():
    with pytest.raises(InputError, match="1 sentences, but the reference has 2"):
        score(["a"], ["a", "b"])


@pytest.mark.parametrize(
    ("data", "sentences"),
    [
        (BIRDS + DOGS, ["Birds sing !", "The dogs barked at a café ."]),
        ("\ufeffa b\r\n\r\n# c\r\n", ["a b", "", "# c"]),
        ("# sent_id = 1\n#text = a\n\n# sent_id = 2\n\n# sent_id = 3\n# text = b", ["a", "", "b"]),
    ],
)
def test_each_kind_of_file_keeps_places(data, sentences):
    assert read_sentences(data.encode()) == sentences


@pytest.mark.parametrize(
    ("system", "published"),
    [("ewt-only", (80.40, 13.47, 85.50)), ("augmented", (87.5, 13.81, 90.35))],
)
def test_the_known_scores_of_a_shared_task_system(reference_data, system, published):
    scores = score(
        read_sentences((reference_data / "adapt-sr20" / f"{system}.tokens.txt").read_bytes()),
        read_sentences((reference_data / "ewt-2.3" / "test.ud.conllu").read_bytes()),
    )
    assert (scores.bleu, scores.nist, scores.dist) == pytest.approx(published, abs=0.005)
