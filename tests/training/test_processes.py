import re
import sys

import pytest

from srdemo.model.folder import ModelFolder
from tests.support.commands import SRDEMO, free_port, run
from tests.support.trees import flat_sentence


@pytest.mark.skipif(sys.platform != "linux", reason="Only tried on Linux.")
def test_two_processes_learn_as_one_does(tiny_base, tmp_path):
    trees = tmp_path / "trees.conllu"
    sentences = ("old dog", "big old cat", "red door")
    trees.write_text("\n".join(flat_sentence(each.split()) for each in sentences))

    def losses(name, command):
        # Six pairs leave a last batch of one, of which the second process gets nothing.
        options = ("--batch-sentences", 5, "--epochs", 4, "--learning-rate", 0.01)
        # This scheme has no labels, so it is likeliest to idle a weight.
        options += ("--scheme", "paper")
        places = ("--base", tiny_base, "--output", tmp_path / name, "--checkpoint-every", 1)
        result = run("train", trees, *options, *places, "--device", "cpu", command=command)
        assert result.returncode == 0, result.stderr
        return [float(loss) for loss in re.findall(r"training loss ([\d.]+)", result.stderr)]

    # --multi_gpu is what starts several processes; --device then keeps them on the CPU.
    launch = f"launch --multi_gpu --num_processes 2 --main_process_port {free_port()} -m srdemo"
    accelerate = (sys.executable, "-m", "accelerate.commands.accelerate_cli", *launch.split())
    alone, shared = losses("alone", SRDEMO), losses("shared", accelerate)
    assert len(alone) == 8
    assert alone[-2] < alone[0] - 0.1
    assert shared == pytest.approx(alone, abs=0.02)
    assert ModelFolder(tmp_path / "shared").card.hardware.endswith(", 2 processes")
