import pytest
import torch

from srdemo import InputError
from srdemo.bart.int8_kernels import best_kernel
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.model.folder import ModelFolder
from srdemo.training import frozen_int8
from srdemo.training.recipe import checked_recipe
from tests.support.tiny_bart import stop_at_seven, training_run

SHORT = {"epochs": 2, "batch_tokens": 60, "lora_rank": 4, "dropout": 0.1, "int8": True}
needs_a_kernel = pytest.mark.usefixtures("kernel")


@pytest.fixture
def kernel():
    if not best_kernel():
        pytest.skip("This CPU has no fast int8.")


def loss_and_gradient(learner, batch):
    learner.eval().zero_grad()
    loss = learner(batch)
    loss.backward()
    return loss.item(), torch.cat([each.grad.flatten() for each in learner.trainable().values()])


@needs_a_kernel
def test_int8_gives_nearly_the_loss_and_gradient_of_float32(tiny_base, tmp_path):
    run = training_run(tiny_base, tmp_path / "model", dev=[EXAMPLES_FILE], **SHORT)
    trial, batch, *_ = run._dev_batches()
    assert len({len(example.target) for example in batch}) > 1  # Padding has no gradient at all.
    loss, gradient = loss_and_gradient(run._learner, batch)
    frozen_int8.freeze_in_int8(run._learner, trial)
    rounded_loss, rounded = loss_and_gradient(run._learner, batch)
    assert rounded_loss == pytest.approx(loss, rel=0.01)
    assert 0 < (rounded - gradient).norm() < 0.1 * gradient.norm()


@needs_a_kernel
def test_a_run_in_int8_resumes_to_the_same_weights_and_says_so_on_its_card(tiny_base, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        training_run(tiny_base, tmp_path / "stopped", progress=stop_at_seven, **SHORT).complete()
    for name in ("stopped", "whole"):
        training_run(tiny_base, tmp_path / name, **SHORT).complete()
    stopped, whole = ModelFolder(tmp_path / "stopped"), ModelFolder(tmp_path / "whole")
    assert stopped.digest == whole.digest
    assert whole.card.recipe["int8"] is True


def test_int8_is_refused_where_it_cannot_work(tiny_base, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="--method full has none"):
        checked_recipe("tree", method="full", int8=True)
    monkeypatch.setattr(frozen_int8, "best_kernel", lambda: None)
    with pytest.raises(InputError, match="--int8 needs a CPU"):
        training_run(tiny_base, tmp_path / "model", **SHORT).complete()
