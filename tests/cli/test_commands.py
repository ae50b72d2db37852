import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from srdemo import linearize, parse
from srdemo.cli.commands import cli
from srdemo.examples.catalogue import EXAMPLES_FILE
from tests.support.commands import SRDEMO, run
from tests.support.trees import BIRDS, CYCLE, DOGS, flat_sentence, tree_of

pytestmark = pytest.mark.slow

WITH_BROKEN = DOGS + CYCLE + BIRDS


def test_help_does_not_import_torch():
    result = run("--help", command=(sys.executable, "-X", "importtime", "-m", "srdemo"))
    assert "linearize" in result.stdout
    assert "srdemo.cli.train" in result.stderr
    assert "torch" not in result.stderr


def test_convert_keeps_a_broken_sentences_place():
    result = run("convert", "-", "--track", "deep", "--seed", 4, stdin=WITH_BROKEN)
    assert result.returncode == 1
    assert "Sentence 2. Line 13:" in result.stderr
    treebank = parse(result.stdout)
    assert (treebank.format, [s.sent_id for s in treebank.sentences]) == (
        "deep",
        ["dogs", "cycle", "birds"],
    )


def test_linearize_writes_utf_8_in_any_locale():
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run(
        "linearize", "-", "--track", "deep", "--scheme", "paper", stdin=DOGS, **ascii_locale
    )
    assert result.stdout == linearize(tree_of(DOGS), "deep", scheme="paper") + "\n"
    assert (result.returncode, result.stderr) == (0, "")


def test_realize_and_score_with_the_real_model(tmp_path):
    result = run("realize", "-", "--track", "shallow", "--format", "sr", stdin=WITH_BROKEN)
    assert result.returncode == 1
    assert "Signature: model:everyday|" in result.stderr
    assert result.stdout == (
        "# sent_id = dogs\n# text = The dogs barked at a café .\n\n"
        "# sent_id = cycle\n# text =\n\n"
        "# sent_id = birds\n# text = Birds sing !\n\n"
    )
    reference = tmp_path / "reference.conllu"
    reference.write_text(DOGS + BIRDS + BIRDS, encoding="utf-8")
    refused = run("score", "-", reference, stdin=result.stdout)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Only in Standard input: “cycle”" in refused.stderr
    scored = run("score", "-", reference, "--json", "--by-position", stdin=result.stdout)
    assert "1 of 3 outputs are missing" in scored.stderr
    assert json.loads(scored.stdout)["dist"] == pytest.approx(100 * (1 - 12 / (27 + 12 + 12)))
    assert {"bleu", "nist", "signature"} < json.loads(scored.stdout).keys()


def test_train_makes_a_model_that_realize_takes(tiny_base, tmp_path):
    model = tmp_path / "mine"
    scoring = ("--dev", EXAMPLES_FILE, "--dev-sentences", 3)
    trained = run("train", EXAMPLES_FILE, "--base", tiny_base, "--output", model, *scoring)
    assert trained.returncode == 0
    assert "Training: " in trained.stderr
    assert "examples.conllu, deep, 3 sentences: BLEU" in trained.stdout

    trees = WITH_BROKEN + flat_sentence(["x"] * 251)
    options = ("--model", model, "--format", "jsonl", "--beams", 2, "--no-constraints")
    result = run("realize", "-", "--track", "deep", "--device", "cpu", *options, stdin=trees)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    good, bad = ["sent_id", "tokens", "text", "signature"], ["sent_id", "error"]
    assert [list(line) for line in lines] == [good, bad, good, bad]
    assert lines[0]["signature"].startswith("model:mine|")
    assert "beams:2|constraints:off" in lines[0]["signature"]


