"""Raters' way through a study. All ratings are simulated."""

import shutil
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from srdemo.assess.design.workload import workload
from srdemo.assess.study import Wording
from srdemo.errors import InputError
from srdemo.store.database import DATABASE_FILE
from srdemo.store.rating_desk import RatingDesk, UnknownLink
from srdemo.store.roster import Roster
from srdemo.store.studies import Studies
from srdemo.workflows.study_progress import erase_rater, study_progress
from srdemo.workflows.study_report import stored_report
from tests.support.studies import add_study, join, logged, work

VERSION_2 = Path(__file__).parents[1] / "fixtures" / "data-v2"
SMALL = {"count": 6, "batch_size": 10, "ratings_per_item": 1}  # Two batches for each criterion.


def pseudonym(folder, token):
    return next(r.pseudonym for r in Roster(folder, "trial").raters() if r.token == token)


@pytest.mark.parametrize("each", [1, 2])
def test_the_estimated_raters_give_every_batch_its_ratings_readability_first(tmp_path, each):
    stored = add_study(tmp_path, count=9, batch_size=10, ratings_per_item=2, batches_per_rater=each)
    for number in range(workload(stored.study).raters):
        criteria = [screen.criterion for screen in work(tmp_path, join(tmp_path, stored, number))]
        assert criteria == ["readability"] * 10 * each + ["meaning"] * 10 * each
    counts = Counter(row["batch"] for row in logged(tmp_path))
    assert counts == dict.fromkeys(stored.study.batches, 20)
    assert join(tmp_path, stored, "late") is None
    assert RatingDesk(tmp_path).first_view(stored.token).screen.kind == "full"


def test_a_newcomer_does_not_take_the_second_half_of_those_at_work(tmp_path):
    stored = add_study(tmp_path, **SMALL)
    tokens = [join(tmp_path, stored, number) for number in range(3)]
    assert tokens[2] is None
    assert [len(work(tmp_path, token)) for token in tokens[:2]] == [20, 20]


def test_a_row_says_what_was_shown(tmp_path):
    stored = add_study(tmp_path, Wording(consent="I agree."), **SMALL)
    token = join(tmp_path, stored, 1, name="=Secret name")
    screens, rows = work(tmp_path, token), logged(tmp_path)
    assert [row["output"] for row in rows] == [screen.output for screen in screens]
    assert [s.reference for s in screens] == [""] * 10 + [row["reference"] for row in rows[10:]]
    joined = next(row for row in rows if row["system"] == "good+twin")
    assert joined["signature"].count("file:") == 2
    assert "Secret" not in str(rows)
    progress = study_progress(tmp_path, stored)
    assert progress.rows[0]["Consent"] <= rows[0]["started_at"] <= rows[0]["submitted_at"]
    assert ",'=Secret name,,,finished,20,20," in progress.as_csv()


