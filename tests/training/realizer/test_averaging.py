import pytest
import torch
from safetensors.torch import load_file

from srdemo import InputError, Realizer
from srdemo.model.folder import ModelFolder
from srdemo.training.realizer.averaging import average
from tests.support.tiny_bart import training_run
from tests.support.trees import DOGS, tree_of


def test_the_mean_lies_midway_realizes_and_says_what_it_is(tiny_base, tiny_model, tmp_path):
    start, later, mean = ModelFolder(tiny_model), tmp_path / "later", tmp_path / "mean"
    training_run(tiny_base, later, lora_rank=4, start_from=start, learning_rate=0.1).complete()
    average(tiny_model, later, mean)
    for file in ("adapter_model.safetensors", "labels.safetensors"):
        first, second, found = (load_file(each / file) for each in (tiny_model, later, mean))
        for name, tensor in found.items():
            assert torch.allclose(tensor, (first[name] + second[name]) / 2, atol=1e-3)
            assert not torch.equal(tensor, first[name])
    assert ModelFolder(mean).card.recipe["averaged_with"] == start.digest
    assert len(Realizer(mean).realize(tree_of(DOGS), "shallow").tokens) == 7
    with pytest.raises(InputError, match="not trained with --start-from"):
        average(later, tiny_model, tmp_path / "backward")
