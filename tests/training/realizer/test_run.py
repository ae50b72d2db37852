import hashlib
import json
import shutil

import pytest
import torch
from safetensors.torch import load_file

from srdemo import InputError, Node, Realizer, Tree, to_task_format
from srdemo.bart.checkpoint import read_tokenizer
from srdemo.model.folder import ModelFolder
from srdemo.training.realizer.pairs import make_pairs
from tests.support.tiny_bart import stock_model, stop_at_seven, training_run
from tests.support.trees import BIRDS, DOGS, ENGLISH, tree_of

SHORT = {"epochs": 2, "batch_tokens": 60, "lora_rank": 4, "dropout": 0.1}


@pytest.fixture
def two_sentences(tmp_path):
    path = tmp_path / "two.conllu"
    path.write_text(DOGS + BIRDS, encoding="utf-8")
    return [path]


def adapter(folder):
    return (folder / "adapter_model.safetensors").read_bytes()


@pytest.mark.parametrize("scheme", ["tree", "paper"])
def test_a_full_run_learns_its_sentences_and_writes_a_card(
    tiny_base, tmp_path, two_sentences, scheme
):
    recipe = {"method": "full", "scheme": scheme, "epochs": 200, "learning_rate": 5e-3}
    output = tmp_path / "model"
    training_run(tiny_base, output, files=two_sentences, dev=two_sentences, **recipe).complete()
    free = Realizer(output).realize(tree_of(DOGS), "deep", constraints=False)
    assert free.text == "The dogs barked at a café."
    card = ModelFolder(output).card
    assert [(s.track, s.dist) for s in card.scores] == [("shallow", 100), ("deep", 100)]
    weights = (tiny_base / "model.safetensors").read_bytes()
    assert card.base.sha256 == hashlib.sha256(weights).hexdigest()
    assert [(file.name, file.sentences) for file in card.data] == [("two.conllu", 2)]


@pytest.fixture
def summarizer(tiny_base, tmp_path):
    """Like bart-large-cnn, it has rules for summaries, and its network has no <mask>."""
    folder = shutil.copytree(tiny_base, tmp_path / "summarizer")
    (folder / "generation_config.json").unlink()
    subwords = json.loads((folder / "vocab.json").read_bytes())
    subwords["<unused>"], subwords["<mask>"] = subwords["<mask>"], len(subwords)
    (folder / "vocab.json").write_text(json.dumps(subwords))
    config = json.loads((folder / "config.json").read_bytes())
    rules = {"min_length": 56, "force_bos_token_to_be_generated": True}
    (folder / "config.json").write_text(json.dumps(config | rules))
    return folder


def test_a_summarizer_can_be_the_base(summarizer, tmp_path, two_sentences):
    recipe = {"method": "full", "epochs": 200, "learning_rate": 5e-3}
    output = tmp_path / "model"
    training_run(summarizer, output, files=two_sentences, **recipe).complete()
    free = Realizer(output).realize(tree_of(DOGS), "deep", constraints=False)
    assert free.text == "The dogs barked at a café."
    assert "min_length" not in (output / "generation_config.json").read_text()
    assert read_tokenizer(summarizer).mask == 3  # <unk>, for a parser's masked words.


def test_the_saved_adapter_merges_as_peft_merges_it(tiny_base, tmp_path):
    run = training_run(tiny_base, tmp_path / "model", learning_rate=1e-2, **SHORT)
    run.complete()
    by_peft = run._learner.adapter.float().merge_and_unload().state_dict()
    bart, _, _ = stock_model(ModelFolder(tmp_path / "model"))
    name = "model.decoder.layers.0.fc1.weight"
    assert torch.allclose(bart.state_dict()[name], by_peft[name], atol=1e-3)
    assert not torch.allclose(
        by_peft[name], load_file(tiny_base / "model.safetensors")[name], atol=1e-2
    )


