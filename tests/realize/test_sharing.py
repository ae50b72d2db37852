import sys

import pytest

from srdemo.examples.catalogue import EXAMPLES_FILE
from tests.support.commands import free_port, run


@pytest.mark.skipif(sys.platform != "linux", reason="Only tried on Linux.")
def test_two_processes_write_the_same_bytes_as_one(tiny_model):
    arguments = ("realize", "-", "--model", tiny_model, "--track", "deep", "--beams", 2)
    arguments += ("--format", "jsonl", "--device", "cpu")
    launch = f"launch --multi_gpu --num_processes 2 --main_process_port {free_port()} -m srdemo"
    accelerate = (sys.executable, "-m", "accelerate.commands.accelerate_cli", *launch.split())
    trees = EXAMPLES_FILE.read_text(encoding="utf-8")
    alone, shared = run(*arguments, stdin=trees), run(*arguments, stdin=trees, command=accelerate)
    assert shared.returncode == 0 and "CPU, in 2 processes" in shared.stderr
    assert shared.stdout == alone.stdout and len(alone.stdout.splitlines()) == 12
