"""`study` and `analyze`. The ratings are simulated."""

import csv
import io
import json
import os
import shutil
import zipfile
from dataclasses import asdict

import pytest
from typer.testing import CliRunner

from srdemo.cli.commands import cli
from srdemo.errors import InputError
from srdemo.studies.analysis.results import Options
from srdemo.studies.reports.report import stored_report
from srdemo.studies.spans import markable_words
from srdemo.studies.store.log import log_path
from srdemo.studies.store.rating_desk import RatingDesk
from srdemo.studies.store.studies import Studies
from tests.support.commands import ROOT, run
from tests.support.studies import (
    add_study,
    careless,
    choosing,
    item_table,
    join,
    judging,
    lines,
    logged,
    mark_errors,
    sentences,
    work,
)
from tests.support.trees import BIRDS, CYCLE, DOGS, flat_sentence


@pytest.fixture
def tmp_path(quick_folder):
    return quick_folder


@pytest.fixture
def srdemo(tmp_path, monkeypatch):
    """In this process, as each new one would spend seconds on its imports."""
    monkeypatch.setenv("SRDEMO_DATA_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)


def test_a_study_of_a_model_an_upload_and_the_human_text(tmp_path, tiny_model):
    treebank, theirs = tmp_path / "trees.conllu", tmp_path / "their+system.txt"
    treebank.write_text(DOGS + CYCLE + BIRDS + flat_sentence(["x"] * 251), encoding="utf-8")
    theirs.write_text("the dog barked .\nx\nbirds sing !\nx\n")
    result = run(
        *("study", "create", "mix", "--treebank", treebank, "--output", theirs, "--human"),
        *("--model", f"{tiny_model}:shallow", "--min-words", 1, "--max-words", 300),
        *("--data-dir", tmp_path),
    )
    assert result.returncode == 0
    assert "1 tree cannot be read" in result.stderr
    assert "Sentence 4 is left out for all" in result.stderr
    study = Studies(tmp_path).get("mix").study
    assert set(study.systems) == {"model-shallow", "their-system", "human"}
    assert [each.outputs["their-system"] for each in study.segments] == [
        "The dog barked.",
        "Birds sing!",
    ]
    assert study.segments[0].reference == "The dogs barked at a café."

    # The draft keeps each word's relation, for when it becomes a study of error spans.
    run("study", "change", "mix", "--method", "error-spans", "--data-dir", tmp_path)

    def mark_dogs(screen):
        words = [screen.output[w.start : w.stop].lower() for w in markable_words(screen.output)]
        found = (n for n, word in enumerate(words) if word.startswith("dog"))
        return [{"words": [n, n], "severity": "minor", "kind": "form"} for n in found]

    mark_errors(tmp_path, join(tmp_path, Studies(tmp_path).get("mix"), 1), mark_dogs)
    errors = stored_report(tmp_path, "mix", Options(keep_failed=True)).results["readability"].errors
    assert {(r.system, r.relation) for r in errors.relations if r.marked} == {
        ("model-shallow", "nsubj")
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Add a treebank, or files of plain text"),
        ("--references a.txt", "Add a system"),
        ("--output a.txt", "Add the human text"),
        (
            "--references a.txt --output short.txt",
            "short.txt has 2 sentences, but a.txt has 3",
        ),
        ("--references a.txt --output a.txt --output a.txt", "Two systems are called “a”"),
        ("--references a.txt --output x+y=a.txt", "no “\\+”"),
        ("--references a.txt --model tree:deep", "A model needs trees"),
        ("--references a.txt --model tree", "as tree:shallow or tree:deep"),
        ("--references a.txt --output a.txt --batch-size 15", "multiple of 10"),
        ("--references a.txt --output a.txt --max-words 6", "No sentence has 5 to 6 words"),
    ],
)
def test_a_study_that_cannot_be_made_says_why(srdemo, tmp_path, options, message):
    (tmp_path / "a.txt").write_bytes(lines(sentences(3)))
    (tmp_path / "short.txt").write_bytes(lines(sentences(2)))
    with pytest.raises(InputError, match=message):
        srdemo("study", "create", "s", *options.split())
    assert Studies(tmp_path).names() == []