def test_raters_who_start_at_once_get_different_batches(tmp_path):
    stored = add_study(tmp_path, count=24, batch_size=10)
    with ThreadPoolExecutor(8) as pool:
        tokens = set(pool.map(lambda n: join(tmp_path, stored, n // 2), range(16)))
    for token in tokens:
        work(tmp_path, token, items=1)
    assert len({row["batch"] for row in logged(tmp_path)}) == len(tokens) == 8


def test_an_answer_sent_many_times_saves_one_row(tmp_path):
    token, desk = join(tmp_path, add_study(tmp_path, **SMALL), 1), RatingDesk(tmp_path)
    work(tmp_path, token, items=0)
    screen = desk.view(token).screen
    with pytest.raises(InputError, match="from 0 to 100"):
        desk.answer(token, screen.id, 101)
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda n: desk.answer(token, screen.id, n)[1], range(8)))
    assert [row["score"] for row in logged(tmp_path)] == [str(taken.index(True))]


def test_only_a_token_or_a_prolific_id_resumes(tmp_path):
    stored, desk = add_study(tmp_path), RatingDesk(tmp_path)
    first = join(tmp_path, stored, 1, name="Same", prolific_pid="P1")
    assert join(tmp_path, stored, 2, name="Same") != first
    assert join(tmp_path, stored, 3, prolific_pid="P1") == first
    assert desk.recognize(stored.token, first, "") == first
    assert desk.recognize(stored.token, first, "P2") is None
    assert desk.recognize(add_study(tmp_path, name="other").token, first, "") is None
    for wrong in ("", stored.token, first[:-1]):
        with pytest.raises(UnknownLink):
            desk.view(wrong)


def test_an_idle_batch_is_offered_afresh_and_its_first_rater_can_still_finish(tmp_path):
    stored = add_study(tmp_path, **SMALL | {"count": 3, "criteria": ["meaning"]})
    idle = join(tmp_path, stored, 1)
    seen = work(tmp_path, idle, items=4)
    assert join(tmp_path, stored, 2) is None
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE assignments SET active_at = '2020-01-01T00:00:00.000Z'")
    fresh = work(tmp_path, join(tmp_path, stored, 2))
    assert fresh == seen + work(tmp_path, idle)


def test_a_closed_study_takes_nothing_until_it_is_reopened(tmp_path):
    stored, desk = add_study(tmp_path, **SMALL), RatingDesk(tmp_path)
    token = join(tmp_path, stored, 1)
    work(tmp_path, token, items=2)
    screen = desk.view(token).screen
    Studies(tmp_path).set_open("trial", False)
    view, is_taken = desk.answer(token, screen.id, 5)
    assert (view.screen.kind, is_taken, join(tmp_path, stored, 2)) == ("closed", False, None)
    Studies(tmp_path).set_open("trial", True)
    assert desk.view(token).screen == screen


def test_an_excluded_rater_stays_in_the_log_and_an_erased_one_is_nowhere(tmp_path):
    stored = add_study(tmp_path, **SMALL)
    kept, leaver = join(tmp_path, stored, 1), join(tmp_path, stored, 2, name="Withdrawn")
    work(tmp_path, kept), work(tmp_path, leaver)
    name = pseudonym(tmp_path, leaver)
    Roster(tmp_path, "trial").set_excluded(name, True)
    report = stored_report(tmp_path, "trial", keep_failed=False)
    assert [each.rater for each in report.results["meaning"].raters] == [pseudonym(tmp_path, kept)]
    assert "not counting 1 rater whom we excluded" in report.methods("meaning")
    assert len(logged(tmp_path)) == 40

    erase_rater(tmp_path, "trial", name)
    assert len(logged(tmp_path)) == 20
    for path in filter(Path.is_file, tmp_path.rglob("*")):
        assert b"Withdrawn" not in path.read_bytes() and name.encode() not in path.read_bytes()
    assert pseudonym(tmp_path, join(tmp_path, stored, 3)) != name


def test_what_raters_were_told_is_fixed_once_one_starts(tmp_path):
    stored, studies = add_study(tmp_path, **SMALL), Studies(tmp_path)
    wording = Wording("Read on.", "I agree.")
    studies.reword("trial", wording)
    join(tmp_path, stored, 1)
    studies.reword("trial", replace(wording, completion="C0DE"))
    with pytest.raises(InputError, match="Raters have started"):
        studies.reword("trial", Wording("Read on."))
    assert studies.get("trial").wording == Wording("Read on.", "I agree.", "C0DE")


@pytest.mark.parametrize("name", ["../x", "", "Explore", "NUL", "TRIAL", "a/b", "x."])
def test_a_name_that_is_taken_or_no_folders_is_refused(tmp_path, name):
    add_study(tmp_path, **SMALL)
    with pytest.raises(InputError, match="name"):
        add_study(tmp_path, name=name, **SMALL)


def test_a_version_2_data_folder_opens_whole(tmp_path):
    folder = shutil.copytree(VERSION_2, tmp_path / "data")
    stored = Studies(folder).get("trial")
    assert stored.wording == Wording("Read on.", "I agree.", "C0DE")
    assert (len(stored.study.segments), len(stored.study.batches)) == (6, 4)
    raters = Roster(folder, "trial").raters()
    assert [(r.name, r.prolific_pid, r.status, r.rated) for r in raters] == [
        ("", "", "finished", 20),
        ("", "", "not started", 0),
        ("Simulated", "P1", "unfinished", 3),
    ]
    assert len(work(folder, raters[2].token)) == 17
    assert logged(folder)[:23] == logged(VERSION_2)
    assert stored_report(folder, "trial", keep_failed=False).results["meaning"].ratings == 20
