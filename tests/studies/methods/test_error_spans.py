"""Error spans, from a rater's marks to the bundle. Raters are simulated, except WMT23's."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from srdemo.errors import InputError
from srdemo.studies.analysis.results import Options
from srdemo.studies.reports.bundle import bundle
from srdemo.studies.reports.report import report_on_file, stored_report
from srdemo.studies.spans import damage_in, markable_words, relations_by_word
from srdemo.studies.store.log import whole_log
from srdemo.studies.store.rating_desk import RatingDesk
from tests.support.studies import add_study, join, logged, mark_errors, marks_of, work

SPANS = {"method": "error-spans", "criteria": ["meaning"]}
NOWHERE = Path("ratings.csv")


def words_in(text):
    return [text[word.start : word.stop] for word in markable_words(text)]


def test_words_and_marks_can_be_marked_in_any_script():
    assert words_in("“L’école isn't 1,250 km—up-to-date.”") == (
        ["“", "L’école", "isn't", "1,250", "km", "—", "up-to-date", ".", "”"]
    )
    assert words_in("हिन्दी 猫が 👍🏽") == ["हिन्दी", "猫", "が", "👍🏽"]


def test_damage_and_relations_are_found_word_by_word():
    assert damage_in("The dog ate barked at dog me.", "the dog barked at me .") == [2, 5]
    pieces = (("l'", "det"), ("école", "nsubj"), ("ferme", "root"), (" !", "punct"))
    assert relations_by_word("L'école ferme!", pieces) == ["nsubj", "root", "punct"]


@pytest.mark.parametrize(
    "marks",
    [
        "nonsense",
        '[{"words": [0, 99], "severity": "minor", "kind": "form"}]',
        '[{"words": [2, 1], "severity": "minor", "kind": "form"}]',
        '[{"words": [0, 0], "severity": "awful", "kind": "form"}]',
        '[{"words": [0, 0], "severity": "minor", "kind": "style"}]',
        json.dumps([{"words": [0, 1], "severity": "minor", "kind": "form"}] * 2),
    ],
)
def test_marks_that_the_page_cannot_send_are_refused(quick_folder, marks):
    token = join(quick_folder, add_study(quick_folder, count=4, **SPANS), 1)
    work(quick_folder, token, items=0)
    desk = RatingDesk(quick_folder)
    with pytest.raises(InputError, match="marks could not be read"):
        desk.answer(token, desk.view(token).screen.id, {"score": "5", "marks": marks})
    assert desk.view(token).screen.number == 1


def everything(screen):
    return [{"words": [0, len(words_in(screen.output)) - 1], "severity": "major", "kind": "order"}]


@pytest.mark.slow
def test_a_study_from_its_marks_to_its_exports(quick_folder):
    folder = quick_folder
    stored = add_study(folder, count=30, ratings_per_item=4, **SPANS)
    for ticket, marker in enumerate((marks_of, marks_of, lambda _: [], everything)):
        mark_errors(folder, join(folder, stored, ticket), marker, seed=ticket)
    row = next(r for r in logged(folder) if r["item_type"] == "SYSTEM" and "good" in r["system"])
    (span,) = json.loads(row["spans"])
    assert row["output"][span["start_i"] : span["end_i"] + 1] == "by"

    report = stored_report(folder, "trial")
    result = report.results["meaning"]
    # All four score well, but the last two do not show where the damage is.
    assert [(r.p < 0.05, r.passed) for r in result.raters] == [(True, True)] * 2 + [
        (True, False)
    ] * 2
    errors = {s.system: (s.major / s.n, s.minor / s.n) for s in result.systems}
    assert (errors["good"], errors["poor"]) == ((0, 1), (1, 0))
    assert {k.kind for k in result.errors.kinds if k.system == "poor"} == {"missing"}
    assert (result.errors.agreement.overlap, result.errors.agreement.on_any_error) == (1, 1)
    assert [each.system for each in result.errors.worst].count("poor") == 3

    assert report_on_file(whole_log(folder, "trial"), NOWHERE).results == report.results
    exported = report.appraise("meaning").encode()
    again = report_on_file(exported, NOWHERE, exclude=[r.rater for r in result.raters[2:]])
    assert again.results["meaning"].systems == result.systems
    with zipfile.ZipFile(io.BytesIO(bundle(folder, "trial", Options()))) as files:
        for name, part in {
            "meaning-plot.svg": "poor</text>",
            "meaning-errors.csv": "System,Major,Minor,In 100 ratings,Wrong word,Missing",
            "ranking.csv": "segments,major,minor",
            "methods.txt": "had an F1 of 1.00",
            "references.bib": "kocmi2024",
            "datasheet.txt": "Words to mark as minor or major errors",
        }.items():
            assert part in files.read(name).decode()


def test_appraises_practice_and_superseded_rows_do_not_count():
    span = '"[{""start_i"":0,""end_i"":0,""severity"":""major""}]"'
    rows = [
        f"r,x-tutorial1,1,TGT,eng,deu,0,t,False,{span},1,2",
        "r,one,7,TGT,eng,deu,80,d#one,False,[],9,10",
        f"r,one,7,TGT,eng,deu,20,d#one,False,{span},3,4",
        f"r,one,8,TGT,eng,deu,60,d#one,False,{span},5,6",
    ]
    (system,) = report_on_file("\n".join(rows).encode(), NOWHERE).results["meaning"].systems
    assert (system.system, system.raw, system.major, system.minor) == ("one", 70, 1, 0)
    with pytest.raises(InputError, match="Row 2: the spans"):
        report_on_file("\n".join(rows).replace("[]", "[{]").encode(), NOWHERE)


def test_wmt23s_error_spans(reference_data):
    (path,) = (reference_data / "wmt23-esa").glob("*.csv")
    result = report_on_file(path.read_bytes(), path, options=Options(True)).results["meaning"]
    assert (len(result.systems), len(result.raters)) == (13, 33)
    assert sum(each.pairs for each in result.raters) == 397
    # Each system was rated once on the same 207 segments, so no two raters can be compared.
    assert min(each.segments for each in result.systems) == 207 and not result.errors.agreement
    rows = [row for row in csv.reader(path.read_text().splitlines()) if row[3] == "TGT"]
    cells = "".join(row[9] for row in rows if row[1] == "wmt23.ONLINE-G")
    (system,) = (each for each in result.systems if each.system == "wmt23.ONLINE-G")
    assert (system.major, system.minor) == (cells.count("major"), cells.count("minor"))
