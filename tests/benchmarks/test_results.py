"""The results page, from a tiny model on a few sentences."""

import pytest
import typer
from typer.testing import CliRunner

from benchmarks.results.__main__ import main
from benchmarks.results.page import ResultsPage, files_needed, runs_needed
from benchmarks.results.runs import DEV_SAMPLE, PARTUT, Outputs, Run, _realize, realize_runs
from srdemo import to_task_format
from srdemo.model.folder import ModelFolder
from tests.support.trees import DOGS, tree_of

RIGHT, SHORT = "The dogs barked at a café .", "The dogs barked at a ."
COPIES = 80


@pytest.fixture
def data(tmp_path):
    contents = {"ud": DOGS, "tokens": f"{SHORT}\n"}
    contents |= {t: to_task_format(tree_of(DOGS), t) for t in ("shallow", "deep")}
    for path in files_needed(tmp_path / "data"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents[path.name.split(".")[1]] * COPIES, encoding="utf-8")
    return tmp_path / "data"


def count(run):
    return COPIES // run.sentences.step


def test_each_row_has_its_own_systems_figures(data, tiny_model):
    models = [ModelFolder(tiny_model)]
    free = [f"{RIGHT} and so on and so on"] * 3 + [RIGHT] * (COPIES - 3)
    outputs = {
        each: Outputs(([RIGHT] * COPIES if each.constraints else free)[: count(each)], "signed")
        for each in runs_needed(models)
    }
    page = ResultsPage(data, models, outputs).text()
    rows = [line.strip("|").split("|") for line in page.splitlines() if line.startswith("|")]
    rows = [[cell.strip() for cell in row] for row in rows]

    def row(*start):
        (found,) = [each[len(start) :] for each in rows if tuple(each[: len(start)]) == start]
        return found

    bleu, _, dist, interval, p = row("deep, own conversion", "`model`")
    assert (bleu, dist, p) == ("100.00", "100.00", "")
    assert interval == "100.00 to 100.00"
    _, _, dist, _, p = row("shallow, official", "ADAPT, EWT alone")
    assert (dist, p) == (f"{100 * len(SHORT) / len(RIGHT):.2f}", "0.001")
    assert row("deep", "`model`", "on") == ["100.00", "", "0", "0", "0", "0", "0"]
    assert row("deep", "`model`", "off")[2:] == ["0", "18", "0", "0", "3"]
    assert len(row("deep, official", "Farahnak et al.")) == len(row("Inputs", "System"))
    assert "DATA_FOLDER --model model\n" in page
    assert "80 of 80 sentences (100.0%)" in " ".join(page.split())


def test_the_papers_scheme_is_beside_the_first_model_on_dev(data):
    models = [ModelFolder("tree"), ModelFolder("paper")]
    outputs = {
        each: Outputs([RIGHT if each.model.name == "tree" else SHORT] * count(each), "signed")
        for each in runs_needed(models)
    }
    page = ResultsPage(data, models, outputs).text()
    rows = [line for line in page.splitlines() if "linearization on BART-base |" in line]
    assert len(rows) == 2
    assert not any("100.00" in row for row in rows)
    assert [f"| 0.001 | {COPIES // DEV_SAMPLE.step} | 0 |" in row for row in rows[-2:]] == [
        True,
        True,
    ]


def test_kept_outputs_are_used_only_for_the_same_weights(data, tiny_model, tmp_path):
    wanted = Run(tiny_model, PARTUT, "shallow", constraints=True)
    outputs = realize_runs([wanted], data, tmp_path)[wanted]
    assert [len(sentence.split()) for sentence in outputs.sentences] == [7] * COPIES

    (kept,) = tmp_path.glob("*.json")
    kept.write_text(kept.read_text().replace("weights:", "weights:other"))
    assert _realize(wanted, data, tmp_path) == outputs

    PARTUT.inputs(data, "shallow").unlink()
    assert _realize(wanted, data, tmp_path) == outputs


def invoke(*arguments):
    command = typer.Typer()
    command.command()(main)
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def test_missing_files_are_named_before_any_work(data):
    (data / "partut" / "dev.deep.conllu").unlink()
    result = invoke(data)
    assert result.exit_code == 1
    assert "dev.deep.conllu" in result.stderr


def test_an_unknown_model_is_named_before_any_work(data):
    result = invoke(data, "--model", "trea")
    assert result.exit_code == 1
    assert result.stderr.startswith("There is no model “trea”")
