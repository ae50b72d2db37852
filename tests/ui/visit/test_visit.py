"""The visit's state, its links and its copy, with no browser or model."""

import json
import random
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import pytest

import srdemo
from srdemo.exercises.worksheet import Exercise
from srdemo.runtime.settings import Settings
from srdemo.trees.changing.table import as_table, from_table
from srdemo.ui.views.sentence_choice import position_after_retyping
from srdemo.ui.visit.edits import Edits
from srdemo.ui.visit.kept_file import UploadedBytes
from srdemo.ui.visit.link import link_query, open_link
from srdemo.ui.visit.recovery import restored
from srdemo.ui.visit.state import Visit
from srdemo.ui.visit.worksheet_draft import Row
from tests.support.trees import (
    BIRDS,
    CROSSING,
    DOGS,
    ENGLISH,
    FIXTURES,
    HOSTILE,
    example_trees,
    flat_sentence,
    tree_of,
)

EDITOR = ENGLISH.editor
SETTINGS = Settings.default_for("everyday", "deep")
SHE_SINGS = BIRDS.replace("Birds\tbird\tNOUN\tNNS\tNumber=Plur", "She\tshe\tPRON\tPRP\t{}").format(
    "Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs"
)
RELEASED_LINKS = json.loads((FIXTURES / "links/906a623.json").read_bytes())


def switched(edits, **changes):
    for name, value in changes.items():
        edits.switch(name, value, EDITOR)
    return edits


def lemmas(tree):
    return " ".join(node.lemma for node in tree.nodes)


def opened(query):
    visit = Visit()
    notice = open_link(visit, dict(parse_qsl(query)))
    return visit, visit.edits_of(visit.handed.tree, "explore"), notice


def copied(visit):
    return restored(visit.model_dump_json(exclude_defaults=True))[0]


def test_a_switch_that_is_put_back_undoes_its_edit():
    edits = switched(Edits(latest=tree_of(SHE_SINGS)), number="plural")
    assert lemmas(edits.latest) == "they sing !"
    assert switched(edits, number="singular").latest == tree_of(SHE_SINGS)
    assert edits.is_empty


def test_a_switch_does_not_undo_the_same_change_made_in_the_table():
    edits = Edits(latest=tree_of(BIRDS))
    table = as_table(edits.latest)
    table[1]["Features"] = table[1]["Features"].replace("Pres", "Past")
    table[0]["Lemma"] = "whale"
    edits.apply_table(from_table(table, edits.latest)[0], [])
    switched(edits, tense="present")
    assert (lemmas(edits.latest), len(edits.history)) == ("whale sing !", 2)


def test_a_refused_switch_records_nothing_and_undo_takes_unapplied_cells_first():
    edits = switched(Edits(latest=tree_of(BIRDS)), tense="past", voice="passive")
    assert len(edits.history) == 1 and "no object" in edits.feedback.switch_error
    edits.table = as_table(edits.latest)[:-1]
    assert len(switched(edits, tense="future").history) == 1
    edits.undo()
    assert (edits.table, len(edits.history)) == (None, 1)
    edits.undo()
    edits.undo()
    assert edits.latest == tree_of(BIRDS)


def test_a_sentence_keeps_its_edits_when_it_moves_and_each_page_has_its_own():
    visit, birds = Visit(), tree_of(BIRDS)
    switched(visit.edits_of(birds, "explore"), tense="future", negated=True)
    visit.edits_of(tree_of(DOGS), "explore")
    edits = visit.edits_of(replace(birds, sent_id="7", line=9), "explore")
    assert lemmas(edits.latest) == "bird will not sing !"
    assert {tree.sent_id for tree in (edits.given, edits.earlier, edits.latest)} == {"7"}
    assert visit.edits_of(birds, "learn").is_empty


@pytest.mark.parametrize(
    ("before", "position", "after", "expected"),
    [
        ("a b c", 2, "x a b c", 3),
        ("a b c", 3, "b c", 2),
        ("a b c", 2, "a x c", 2),
        ("a b c", 3, "a b", 2),
        ("a b c", 3, "x y z", 1),
        ("a b a", 3, "a b a x", 3),
    ],
)
def test_the_place_follows_its_sentence_through_a_changed_text(before, position, after, expected):
    old, new = (
        srdemo.parse("".join(flat_sentence([word]).strip() + "\n\n" for word in text.split()))
        for text in (before, after)
    )
    assert position_after_retyping(old, position, new) == expected