@pytest.mark.slow
def test_readability_needs_no_human_text_and_links_say_where_they_work(srdemo, tmp_path):
    (tmp_path / "a.txt").write_bytes(lines(sentences(7)))
    made = srdemo("study", "create", "s", "--output", "a.txt", "--criterion", "readability")
    assert made.stdout.startswith("It takes 3 raters, each with up to 10 items")
    assert "--host 0.0.0.0" in srdemo("study", "links", "s").stderr
    links = srdemo("study", "links", "s", "--add", "=1", "--public-url", "https://example.org/r/")
    rows = list(csv.DictReader(links.stdout.splitlines()))
    assert [row["name"] for row in rows] == ["", "", "", "'=1", "", ""]
    assert all(row["link"].startswith("https://example.org/r/rate?") for row in rows)
    assert rows[-1]["link"].endswith("&SESSION_ID={{%SESSION_ID%}}") and not links.stderr


@pytest.mark.slow
def test_the_log_and_its_appraise_export_give_one_ranking(srdemo, tmp_path):
    stored = add_study(tmp_path, ratings_per_item=4)
    for number in range(3):
        work(tmp_path, join(tmp_path, stored, number), seed=number)
    work(tmp_path, join(tmp_path, stored, 3), scorer=careless)

    def meaning(*arguments):
        return json.loads(srdemo("analyze", *arguments, "--json").stdout)["meaning"]

    log = log_path(tmp_path, "trial")
    result = meaning(log)
    assert [(s["system"], s["cluster"]) for s in result["systems"]][2] == ("poor", 2)
    assert [rater["passed"] for rater in result["raters"]] == [True, True, True, False]
    assert meaning(log, "--keep-failed")["used"] == 4 * 80
    exported = srdemo("study", "export", "trial", "--format", "appraise", "--criterion", "meaning")
    (tmp_path / "appraise.csv").write_text(exported.stdout)
    assert meaning("appraise.csv")["systems"] == result["systems"]

    srdemo("study", "exclude", "trial", "rater-005")
    assert meaning(log)["used"] == meaning("appraise.csv", "--exclude", "rater-005")["used"] == 160
    assert "rater-005  excluded" in srdemo("study", "status", "trial").stdout
    assert "Krippendorff's alpha: 0." in srdemo("analyze", log).stdout
    methods = srdemo("study", "export", "trial", "--format", "methods").stdout
    assert "A batch had 100 items: 70 outputs, 10 repeats, 10 damaged outputs and 10 ref" in methods


def test_a_draft_changes_whole_and_a_rated_study_only_grows(srdemo, tmp_path):
    stored, studies = (
        add_study(tmp_path, segments=3, batch_size=10, ratings_per_item=1),
        Studies(tmp_path),
    )
    token = join(tmp_path, stored, 1)
    (tmp_path / "consent.txt").write_text("I agree.")
    srdemo(
        "study",
        "change",
        "trial",
        "--segments",
        6,
        "--criterion",
        "meaning",
        "--consent",
        "consent.txt",
    )
    changed = studies.get("trial")
    assert (len(changed.study.segments), changed.wording.consent) == (6, "I agree.")
    assert (changed.token, changed.study.systems) == (stored.token, stored.study.systems)

    (tmp_path / "a.txt").write_bytes(lines(sentences(7)))
    srdemo(
        "study",
        "change",
        "trial",
        "--output",
        "a.txt",
        "--criterion",
        "readability",
        "--segments",
        7,
    )
    assert len(work(tmp_path, token)) == 10 and join(tmp_path, stored, 2) is None
    assert {row["system"] for row in logged(tmp_path)} == {"a"}
    with pytest.raises(InputError, match="Nothing was changed: the study has 10 ratings"):
        srdemo("study", "change", "trial", "--seed", 5)
    assert "It takes 2 raters" in srdemo("study", "change", "trial", "--places", 2).stdout
    assert join(tmp_path, stored, 2) and join(tmp_path, stored, 3) is None
    assert "It takes 4 raters" in srdemo("study", "change", "trial", "--ratings-per-item", 4).stdout
    with pytest.raises(InputError, match="can only be raised"):
        srdemo("study", "change", "trial", "--places", 3)


