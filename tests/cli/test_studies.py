"""`study` and `analyze`. The ratings are simulated."""

import csv
import json

import pytest
from typer.testing import CliRunner

from srdemo.cli.main import cli
from srdemo.errors import InputError
from srdemo.store.log import log_path
from srdemo.store.studies import Studies
from tests.support.commands import run
from tests.support.studies import add_study, careless, join, lines, sentences, work
from tests.support.trees import BIRDS, CYCLE, DOGS, flat_sentence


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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Add a treebank, or files of plain text"),
        ("--references a.txt", "Add a system"),
        ("--output a.txt", "Add the human text"),
        (
            "--references a.txt --output short.txt",
            "short has 2 sentences, but the human text has 3",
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