def test_a_stopped_run_resumes_to_the_same_weights(tiny_base, tmp_path, capsys):
    with pytest.raises(KeyboardInterrupt):
        training_run(tiny_base, tmp_path / "stopped", progress=stop_at_seven, **SHORT).complete()
    for name, seed in (("stopped", 0), ("whole", 0), ("reseeded", 1)):
        training_run(tiny_base, tmp_path / name, seed=seed, **SHORT).complete()
    assert "Resuming from step 6 of" in capsys.readouterr().out
    assert adapter(tmp_path / "stopped") == adapter(tmp_path / "whole")
    assert adapter(tmp_path / "reseeded") != adapter(tmp_path / "whole")


def test_another_runs_checkpoint_and_model_are_left_alone(tiny_base, tmp_path):
    training_run(tiny_base, tmp_path / "model", **SHORT).complete()
    before = adapter(tmp_path / "model")
    with pytest.raises(InputError, match="other data or settings"):
        training_run(tiny_base, tmp_path / "model", seed=1, **SHORT).complete()
    assert adapter(tmp_path / "model") == before


def test_a_run_starts_from_another_models_adapter_and_says_so(tiny_base, tmp_path):
    training_run(tiny_base, tmp_path / "first", learning_rate=1e-2, **SHORT).complete()
    first = ModelFolder(tmp_path / "first")
    still = SHORT | {"learning_rate": 1e-12, "label_learning_rate": 1e-12, "seed": 1}
    training_run(tiny_base, tmp_path / "second", start_from=first, **still).complete()
    second = ModelFolder(tmp_path / "second")
    assert second.digest == first.digest
    assert [(run.weights, run.recipe["seed"]) for run in second.card.earlier_runs] == [
        (first.digest, 0)
    ]
    with pytest.raises(InputError, match="give --lora-rank 4"):
        training_run(tiny_base, tmp_path / "third", start_from=first)


def test_a_restyled_tree_has_no_noun_compounds_or_rare_subtypes():
    nodes = (
        Node(1, "Bus", "bus", "NOUN", "_", (), 2, "compound"),
        Node(2, "stop", "stop", "NOUN", "_", (), 0, "root"),
        Node(3, "today", "today", "NOUN", "_", (), 2, "nmod:tmod"),
    )
    tree = Tree(nodes, "ud", "1", words=("Bus", "stop", "today"))
    for share, expected in ((0, [("compound", -1), ("nmod:tmod", 0)]), (1, [("nmod", 0)] * 2)):
        (pair,) = make_pairs([tree], ["shallow"], ENGLISH, share)
        assert [(node.relation, node.lin) for node in pair.tree.nodes[1:]] == expected


def test_a_folder_with_other_files_is_not_written_into(tiny_base, two_sentences):
    with pytest.raises(InputError, match="is not empty"):
        training_run(tiny_base, two_sentences[0].parent)


def test_task_inputs_cannot_be_trained_on(tiny_base, tmp_path):
    path = tmp_path / "deep.conllu"
    path.write_text(to_task_format(tree_of(DOGS), "deep"), encoding="utf-8")
    with pytest.raises(InputError, match="training needs UD trees"):
        training_run(tiny_base, tmp_path / "model", files=[path])


def test_a_run_can_skip_shallow_pairs_and_still_knows_their_labels(tiny_base, tmp_path):
    steps = {}

    def count(share):
        def progress(task, _done, total):
            if task == "Training":
                steps[share] = total

        return progress

    for share in (1, 1e-9):
        recipe = {"batch_sentences": 1, "lora_rank": 4, "shallow_share": share}
        training_run(tiny_base, tmp_path / str(share), progress=count(share), **recipe).complete()
    whole, deep = (ModelFolder(tmp_path / str(share)) for share in steps)
    assert steps[1] == 2 * steps[1e-9]
    assert deep.labels == whole.labels
    assert deep.card.recipe["shallow_share"] == 1e-9