def test_export_replaces_no_file_unless_forced(srdemo, tmp_path):
    add_study(tmp_path, count=3, batch_size=10)
    (notes := tmp_path / "notes.csv").write_text("my notes")
    with pytest.raises(InputError, match="exists already"):
        srdemo("study", "export", "trial", "--output", notes)
    assert notes.read_text() == "my notes"
    for flags in (["--force"], []):  # The same content again loses nothing.
        srdemo("study", "export", "trial", "--output", notes, *flags)
        assert notes.read_text().startswith("study,rater,")
    with pytest.raises(InputError, match="is the database"):
        srdemo("study", "export", "trial", "--output", "srdemo.sqlite3", "--force")
    assert Studies(tmp_path).names() == ["trial"]


def test_deleting_a_draft_that_someone_has_started_asks_first(srdemo, tmp_path):
    join(tmp_path, add_study(tmp_path, count=3, batch_size=10), 1)
    assert "1 rater started it" in srdemo("study", "delete", "trial").output
    assert Studies(tmp_path).names() == ["trial"]


def test_rename_copy_archive_and_delete(srdemo, tmp_path):
    stored, studies = add_study(tmp_path, count=3, batch_size=10), Studies(tmp_path)
    token = join(tmp_path, stored, 1)
    work(tmp_path, token, items=3)
    srdemo("study", "rename", "trial", "Main study")
    work(tmp_path, token, items=1)
    assert [row["study"] for row in logged(tmp_path, "Main study")] == ["Main study"] * 4
    assert [path.name for path in (tmp_path / "studies").rglob("*")] == [
        "Main study",
        "ratings.csv",
    ]
    assert studies.get("Main study").token == stored.token

    srdemo("study", "copy", "Main study", "next")
    copy = studies.get("next")
    assert (copy.study.batches, studies.count_ratings("next")) == (stored.study.batches, 0)
    assert copy.token != stored.token
    with pytest.raises(InputError, match="already"):
        srdemo("study", "rename", "next", "main STUDY")

    srdemo("study", "archive", "Main study")
    assert "Main" not in srdemo("study", "status").stdout and join(tmp_path, stored, 2) is None
    assert "Main study: Archived. 4 of" in srdemo("study", "status", "--archived").stdout
    srdemo("study", "archive", "Main study", "--undo")
    assert "Main study: Closed." in srdemo("study", "status").stdout

    assert "?" not in srdemo("study", "delete", "next").output
    refused = CliRunner().invoke(cli, ["study", "delete", "Main study"], input="n\n")
    assert "and its 4 ratings for good?" in refused.output and studies.names() == ["Main study"]
    with pytest.raises(InputError, match="has 4 ratings by now"):
        studies.delete("Main study", 3)
    srdemo("study", "delete", "Main study", "--yes")
    assert not list((tmp_path / "studies").iterdir())
    assert b"Main study" not in (tmp_path / "srdemo.sqlite3").read_bytes()