def test_score_tests_one_system_against_another(tmp_path):
    sentences = [f"the {n} dogs barked ." for n in range(30)]
    (tmp_path / "reference").write_text("\n".join(sentences))
    (tmp_path / "worse").write_text("\n".join(s.replace("dogs", "dog") for s in sentences))
    files = (tmp_path / "worse", tmp_path / "reference", "--against", tmp_path / "reference")
    result = json.loads(run("score", *files, "--json").stdout)
    assert (result["errors"]["wrongly_inflected"], result["bertscore"]) == (30, None)
    assert result["against"]["intervals"]["bleu"] == [100, 100]
    assert "against 100.00 (p = 0.001)" in run("score", *files).stdout


@pytest.mark.parametrize(
    ("output", "reference", "fate", "counts"),
    [
        (DOGS + BIRDS + BIRDS, WITH_BROKEN, "left out of every score", (2, 0, 100)),
        (WITH_BROKEN, DOGS + BIRDS + BIRDS, "scored as empty", (3, 1, 100 * 39 / 51)),
    ],
    ids=["in the reference", "in the output"],
)
def test_score_goes_on_past_a_broken_tree(tmp_path, output, reference, fate, counts):
    (tmp_path / "reference").write_text(reference, encoding="utf-8")
    result = run("score", "-", tmp_path / "reference", "--json", "--by-position", stdin=output)
    assert result.returncode == 1
    assert "Line 13: there is no root" in result.stderr
    assert fate in result.stderr
    scores = json.loads(result.stdout)
    assert (scores["sentences"], scores["missing"], scores["dist"]) == pytest.approx(counts)


def test_score_tokenizes_text_and_says_so(tmp_path):
    (tmp_path / "output").write_text("Birds sing!\n")
    result = CliRunner().invoke(cli, ["score", str(tmp_path / "output"), "-"], input=BIRDS)
    assert "is written as text, so it is tokenized as English" in result.stderr
    assert "DIST 100.00" in result.stdout and "|tok:en-outputs|" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert missing.conllu --track deep", "Cannot read missing.conllu"),
        ("convert LICENSE --track deep --input-format ud", "CoNLL-U tree is needed"),
        ("realize - --track shallow --input-format deep", "This is a deep tree"),
        ("realize - --track deep --model nothing", "There is no model “nothing”"),
        ("score - LICENSE", "but LICENSE has"),
        ("train - --output unused --recipe paper", "one model a track"),
        ("train - --output unused --track deep --shallow-share 0.5", "--track deep has none"),
        ("train - --output unused --epochs 0", "--epochs: Input should be greater than 0"),
    ],
)
def test_bad_input_gets_its_cause(arguments, cause):
    result = run(*arguments.split(), stdin=DOGS)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")
def test_a_full_disk_and_an_early_ctrl_c_show_no_traceback():
    with Path("/dev/full").open("wb") as full:
        command = [*SRDEMO, "convert", EXAMPLES_FILE, "--track", "shallow"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert result.stderr == "Error: No space left on device. The output may be incomplete.\n"

    for arguments, library in ((["--version"], "typer"), (["app"], "streamlit")):
        timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        with subprocess.Popen(
            [*SRDEMO, *arguments],
            stderr=subprocess.PIPE,
            text=True,
            env=timed,
            # A shell's background job ignores Ctrl+C, and passes that on to its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            next(line for line in process.stderr if f" {library}." in line)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.stderr.read()
        assert process.returncode in (130, -signal.SIGINT)


def test_draw_reads_a_large_file_only_as_far_as_its_sentence(tmp_path):
    """The bytes at its end would have the whole file refused."""
    (tmp_path / "large").write_bytes(((DOGS + DOGS + BIRDS) * 2000).encode() + b"\xff")
    drawn = CliRunner().invoke(
        cli, ["draw", str(tmp_path / "large"), "--sentence=3", "--format=dot"]
    )
    assert "Birds" in drawn.stdout and "barked" not in drawn.stdout


def test_score_matches_outputs_by_their_ids(tmp_path):
    (tmp_path / "output").write_text(BIRDS + DOGS, encoding="utf-8")
    given = ["score", str(tmp_path / "output"), "-", "--json"]
    assert json.loads(CliRunner().invoke(cli, given, input=DOGS + BIRDS).stdout)["dist"] == 100
