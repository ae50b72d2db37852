"""A realization is compared with the words that were typed, with no parser to trust."""

import pytest

from srdemo.languages.registry import language_called
from srdemo.parsing.check.meaning import Difference, MeaningCheck
from srdemo.parsing.check.wording import compare_wording


def check(code, typed, said, differences=()):
    wording = compare_wording(typed.split(), said.split(), language_called(code).orthography)
    return MeaningCheck(differences, (), wording)


@pytest.mark.parametrize(
    ("code", "typed", "said", "verdict"),
    [
        (
            "pt",
            "O gato comeu .",
            "O gato começou .",
            "Other words came back: “começou” for “comeu”.",
        ),
        (
            "fr",
            "Tu es mon ami",
            "Tu est son ami",
            "Other words came back: “est”, “son” for “es”, “mon”.",
        ),
        ("fr", "Il lit mon livre", "Il lit ma livre", "Other words came back: “ma” for “mon”."),
        ("fr", "Il voit le hibou", "Il voit l' hibou", "Other words came back: “l'” for “le”."),
        (
            "fr",
            "Il voit le Caire",
            "Il voit le caire",
            "Other words came back: “caire” for “Caire”.",
        ),
        ("fr", "Il mange des figues", "Il mange figues", "The sentence has lost “des”."),
        ("en", "Accuracy = 91 %", "Accuracy : 91", "The sentence has lost “=”, “%”."),
        ("en", "I did n't go .", "i did not go", "The same words came back in the same order."),
    ],
)
def test_the_verdict_names_the_other_words(code, typed, said, verdict):
    assert check(code, typed, said).verdict == verdict


@pytest.mark.parametrize(
    ("code", "typed", "said"),
    [
        ("fr", "A -t-il faim ?", "Il a faim ?"),
        ("fr", "un bel arbre", "un arbre beau"),
        ("en", "an old red car", "a red old car"),
    ],
)
def test_another_order_is_not_vouched_for(code, typed, said):
    found = check(code, typed, said)
    assert not found.messages
    assert found.verdict.endswith("in another order, which may not be a good one.")


def test_a_warning_comes_with_no_reassurance():
    found = check("en", "dogs chase cats", "cats chase dogs", (Difference("roles", "Swapped."),))
    assert found.verdict == "Swapped."