def test_the_copy_has_the_text_the_model_the_step_and_every_sentences_edits():
    visit = Visit(text='Les enfants parlent.\n\t<b>"')
    visit.choice.model, visit.choice.constraints["french"] = "french", False
    visit.lesson.step, visit.lesson.marks[0], visit.in_text.position = 8, 0, 2
    visit.in_text.search = replace(visit.in_text.search, lemma="bird", most_words=4)
    switched(visit.edits_of(tree_of(SHE_SINGS), "learn"), number="plural")
    pending = switched(visit.edits_of(tree_of(DOGS), "explore"), tense="future")
    pending.table = as_table(pending.latest)[:-1]

    back = copied(visit)
    assert back.model_dump(exclude={"edits"}) == visit.model_dump(exclude={"edits"})
    assert back.language.code == "fr"
    assert back.edits_of(tree_of(DOGS), "explore").table == pending.table
    she = back.edits_of(tree_of(SHE_SINGS), "learn")
    assert lemmas(she.latest) == "they sing !"
    assert switched(she, number="singular").latest == tree_of(SHE_SINGS)


def test_the_copy_of_a_long_history_still_begins_with_the_given_tree():
    visit = Visit()
    edits = visit.edits_of(tree_of(BIRDS), "explore")
    for tense in ("past", "future", "present") * 10:
        switched(edits, tense=tense)
    history = copied(visit).edits_of(tree_of(BIRDS), "explore").history
    assert (len(edits.history), len(history), history[0].before) == (30, 20, tree_of(BIRDS))
    assert [each.undone_by for each in history[1:]] == [e.undone_by for e in edits.history[-19:]]


def test_the_copy_has_a_small_file_and_a_worksheet_but_not_a_large_file():
    visit = Visit(source="Upload", file=UploadedBytes("é.conllu", DOGS.encode("utf-16")))
    visit.worksheet.rows.append(Row(Exercise(instruction="Ask.", given="a", answer="b"), False))
    assert (copied(visit).file, copied(visit).worksheet) == (visit.file, visit.worksheet)
    visit.file = UploadedBytes("large", random.Random(0).randbytes(500_000))
    assert copied(visit).file is None


def test_a_large_files_tree_comes_back_with_its_edits_in_any_format():
    trees = [*example_trees().values(), tree_of(CROSSING), tree_of(flat_sentence(HOSTILE))]
    trees += [tree_of(srdemo.to_task_format(trees[0], track)) for track in ("shallow", "deep")]
    for tree in trees:
        visit = Visit(source="Upload", tree_of_file=tree)
        visit.edits_of(tree, "explore").apply_table(from_table(as_table(tree), tree)[0], [])
        back = copied(visit)
        assert (back.source, back.handed.origin) == ("Handed", "From your file")
        assert len(back.edits_of(back.handed.tree, "explore").history) == 1, tree


def test_a_model_that_is_not_offered_is_never_opened_as_a_path(tmp_path):
    back, _ = restored(json.dumps({"choice": {"model": str(tmp_path)}}))
    assert back.choice.settings_for(None).model.name == "everyday"
    query = link_query(Edits(latest=tree_of(BIRDS)), SETTINGS) | {"model": str(tmp_path)}
    visit, _, notice = opened(urlencode(query))
    assert visit.choice.model == "everyday" and "is not on this server" in notice


def test_a_link_has_the_given_tree_and_the_one_before_the_last_edit():
    edits = switched(Edits(latest=tree_of(BIRDS)), tense="future", question=True, negated=True)
    visit, linked, _ = opened(urlencode(link_query(edits, SETTINGS)))
    assert linked.given.text == "Birds sing!"
    assert lemmas(linked.earlier) == lemmas(edits.earlier) != lemmas(edits.latest)
    assert lemmas(linked.latest) == lemmas(edits.latest)
    assert visit.choice.settings_for(linked.given) == SETTINGS


def test_a_link_is_opened_once_so_that_its_settings_can_change():
    query = link_query(Edits(latest=tree_of(BIRDS)), SETTINGS)
    visit, _, _ = opened(urlencode(query))
    visit.choice.track = "shallow"
    for each in (visit, copied(visit)):
        open_link(each, query | {"step": "2"})
        assert each.choice.track == "shallow"


@pytest.mark.parametrize("part", ["tree", "before"])
def test_a_link_that_was_cut_short_is_refused(part):
    query = link_query(switched(Edits(latest=tree_of(BIRDS)), tense="past"), SETTINGS)
    with pytest.raises(srdemo.InputError, match="Was all of the link copied"):
        opened(urlencode(query | {part: query[part][:-9]}))


@pytest.mark.parametrize("link", RELEASED_LINKS.values(), ids=RELEASED_LINKS)
def test_a_link_made_by_906a623_opens(link):
    visit, edits, notice = opened(link["query"])
    tree, settings = edits.latest, visit.choice.settings_for(edits.latest)
    assert (tree.format, tree.text, lemmas(tree)) == (link["format"], link["text"], link["lemmas"])
    assert " ".join(str(node.head) for node in tree.nodes) == link["heads"]
    chosen = [settings.model.name, settings.track, settings.beams, settings.constraints]
    assert (chosen, notice) == (link["settings"], "")
