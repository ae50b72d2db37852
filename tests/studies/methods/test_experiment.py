"""Experiments, from a table of items to the mixed model. Raters are simulated."""

import csv
import io
import random
import shutil
import subprocess
import zipfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.coverage import Simulation
from srdemo.errors import InputError
from srdemo.studies.analysis.results import Options
from srdemo.studies.batches.lists import shuffled_apart
from srdemo.studies.making.items import read_items
from srdemo.studies.reports import tables
from srdemo.studies.reports.bundle import bundle
from srdemo.studies.reports.exports import lists_csv
from srdemo.studies.reports.report import report_on_file, stored_report
from srdemo.studies.store.log import whole_log
from srdemo.studies.store.rating_desk import RatingDesk
from srdemo.studies.study import BatchItem
from tests.support.commands import folder_in_memory
from tests.support.studies import (
    CONDITIONS,
    add_experiment,
    item_table,
    join,
    judging,
    logged,
    work,
)

TABLE = "item,condition,sentence,verb\n1,a,One.,go\n1,b,Uno.,go\n2,a,Two.,be\n2,b,Dos.,be\n"


def test_a_table_reads_the_same_as_a_spreadsheet_or_l_rex_saves_it():
    saved = "My items\n" + TABLE.replace("item,condition,sentence", "Item, Condition,Content")
    saved = saved.replace("2,a", "2,A").replace(",", ";").replace("\n", "\r\n") + ";;;\r\n"
    clean, other = (read_items("f", text.encode("utf-8-sig")) for text in (TABLE, saved))
    assert [(r.item, r.condition, r.sentence, r.factors) for r in other] == [
        (r.item, r.condition, r.sentence, r.factors) for r in clean
    ]
    assert (clean[3].number, clean[3].factors) == (5, {"verb": "be"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2,b,Dos.,be\n", "", "Row 4: item 2 lacks the condition “b”"),
        ("2,b,", "2,a,", "Row 5: item 2 has “a” already, in row 4"),
        ("Uno.", "", "Row 3: the sentence is empty"),
        ("Uno.", "Uno, sí.", "Row 3 has a cell under no heading"),
        ("Uno.", '"Uno.', "Row 3: a quote is not closed"),
        ("verb\n1,a,One.,go", "expected\n1,a,Well, one.", "Row 2: the expected answer “one.”"),
        ("condition", "kind", "It lacks: condition"),
        ("verb\n", "expected\n0,Filler,Hi.,4\n", "Row 2: the expected answer “4”"),
    ],
)
def test_a_fault_in_the_table_is_named_with_its_row(old, new, message):
    with pytest.raises(InputError, match=message):
        read_items("items.csv", TABLE.replace(old, new).encode())


def test_the_lists_are_a_latin_square(quick_folder):
    rows = list(csv.DictReader(lists_csv(add_experiment(quick_folder).study).splitlines()))
    assert list(rows[0]) == ["list", "position", "item", "condition", "sentence"]
    items = [row for row in rows if row["condition"] != "filler"]
    for key, times in (("item", "condition"), 1), (("list", "item"), 1), (("list", "condition"), 2):
        assert set(Counter(tuple(map(row.get, key)) for row in items).values()) == {times}
    assert len(rows) - len(items) == 4 * 6


@pytest.mark.parametrize(("conditions", "items", "fillers"), [(2, 35, 0), (2, 9, 3), (4, 24, 30)])
def test_an_order_begins_with_fillers_and_keeps_a_condition_apart(conditions, items, fillers):
    given = [BatchItem(f"c{n % conditions}", n, "SYSTEM", "") for n in range(items)]
    given += [BatchItem("filler", items + n, "FILLER", "") for n in range(fillers)]
    for seed in range(50):
        order = shuffled_apart(given, random.Random(seed))
        assert sorted(order, key=lambda item: item.segment) == given
        assert all(item.system == "filler" for item in order[: min(2, fillers)])
        assert all(a.system != b.system or a.system == "filler" for a, b in pairwise(order))


