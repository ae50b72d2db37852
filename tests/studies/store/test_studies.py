"""Raters' way through a study. All ratings are simulated."""

import csv
import errno
import random
import shutil
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from srdemo.errors import InputError
from srdemo.studies.analysis.results import Options
from srdemo.studies.design.workload import workload
from srdemo.studies.making.pool import stored_pool
from srdemo.studies.reports.progress import answers_csv, erase_rater, study_progress
from srdemo.studies.reports.report import report_on_file, stored_report
from srdemo.studies.store.database import DATABASE_FILE
from srdemo.studies.store.log import log_path, sync_log
from srdemo.studies.store.rating_desk import Arrival, RatingDesk
from srdemo.studies.store.roster import Roster
from srdemo.studies.store.seat import UnknownLink
from srdemo.studies.store.studies import Studies
from srdemo.studies.wording import Question, Wording
from tests.support.studies import add_study, choosing, join, judging, logged, scored, study_of, work

VERSION_2 = Path(__file__).parents[2] / "fixtures" / "data-v2"
VERSION_3 = VERSION_2.with_name("data-v3")
SMALL = {"count": 6, "batch_size": 10, "ratings_per_item": 1}  # Two batches for each criterion.


@pytest.fixture
def tmp_path(quick_folder):
    return quick_folder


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
        desk.answer(token, screen.id, scored(101))
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda n: desk.answer(token, screen.id, scored(n))[1], range(8)))
    assert [row["score"] for row in logged(tmp_path)] == [str(taken.index(True))]


def test_only_a_token_or_a_prolific_id_resumes(tmp_path):
    stored, desk = add_study(tmp_path), RatingDesk(tmp_path)
    first = join(tmp_path, stored, 1, name="Same", prolific_pid="P1")
    assert join(tmp_path, stored, 2, name="Same") != first
    assert join(tmp_path, stored, 3, prolific_pid="P1") == first
    assert desk.recognize(stored.token, [first, "unknown"]) == {first: "Same"}
    assert [desk.prolific_rater(stored.token, pid) for pid in ("P1", "P2")] == [first, None]
    assert desk.recognize(add_study(tmp_path, name="other").token, [first]) == {}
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
    view, is_taken = desk.answer(token, screen.id, scored(5))
    assert (view.screen.kind, is_taken, join(tmp_path, stored, 2)) == ("closed", False, None)
    Studies(tmp_path).set_open("trial", True)
    assert desk.view(token).screen == screen


def test_an_excluded_rater_stays_in_the_log_and_an_erased_one_is_nowhere(tmp_path):
    stored = add_study(tmp_path, **SMALL)
    kept, leaver = join(tmp_path, stored, 1), join(tmp_path, stored, 2, name="Withdrawn")
    work(tmp_path, kept), work(tmp_path, leaver)
    name = pseudonym(tmp_path, leaver)
    Roster(tmp_path, "trial").set_excluded(name, True)
    report = stored_report(tmp_path, "trial")
    assert [each.rater for each in report.results["meaning"].raters] == [pseudonym(tmp_path, kept)]
    assert "not counting 1 rater whom we excluded" in report.methods("meaning")
    assert len(logged(tmp_path)) == 40

    erase_rater(tmp_path, "trial", name)
    assert len(logged(tmp_path)) == 20
    for path in filter(Path.is_file, tmp_path.rglob("*")):
        assert b"Withdrawn" not in path.read_bytes() and name.encode() not in path.read_bytes()
    assert pseudonym(tmp_path, join(tmp_path, stored, 3)) != name


def test_consent_is_only_ever_to_the_text_that_was_shown(tmp_path):
    stored = add_study(tmp_path, Wording(consent="Old."), **SMALL)
    studies, desk, roster = Studies(tmp_path), RatingDesk(tmp_path), Roster(tmp_path, "trial")
    shown, invited = desk.first_view(stored.token).screen, roster.raters()[0].token
    begun = join(tmp_path, stored, 1)
    work(tmp_path, begun, items=0)
    item = desk.view(begun).screen

    studies.reword("trial", Wording(consent="New."))
    assert desk.join(stored.token, shown.id, "2", Arrival()) is None
    assert not desk.answer(invited, shown.id)[1]
    assert not any(rater.consented_at for rater in roster.raters())
    work(tmp_path, begun, items=0)
    assert not desk.answer(begun, item.id, scored(50))[1]
    assert [bool(rater.consented_at) for rater in roster.raters()] == [False, False, True]


