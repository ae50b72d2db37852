"""Making, marking, storing and printing exercises."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srdemo.errors import InputError, StoreError
from srdemo.exercises.marking import marking_for, marking_of
from srdemo.exercises.pages import printable_page, students_page
from srdemo.exercises.store import Worksheets
from srdemo.exercises.tasks import changed_for, instruction_for, shuffled_words, tasks_for
from srdemo.exercises.worksheet import Exercise, Worksheet
from srdemo.languages.registry import language_called
from tests.support.trees import DOGS, ENGLISH, tree_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "worksheet-v1"


@pytest.mark.parametrize(
    ("code", "typed", "key", "verdict", "marked"),
    [
        ("en", "the dog  did not bark", "The dog didn't bark.", "right", []),
        ("en", "She won’t go .", "She will not go.", "right", []),
        ("en", "He cannot swim", "He can't swim.", "right", []),
        ("en", "It's been sold, and it's gone", "It has been sold, and it's gone.", "right", []),
        ("en", "He did n't go", "He didn't go.", "right", []),
        ("en", "Did she not go?", "Didn't she go?", "another order", ["not"]),
        ("en", "Today, it rains.", "It rains today.", "another order", ["Today"]),
        ("en", "The cat was chase by it.", "The cat was chased by it.", "differs", ["chase"]),
        ("en", "The dog bark.", "The dog didn't bark.", "differs", []),
        ("en", "We were late.", "We're late.", "differs", ["were"]),
        ("en", "Were late.", "We're late.", "differs", ["Were"]),
        ("en", " ? ", "Birds sing.", "empty", []),
        ("fr", "il n’a pas mange\u0301", "Il n'a pas mangé.", "right", []),
        ("fr", "Il n'a pas mange.", "Il n'a pas mangé.", "differs", ["mange"]),
        ("fr", "Il parle de le chat.", "Il parle du chat.", "differs", ["de le"]),
        ("pt", "Hoje ela chegou.", "Ela chegou hoje.", "another order", ["Hoje"]),
    ],
)
def test_an_answer_gets_its_verdict_and_its_marks(code, typed, key, verdict, marked):
    marking = marking_of(typed, key, language_called(code))
    assert marking.verdict == verdict
    assert [text for text, differs in marking.typed if differs] == marked


@given(st.text(st.sampled_from("aB İß'’n.t\"-…<é"), max_size=20))
def test_marking_keeps_every_character_of_an_answer(typed):
    marking = marking_of(typed, "It isn't a bat.", ENGLISH)
    assert "".join(text for text, _ in marking.typed) == typed


def test_shuffled_words_have_no_capital_or_stop_and_are_out_of_order():
    tree = tree_of(DOGS)
    words, shuffled = tree.text.lower().rstrip(".!").split(), shuffled_words(tree).split(" / ")
    assert sorted(shuffled) == sorted(words) and shuffled != words


def test_a_language_is_offered_only_its_own_tasks_and_none_that_asks_nothing():
    english, french = tasks_for(ENGLISH), tasks_for(language_called("fr"))
    assert ("Tag question" in english, "Imperfect" in english) == (True, False)
    assert ("Tag question" in french, "Imperfect" in french) == (False, True)
    assert list(tasks_for(language_called("de"))) == ["Word order"]
    with pytest.raises(InputError, match="It is so already"):
        changed_for(english["Active"], tree_of(DOGS), ENGLISH)


def test_a_worksheet_of_version_1_opens_whole_and_can_be_replaced(tmp_path):
    store = Worksheets(shutil.copytree(FIXTURE, tmp_path / "data"))
    (token,) = store.tokens()
    worksheet = store.get(token)
    assert (worksheet.title, worksheet.language) == ("Le passif", "fr")
    assert [each.answer for each in worksheet.exercises] == ["La tarte est coupée par Léa."]
    assert store.save(worksheet.model_copy(update={"title": "Autre"}), token) == token
    assert (store.get(token).title, store.get(token).created_at) == ("Autre", worksheet.created_at)
    assert store.get(f"../worksheets/{token}") is None
    (tmp_path / "data" / "worksheets" / f"{token}.json").write_text("{")
    with pytest.raises(StoreError, match="is damaged"):
        store.get(token)
    store.delete(token)
    assert store.tokens() == []


def test_text_stays_text_and_a_student_sees_no_key_before_answering():
    exercise = Exercise(instruction="Say <i>it.", given="<b>{{ 1 }}", answer="<u>secret")
    worksheet = Worksheet(title="</title><s>", language="en", exercises=[exercise])
    blank, checked = students_page(worksheet), students_page(worksheet, ['"><q>x'])
    for page in (blank, checked, printable_page(worksheet)):
        assert not any(tag in page for tag in ("<i>", "<b>", "<u>", "<s>", "<q>"))
        assert "&lt;b&gt;{{ 1 }}" in page
    assert "secret" not in blank + students_page(worksheet, [""]) and "secret" in checked


@pytest.mark.parametrize(
    ("code", "given", "answer", "typed", "verdict"),
    [
        ("fr", "Il dort.", "Il dormira.", "", "empty"),
        ("pt", "Ela comeu.", "Ela comeu?", " ", "empty"),
        ("pt", "Ela comeu.", "Ela comeu?", "Ela comeu.", "unchanged"),
        ("pt", "Ela comeu.", "Ela comeu?", "ela comeu ?", "right"),
        ("en", "Tom has left.", "Has Tom left?", "Tom has left.", "unchanged"),
        ("en", "Tom has left.", "Has Tom left?", "has tom left", "right"),
        ("fr", "Ma sœur dort.", "Ma sœur dormira.", "Ma soeur dormira", "right"),
        ("en", "I ran.", "I will run. | I am going to run.", "I'm going to run", "right"),
    ],
)
def test_blanks_copies_ligatures_and_second_keys(code, given, answer, typed, verdict):
    exercise = Exercise(instruction="", given=given, answer=answer)
    assert marking_for(typed, exercise, language_called(code)).verdict == verdict


def test_an_instruction_names_a_phrase_that_the_key_begins_with():
    task = tasks_for(language_called("fr"))["Question"]
    assert instruction_for(task, "Il dort.", "Est-ce qu'il dort ?").endswith("with “Est-ce qu'”.")
    assert instruction_for(task, "Dogs bark.", "Do dogs bark?") == task.instruction


def test_a_verb_with_two_objects_has_two_passives_and_the_weather_has_none(shipped_parser):
    english = language_called("en")
    gave, rains = shipped_parser.parse("Tom gave Mary a bicycle. It rains a lot.").trees
    passives = changed_for(tasks_for(english)["Passive"], gave, english)
    assert [tree.nodes[0].lemma for tree in passives] == ["Mary", "a"]
    with pytest.raises(InputError, match="passive"):
        changed_for(tasks_for(english)["Passive"], rains, english)