@pytest.mark.slow
def test_the_demo_ranks_and_its_bundle_and_its_log_give_the_same_numbers(srdemo, tmp_path):
    srdemo("study", "create", "demo", "--demo", "--completion", "C0DE")
    srdemo("study", "exclude", "demo", "simulated-021", "--criterion", "meaning")
    table = srdemo("study", "export", "demo", "--format", "table").stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert all(row["cluster"] for row in rows) and rows[-1]["system"] == "lemmas-shallow"

    srdemo("study", "export", "demo", "--output", "copy.csv")
    analyzed = srdemo("analyze", "copy.csv", "--json")
    systems = [
        each for result in json.loads(analyzed.stdout).values() for each in result["systems"]
    ]
    assert [(s["system"], str(s["cluster"]), round(s["z"], 6)) for s in systems] == [
        (row["system"], row["cluster"], float(row["z"])) for row in rows
    ]
    assert "Meaning: Excluded by choice: simulated-021" in analyzed.stderr
    assert "Readability: Simulated ratings: those of 5 of 5 raters" in analyzed.stderr

    srdemo(
        "study", "export", "demo", "--format", "bundle", "--holm", "--paired", "--output", "b.zip"
    )
    options = Options(paired=True, holm=True)
    on_the_page = {
        k: asdict(v) for k, v in stored_report(tmp_path, "demo", options).results.items()
    }
    assert srdemo("analyze", "b.zip", "--json").stdout == json.dumps(on_the_page) + "\n"
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        files = {name: bundle.read(name).decode() for name in bundle.namelist()}
    assert json.loads(files["design.json"])["segments"] == 40
    assert "The text reads well" in files["wording.json"]
    assert (
        len(files["items.csv"].splitlines()) - 1 == (len(files["ratings.csv"].splitlines()) - 1) / 5
    )
    assert "(Holm, 1979)" in files["methods.txt"] and "Holm, S. (1979)" in files["methods.txt"]
    assert "@article{graham2017" in files["references.bib"]
    assert "3.2.1 Number of evaluators whose ratings count: 5\n" in files["datasheet.txt"]
    assert "4.3.12.2 Intra-annotator agreement, score: 0." in files["datasheet.txt"]
    assert "3.2.3 Recruitment: [TO FILL IN]" in files["datasheet.txt"]
    assert all(
        "simulated" in files[name].lower()
        for name in ("ranking.tex", "methods.txt", "datasheet.txt")
    )
    assert not any(secret in str(files) for secret in ("C0DE", Studies(tmp_path).get("demo").token))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "b.zip").read_bytes()[:-200])
    with pytest.raises(InputError, match="damaged or cut short"):
        srdemo("analyze", "cut.zip")

    from_pilot = srdemo("study", "power", "demo", "--pilot", "demo", "--difference", 2).stdout
    assert "in “demo”, with simulated ratings" in from_pilot
    assert "The study has only 40 sentences to sample from." in from_pilot


def test_an_acceptability_study_of_minimal_pairs_with_a_criterion_of_ones_own(srdemo, tmp_path):
    (tmp_path / "good.txt").write_text("".join(f"the {n} keys are here\n" for n in range(7)))
    (tmp_path / "bad.txt").write_text("".join(f"the {n} keys is here\n" for n in range(7)))
    (tmp_path / "own.toml").write_text(
        'title = "Sounds <b>Right"\nstatement = "I could say this."\nlow = "Never"\n'
        'tests_raters = false\n[[practice]]\noutput = "Dogs bark."\nhint = "Fine."\n'
    )
    files = "--output", "good.txt", "--output", "bad.txt"
    srdemo(
        "study", "create", "s", *files, "--preset", "acceptability", "--own-criterion", "own.toml"
    )
    stored, desk = Studies(tmp_path).get("s"), RatingDesk(tmp_path)
    token = join(tmp_path, stored, 1)
    practice = desk.answer(token, desk.view(token).screen.id)[0].screen
    assert (practice.output, practice.hint, practice.total) == ("Dogs bark.", "Fine.", 1)
    seen = work(tmp_path, token, scorer=lambda screen, _: 90 if " are " in screen.output else 10)
    assert sorted(screen.output.split()[1] for screen in seen) == list("0123456")
    assert {row["item_type"] for row in logged(tmp_path, "s")} == {"SYSTEM"}
    table = srdemo("study", "export", "s", "--format", "table").stdout
    assert "sounds <b>right,good,,90.0" in table
    methods = srdemo("study", "export", "s", "--format", "methods").stdout
    assert "“I could say this.” on a continuous scale from 0 (“Never”)" in methods

    (tmp_path / "own.toml").write_text('title = "Meaning"\nstatement = "Mine."')
    with pytest.raises(InputError, match="There is a criterion “meaning” already"):
        srdemo("study", "create", "t", *files, "--own-criterion", "own.toml")


@pytest.mark.slow
def test_a_studys_language_is_its_models_unless_one_is_given(srdemo, tmp_path):
    model = shutil.copytree(ROOT / "tests" / "fixtures" / "model-v1" / "full", tmp_path / "model")
    # These words are of no language, so that they suit every model.
    (tmp_path / "trees").write_text(flat_sentence(list("12345")), encoding="utf-8")
    card = json.loads((model / "card.json").read_text(encoding="utf-8"))

    def notices(language, *options):
        (model / "card.json").write_text(json.dumps(card | {"language": language}))
        given = "--treebank", "trees", "--model", f"{model}:shallow", "--dry-run", *options
        return srdemo("study", "create", "s", *given).stderr

    assert "The Portuguese of the rater's page is model-translated" in notices("pt-BR")
    assert "The French of the rater's page" in notices("pt", "--language", "fr")
    assert "does not come in “de”, so it is in English" in notices("de")
    own = srdemo("study", "phrases").stdout.replace('"English"', '"German"')
    (tmp_path / "de.toml").write_text(own.replace('thanks = "Thank you."', ""), encoding="utf-8")
    assert "German file, and so in English: thanks." in notices("de", "--language", "de.toml")