def test_what_raters_were_told_is_fixed_once_one_has_rated(tmp_path):
    stored, studies = add_study(tmp_path, Wording("Read on."), **SMALL), Studies(tmp_path)
    work(tmp_path, join(tmp_path, stored, 1), items=1)
    studies.reword("trial", replace(stored.wording, completion="C0DE"))
    with pytest.raises(InputError, match="Nothing was changed: the study has 1 rating"):
        studies.reword("trial", Wording("Other."))
    with pytest.raises(InputError, match="Nothing was changed"):
        studies.replace_draft(stored.study, stored.wording, b"")
    assert studies.get("trial").wording == Wording("Read on.", "", "C0DE")


@pytest.mark.parametrize("seed", range(6))
def test_the_stated_raters_fill_every_batch_at_whatever_pace_they_work(tmp_path, seed):
    design = {"batch_size": 10, "ratings_per_item": 3, "batches_per_rater": 3}
    study = study_of(21, criteria=["meaning"], **design)
    assert (len(study.batches), workload(study).raters) == (7, 7)
    # Batches of one item are enough for the order in which raters finish them.
    short = {name: replace(batch, items=batch.items[:1]) for name, batch in study.batches.items()}
    Studies(tmp_path).add(replace(study, batches=short), Wording())
    stored, generator, tokens = Studies(tmp_path).get("trial"), random.Random(seed), {}
    for rater in generator.sample([*range(7)] * 3, 21):
        tokens[rater] = tokens.get(rater) or join(tmp_path, stored, rater)
        work(tmp_path, tokens[rater], items=1)
    assert Counter(row["batch"] for row in logged(tmp_path)) == dict.fromkeys(short, 3)


def test_one_who_was_idle_is_spared_a_batch_that_another_has_taken(tmp_path):
    stored = add_study(tmp_path, **SMALL | {"count": 3})
    idle = join(tmp_path, stored, 1)
    work(tmp_path, idle, items=4)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE assignments SET active_at = '2020-01-01T00:00:00.000Z'")
    assert len(work(tmp_path, join(tmp_path, stored, 2))) == 20
    assert len(work(tmp_path, idle)) == 6


def test_an_exclusion_can_be_for_one_criterion_and_the_log_says_so(tmp_path):
    stored, desk = add_study(tmp_path, **SMALL), RatingDesk(tmp_path)
    token, other = join(tmp_path, stored, 1), join(tmp_path, stored, 2)
    work(tmp_path, token), work(tmp_path, other)
    roster, name = Roster(tmp_path, "trial"), pseudonym(tmp_path, token)

    def excluded():
        return Counter(row["criterion"] for row in logged(tmp_path) if row["excluded"] == "1")

    roster.set_excluded(name, True, "meaning")
    assert (excluded(), desk.view(token).screen.kind) == ({"meaning": 10}, "done")
    assert stored_report(tmp_path, "trial").excluded == {"meaning": [name]}
    assert study_progress(tmp_path, stored).rows[0]["Status"] == "finished, excluded from meaning"
    assert {s.criterion for s in work(tmp_path, join(tmp_path, stored, 3))} == {"meaning"}
    roster.set_excluded(name, True)
    assert (excluded().total(), desk.view(token).screen.kind) == (20, "excluded")
    roster.set_excluded(name, False)
    assert not excluded() and not list(tmp_path.rglob("*edited*"))
    with pytest.raises(InputError, match="has a batch of “fluency”"):
        roster.set_excluded(name, True, "fluency")


