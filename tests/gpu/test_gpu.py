"""Realizing, parsing and training on a GPU give what they give on the CPU."""

import re

import pytest
import torch

from benchmarks.speed.engines import Ours, Setup, Stock
from benchmarks.speed.random_model import has_base, make_random_model
from srdemo import ModelError, Parser, Realizer
from srdemo.cli.train import train
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.model.folder import ModelFolder
from srdemo.parsing.folder import ParserFolder
from tests.support.trees import example_trees

TREES = list(example_trees().values())
# float16 keeps about three digits, and a sentence's score adds up the errors of its subwords.
FLOAT16 = {"rel": 0.01, "abs": 0.1}

on_a_real_gpu = pytest.mark.skipif(not torch.accelerator.is_available(), reason="There is no GPU.")


def expect_the_cpus_scores(model, device, track, **options):
    """Float16 may tip a near tie, so the scores of given sentences are compared."""
    on_cpu, on_gpu = (
        Realizer(model, device="cpu", precision="float32"),
        Realizer(model, device=device),
    )
    assert "precision:float16" in on_gpu.signature(track)
    for tree, said in zip(TREES, on_gpu.realize_all(TREES, track, **options), strict=True):
        assert said.tokens
        wanted = on_cpu.score(tree, track, [tree.text])
        assert on_gpu.score(tree, track, [tree.text]) == pytest.approx(wanted, **FLOAT16)


@pytest.mark.parametrize(
    ("track", "constraints"), [("shallow", True), ("deep", True), ("deep", False)]
)
def test_a_tiny_realizer(gpu, tiny_model, track, constraints):
    with gpu() as device:
        expect_the_cpus_scores(tiny_model, device, track, beams=2, constraints=constraints)


def test_the_search_in_float32_finds_the_cpus_sentences(gpu, tiny_model):
    def found(device):
        realizer = Realizer(tiny_model, device=device, precision="float32")
        return [each.n_best[0].score for each in realizer.realize_all(TREES, "shallow")]

    with gpu() as device:
        assert found(device) == pytest.approx(found("cpu"), abs=0.01)


@pytest.mark.parametrize("is_parser", [False, True], ids=["realizer", "parser"])
def test_training_learns_and_its_result_runs(gpu, tiny_base, tmp_path, capsys, is_parser):
    folder, options = tmp_path / "mine", {"base": str(tiny_base), "learning_rate": 0.01}
    options |= {"epochs": 8, "dropout": 0} if is_parser else {"epochs": 2, "batch_tokens": 100}
    with gpu() as device:
        train(
            folder, [EXAMPLES_FILE], parser=is_parser, device=device, checkpoint_every=2, **options
        )
        losses = re.findall(r"training loss ([\d.]+)", capsys.readouterr().err)
        assert float(losses[-1]) < float(losses[0])
        if is_parser:
            on_gpu, on_cpu = (
                Parser(folder, device=each, precision="float32").parse(TREES[0].text).trees
                for each in (device, "cpu")
            )
            assert [tree.nodes for tree in on_gpu] == [tree.nodes for tree in on_cpu]
            assert Parser(folder, device=device).parse(TREES[0].text).trees
        else:
            assert Realizer(folder, device=device).realize(TREES[0], "shallow").tokens


def test_the_race_gives_stock_generate_our_precision(gpu, tiny_model, tmp_path):
    with gpu() as device:
        setup = Setup(tiny_model, device, 1, tmp_path, is_random=False)
        for engine in (Stock(setup), Ours(setup)):
            assert engine.precision == "float16" and len(engine.realize(TREES[:2], "shallow")) == 2


@on_a_real_gpu
@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_the_default_model_at_full_size(gpu, tmp_path, track):
    folder = ModelFolder()
    model = folder.path if has_base(folder) else make_random_model(folder, TREES, tmp_path / "m")
    with gpu() as device:
        expect_the_cpus_scores(model, device, track)


@on_a_real_gpu
def test_the_english_parser(gpu):
    if not has_base(ParserFolder("parser")):
        pytest.skip("BART is not on this computer, so only the tiny parser is tested.")
    with gpu() as device:
        (tree,) = Parser(device=device).parse("The old dog chased two cats.").trees
    assert [node.head for node in tree.nodes] == [3, 3, 4, 0, 6, 4, 4]


def test_too_little_memory_to_load_or_train_is_said(
    simulated_card, tiny_base, tiny_model, tmp_path
):
    with simulated_card(room=20_000) as device:
        with pytest.raises(ModelError, match=r"CUDA \(simulated\) ran out of memory while loading"):
            Realizer(tiny_model, device=device)
        with pytest.raises(ModelError, match="ran out of memory while training"):
            train(tmp_path / "mine", [EXAMPLES_FILE], base=str(tiny_base), device=device)


def test_the_simulated_card_refuses_a_tensor_on_the_wrong_device(simulated_card):
    with simulated_card() as device:
        on_card = torch.ones(2, device=device)
        assert (on_card * torch.ones(2).to(device)).device.type == "cuda" and on_card.cpu().is_cpu
        with pytest.raises(RuntimeError, match="same device"):
            on_card * torch.ones(2)