def test_a_bundle_before_any_rating_claims_no_results(srdemo, tmp_path):
    add_study(tmp_path, count=3, method="pairwise")
    bundle = srdemo("study", "export", "trial", "--format", "bundle").stdout_bytes
    sheet = zipfile.ZipFile(io.BytesIO(bundle)).read("datasheet.txt").decode()
    assert "4.3.3 Size of the scale: 3\n" in sheet and "4.3.9 Aggregation: [TO FILL IN]" in sheet


@pytest.mark.parametrize("version", [1, 2, 3])
def test_analyzing_a_log_changes_nothing_in_its_data_folder(srdemo, tmp_path, version):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / f"data-v{version}", tmp_path / "copy")

    def state():
        return {p: (p.stat().st_mtime_ns, p.stat().st_mode) for p in tmp_path.rglob("*")}

    before, logs = state(), list(folder.glob("studies/*/ratings.csv"))
    assert logs and all(json.loads(srdemo("analyze", log, "--json").stdout) for log in logs)
    assert state() == before


@pytest.mark.skipif(os.name != "posix", reason="It needs POSIX permissions.")
@pytest.mark.parametrize(("mode", "afterwards"), [(0o755, 0o700), (0o555, 0o555)])
def test_a_command_that_only_reads_closes_an_open_data_folder(srdemo, tmp_path, mode, afterwards):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "data-v2", tmp_path / "copy")
    paths = [folder, folder / "studies", database := folder / "srdemo.sqlite3"]
    for path in paths:
        path.chmod(mode)
    content = database.read_bytes()
    assert "23 of 40" in srdemo("study", "status", "--data-dir", folder).stdout
    assert [path.stat().st_mode & 0o777 for path in paths] == [afterwards] * 3
    assert database.read_bytes() == content
    for path in paths:
        path.chmod(0o700)


def test_choices_without_their_other_system_do_not_pass_for_marks_on_a_scale(srdemo, tmp_path):
    stored = add_study(tmp_path, count=12, method="pairwise", batch_size=30)
    work(tmp_path, join(tmp_path, stored, 1), scorer=choosing)
    rows = logged(tmp_path)

    def analyzed(columns):
        with (tmp_path / "cut.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return srdemo("analyze", "cut.csv").stderr

    needed = ["rater", "criterion", "system", "segment", "item_type", "score"]
    assert "other_system" not in analyzed([*needed, "other_system"])
    assert "needs the log's column other_system" in analyzed(needed)
    with pytest.raises(InputError, match="other_system is missing"):
        analyzed([*needed, "side"])


def test_an_experiment_from_its_table_to_its_plot(srdemo, tmp_path):
    (tmp_path / "items.csv").write_bytes(item_table())
    with pytest.raises(InputError, match="Give it as --items"):
        srdemo("study", "create", "e", "--preset", "acceptability", "--output", "items.csv")
    assert "40 raters" in srdemo("study", "create", "e", "--items", "items.csv").stdout
    srdemo("study", "change", "e", "--ratings-per-item", "2", "--seed", "5")
    lists = srdemo("study", "export", "e", "--format", "lists").stdout.splitlines()
    assert (lists[0], len(lists)) == ("list,position,item,condition,sentence", 1 + 4 * 14)
    for ticket in range(8):
        work(
            tmp_path,
            join(tmp_path, Studies(tmp_path).get("e"), ticket),
            scorer=judging,
            seed=ticket,
        )
    srdemo("study", "export", "e", "--format", "plot", "--output", "plot.pdf")
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")
    assert "passive+negative & $2." in srdemo("study", "export", "e", "--format", "latex").stdout
