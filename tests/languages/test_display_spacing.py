import pytest
from hypothesis import given
from hypothesis import strategies as st

from srdemo.languages.display_spacing import evenly_spaced, finished, is_tokenized
from srdemo.languages.scripts import words_of
from srdemo.scoring.differences import mark_differences
from tests.support.trees import ENGLISH


@pytest.mark.parametrize(
    ("text", "spaced"),
    [
        ("the companies fell , ( as x > 5 ) !", "The companies fell, (as x > 5)!"),
        ("It rained :( but we went :)", "It rained :( but we went :)"),
        ('He said " no " , then left', 'He said "no", then left'),
        ("Red,green or 1,000 at a.b/c,d", "Red, green or 1,000 at a.b/c,d"),
        ("ذهب الولد ، ثم عاد ؟", "ذهب الولد، ثم عاد؟"),
        ("他说，今天下雨。", "他说，今天下雨。"),
    ],
)
def test_the_same_spacing(text, spaced):
    assert evenly_spaced(text) == spaced


@given(st.text("Ab1 ,.;!()\"'>-“”«»中é\u0301", max_size=30))
def test_spacing_splits_no_word_and_changes_no_symbol(text):
    spaced = evenly_spaced(text)
    assert "".join(spaced.split()).lower() == "".join(text.split()).lower()
    assert all(word.lower() in spaced.lower() for word in text.split() if word.isalnum())


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["It is n't so , as x > 5 .", "Fine ."], "It isn't so, as x > 5."),
        (["It holds if x > 5.", "Fine ."], "It holds if x > 5."),
        (["Il pleut - tu viens ?", "Non, merci."], "Il pleut - tu viens ?"),
        (["我们 今天 去 公园 。"], "我们今天去公园。"),
        (["เขา ชอบ กิน ข้าว"], "เขาชอบกินข้าว"),
        (["เขาชอบกินข้าวมาก แต่ไม่ชอบทำอาหาร"], "เขาชอบกินข้าวมาก แต่ไม่ชอบทำอาหาร"),
    ],
)
def test_only_a_tokenized_file_is_detokenized(lines, text):
    assert finished(tuple(lines[0].split()) if is_tokenized(lines) else lines[0], ENGLISH) == text


@pytest.mark.parametrize("text", ["他在2020年买了「iPhone 12」手机。", "เขาชอบกินข้าว แต่ไม่ชอบน้ำ"])
def test_a_script_with_no_spaces_is_cut_into_pieces_that_give_it_back(text):
    assert "".join(words_of(text)) == text and len(words_of(text)) > 4


def test_its_differences_are_marked_by_the_letter():
    assert mark_differences("我们今天去", "我们明天去")[0] == [
        ("我们", False),
        ("今", True),
        ("天去", False),
    ]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("So x < 5 and y > 3 .", "So x < 5 and y > 3."),
        ("Write to < ada@example.org > today .", "Write to <ada@example.org> today."),
    ],
)
def test_angle_signs_are_brackets_only_around_one_word(tokens, text):
    assert finished(tuple(tokens.split()), ENGLISH) == text
