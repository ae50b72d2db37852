import pytest
from hypothesis import given
from hypothesis import strategies as st

from srdemo import InputError
from srdemo.parsing.draft import read_draft
from srdemo.parsing.sentences import find_sentences
from tests.support.trees import DOGS, ENGLISH

WRAPPED = "The two sisters walked slowly down to the old harbor with\nAda. They waved."


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Dr. Lee paid $3.50. Was it fair?", ["Dr. Lee paid $3.50.", "Was it fair?"]),
        ("A title\n\nIt begins.", ["A title", "It begins."]),
        ("A title\nIt begins.", ["A title", "It begins."]),
        ("the dog barks\nthe cat sleeps", ["the dog barks", "the cat sleeps"]),
        ("Steps:\n1. Mix it.\n2. Bake it.", ["Steps:", "1. Mix it.", "2. Bake it."]),
        (WRAPPED, [WRAPPED.replace("\n", " ").removesuffix(" They waved."), "They waved."]),
        ("\ufeffA \ufb01ne\xa0cof\xadfee.\r\n", ["A fine coffee."]),
    ],
)
def test_finds_the_sentences(text, sentences):
    assert [each.text for each in find_sentences(text, "en")] == sentences


def test_a_sentence_has_the_line_that_it_starts_on():
    assert [each.line for each in find_sentences(f"Hello.\n\n{WRAPPED}", "en")] == [1, 3, 4]


@given(st.text('ab A.?!"“”()1-,\n\t。é', max_size=60))
def test_no_character_is_lost_or_added(text):
    sentences = [each.text for each in find_sentences(text, "en")]
    assert all(sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_lines_keep_their_places_and_one_past_the_limit_sinks_no_other():
    draft = read_draft(f"One. Two.\n\n{'a' * 5001}\nThree.\n", ENGLISH, lines=True)
    assert [each.line for each in draft.sentences] == [1, 2, 3, 4]
    assert [each.text for each in draft.unparsed] == ["One. Two.", "Three."]
    assert "the limit for parsing is 5,000" in draft.sentences[2].cause


def test_the_guess_can_be_overruled():
    assert not read_draft(DOGS, ENGLISH).is_text
    assert read_draft(DOGS, ENGLISH, "text").is_text
    assert read_draft("1\t2\t3", ENGLISH, lines=True).is_text


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (" \n", {}, "no sentences"),
        ("\u200b", {}, "no sentences"),
        ("Hello. " * 9, {"most_characters": 50}, "63 characters; the limit here is 50"),
        (DOGS, {"lines": True}, "these are trees"),
        ("A café.".encode("cp1252"), {}, "not UTF-8"),
    ],
)
def test_bad_text_gets_its_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read_draft(data, ENGLISH, **options)