def test_answers_and_comments_stay_out_of_the_log_and_go_with_their_rater(tmp_path):
    questions = Question("Your language"), Question.read("Age | young | old")
    stored = add_study(tmp_path, Wording(questions=questions, takes_comments=True), **SMALL)
    with pytest.raises(InputError, match="not one of the choices"):
        join(tmp_path, stored, 1, ["", "ageless"])
    desk, token = RatingDesk(tmp_path), join(tmp_path, stored, 1, ["=Secret one", "old"])
    work(tmp_path, token, items=0)
    screen = desk.view(token).screen
    with pytest.raises(InputError, match="2,000 characters"):
        desk.answer(token, screen.id, scored(5), comment="x" * 2001)
    desk.answer(token, screen.id, scored(5), comment="Secret two")
    work(tmp_path, token)
    desk.comment_at_the_end(token, "Secret three")
    rows = list(csv.DictReader(answers_csv(tmp_path, "trial").splitlines()))
    assert [row["answer"] for row in rows] == ["'=Secret one", "old", "Secret two", "Secret three"]
    assert rows[2]["output"] == screen.output and "Secret" not in str(logged(tmp_path))
    erase_rater(tmp_path, "trial", rows[0]["rater"])
    assert not any(b"Secret" in path.read_bytes() for path in tmp_path.rglob("*.*"))


def test_a_failed_rewrite_leaves_nothing_behind_and_is_not_tried_at_every_rating(
    tmp_path, monkeypatch
):
    token, tries = join(tmp_path, add_study(tmp_path, **SMALL), 1), []
    work(tmp_path, token, items=2)
    log = log_path(tmp_path, "trial")
    log.write_bytes(log.read_bytes()[:-5])

    def fill_the_disk(path, content):
        tries.append(path.write_text("half"))
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert len(work(tmp_path, token, items=5)) == 5
        assert "No space left" in sync_log(tmp_path, "trial")
    assert len(tries) == 1 and list(log.parent.iterdir()) == [log]
    later = time.monotonic() + 301
    monkeypatch.setattr(time, "monotonic", lambda: later)
    work(tmp_path, token, items=1)
    assert len(logged(tmp_path)) == 8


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
    ids = [segment.source_id for segment in stored.study.segments]
    assert logged(folder)[:23] == [
        row | {"sent_id": ids[int(row["segment"]) - 1], "excluded": "0"}
        for row in logged(VERSION_2)
    ]
    assert list(logged(folder)[0])[-3:] == ["signature", "sent_id", "excluded"]
    assert not list(folder.rglob("*edited*"))
    assert stored_report(folder, "trial").results["meaning"].ratings == 20
    Studies(folder).copy("trial", "again")
    assert len(stored_pool(Studies(folder), "again").sentences) == 6


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_each_sample_is_still_of_its_version(version):
    sample = VERSION_2.with_name(f"data-v{version}") / DATABASE_FILE
    with closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (version,)


def test_an_exclusion_made_in_version_2_reaches_the_log(tmp_path):
    folder = shutil.copytree(VERSION_2, tmp_path / "data")
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE raters SET is_excluded = 1 WHERE prolific_pid = 'P1'")
    assert Studies(folder).recover() == []
    assert [row["excluded"] for row in logged(folder)] == ["0"] * 20 + ["1"] * 3


def test_a_version_3_data_folder_and_its_bundle_open_whole(tmp_path):
    folder = shutil.copytree(VERSION_3, tmp_path / "data")
    stored, packed = Studies(folder).get("trial"), folder / "trial-bundle.zip"
    assert (stored.wording.language, stored.study.design.own_criteria[0].title) == ("fr", "Polite")
    assert len(stored_pool(Studies(folder), "trial").sentences) == 6
    assert "old" in answers_csv(folder, "trial")
    report = stored_report(folder, "trial", Options(holm=True))
    assert report.excluded == {"meaning": ["rater-005"]}
    assert report_on_file(packed.read_bytes(), packed).results == report.results
    assert len(work(folder, Roster(folder, "trial").raters()[-1].token, scorer=choosing)) == 17
    assert logged(folder)[:23] == logged(VERSION_3)


def test_a_version_4_data_folder_and_its_bundles_open_whole(tmp_path):
    sample = VERSION_2.with_name("data-v4")
    folder = shutil.copytree(sample, tmp_path / "data")
    for name in ("spans", "lists"):
        report, packed = stored_report(folder, name), folder / f"{name}-bundle.zip"
        assert report_on_file(packed.read_bytes(), packed).results == report.results
    assert stored_report(folder, "spans").results["meaning"].errors.kinds
    # A rater who was part way through goes on in the same order, and so meets each sentence once.
    work(folder, Roster(folder, "lists").raters()[-1].token, scorer=judging)
    rows = logged(folder, "lists")
    assert rows[:-11] == logged(sample, "lists")
    assert len({row["segment"] for row in rows[-14:]}) == 14