@pytest.mark.slow
def test_lists_stay_balanced_among_finishers_when_some_leave(quick_folder):
    stored = add_experiment(quick_folder, table=item_table(4, 0))
    for ticket in range(24):
        token = join(quick_folder, stored, ticket)
        work(quick_folder, token, items=1 if ticket % 4 == 1 else 4, scorer=judging)
    finished = Counter(row["batch"] for row in logged(quick_folder) if row["position"] == "4")
    assert sorted(finished.values()) == [4, 4, 5, 5]


def test_raters_who_come_together_get_the_lists_in_turn_and_only_1_to_7_is_taken(quick_folder):
    stored, desk = add_experiment(quick_folder), RatingDesk(quick_folder)
    tokens = [join(quick_folder, stored, ticket) for ticket in range(8)]
    for token in tokens:
        work(quick_folder, token, items=1, scorer=judging)
    assert set(Counter(row["batch"] for row in logged(quick_folder)).values()) == {2}
    with pytest.raises(InputError, match="from 1 to 7"):
        desk.answer(tokens[0], desk.view(tokens[0]).screen.id, {"score": "0"})


@pytest.mark.parametrize("design", [{"batches_per_rater": 2}, {"criteria": ["meaning"]}])
def test_a_design_that_would_show_an_item_twice_is_refused(quick_folder, design):
    with pytest.raises(InputError, match="n experiment"):
        add_experiment(quick_folder, **design)


@pytest.fixture(scope="module")
def rated():
    with folder_in_memory() as folder:
        stored = add_experiment(folder)
        for ticket in range(12):
            work(folder, join(folder, stored, ticket), scorer=judging, seed=ticket)
        work(folder, join(folder, stored, "contrary"), scorer=lambda *given: 8 - judging(*given))
        yield folder


@pytest.mark.slow
def test_the_means_and_the_interaction_are_found_from_the_log_alone(rated):
    orders = {tuple(r["segment"] for r in logged(rated)[n : n + 14]) for n in range(0, 168, 14)}
    assert len(orders) == 12
    report = stored_report(rated, "trial")
    result = report.results["acceptability"]
    assert [each.passed for each in result.raters] == [True] * 12 + [False]
    assert {s.system: s.raw for s in result.systems} == pytest.approx(CONDITIONS, abs=0.4)
    mean = {each.system: each.raw for each in result.systems}
    interaction, *others = result.experiment.effects
    by_hand = mean["passive+plain"] - mean["active+plain"]
    by_hand -= mean["passive+negative"] - mean["active+negative"]
    assert interaction.estimate == pytest.approx(by_hand)
    assert 0 < interaction.interval[0] < 2 < interaction.interval[1]
    assert Counter(each.kind for each in others) == {"main effect": 2, "difference": 6}
    said = tables.conclusion("acceptability", result)
    assert said.startswith("The effect of active/passive depends on negative/plain")
    assert report_on_file(whole_log(rated, "trial"), Path("log.csv")).results == report.results


@pytest.mark.slow
def test_the_bundles_script_fits_the_model_in_r(rated, tmp_path):
    with zipfile.ZipFile(io.BytesIO(bundle(rated, "trial", Options()))) as files:
        files.extractall(tmp_path)
    assert "8 items in 4 conditions, and 6 fillers" in (tmp_path / "methods.txt").read_text("utf-8")
    assert len((tmp_path / "tidy.csv").read_text("utf-8").splitlines()) == 1 + 12 * 14
    has_r = shutil.which("Rscript")
    if not has_r or subprocess.call(["Rscript", "-e", "library(lme4)"], stderr=subprocess.DEVNULL):
        pytest.skip("Install R and lme4 to run the bundle's script.")
    done = subprocess.run(["Rscript", "model.R"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Number of obs: 96" in done.stdout and "active_passive1:negative_plain1" in done.stdout


@pytest.mark.slow
def test_the_intervals_cover_95_percent():
    for share in Simulation(4, 32, 24, 0.3).coverage(400).values():
        assert share == pytest.approx(0.95, abs=0.03)
