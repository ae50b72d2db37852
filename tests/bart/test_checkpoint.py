import torch

from srdemo.bart import checkpoint
from srdemo.model.folder import ModelFolder
from srdemo.realize.pipeline import Pipeline
from tests.support.tiny_bart import pipeline_of, training_run
from tests.support.trees import DOGS, tree_of


def test_models_that_share_a_base_read_it_once_and_stay_themselves(
    tiny_base, tiny_model, tmp_path, monkeypatch
):
    other = tmp_path / "other"
    training_run(tiny_base, other, lora_rank=4, learning_rate=1e-1, seed=1).complete()

    def said(pipeline):
        return next(pipeline.realize_all([tree_of(DOGS)], "shallow", 5, True))

    alone = [said(pipeline_of(model, "float32")) for model in (tiny_model, other)]
    loads, load = [], checkpoint.load_bart
    monkeypatch.setattr(checkpoint, "load_bart", lambda path: loads.append(path) or load(path))
    shared = [
        Pipeline(ModelFolder(model), torch.device("cpu"), "float32", shares_base=True)
        for model in (tiny_model, other)
    ]
    assert len(loads) == 1
    assert list(map(said, shared)) == alone
    assert alone[0].n_best != alone[1].n_best
    assert len({each.searcher._network.output_weight.data_ptr() for each in shared}) == 1
