import pytest
import torch

from srdemo import ModelError, Realizer
from srdemo.bart import device
from srdemo.realize.search import searcher
from tests.support.trees import example_trees

TREES = list(example_trees().values())


@pytest.fixture(autouse=True)
def no_device_is_remembered():
    device._failure_on.cache_clear()
    yield
    device._failure_on.cache_clear()


@pytest.mark.parametrize(
    ("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_cuda_comes_before_mps_and_mps_before_the_cpu(monkeypatch, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: int(cuda))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(device, "_try_a_step", lambda _: None)
    assert device.choose_device().type == chosen


def test_a_card_with_no_kernels_gives_way_to_the_cpu_and_says_why(monkeypatch):
    def fail(_):
        raise RuntimeError("CUDA error: no kernel image is available\nMore advice")

    device._try_a_step(torch.device("cpu"))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(device, "_try_a_step", fail)
    assert device.choose_device().type == "cpu"
    assert device.unused_gpu_reason().endswith(
        "on the CPU: CUDA error: no kernel image is available"
    )
    with pytest.raises(ModelError, match="cannot run the model: CUDA error"):
        device.choose_device("cuda")


def test_the_cpus_own_error_counts_as_out_of_memory():
    with pytest.raises(RuntimeError) as raised:
        torch.empty(2**60, dtype=torch.uint8)
    assert device.is_out_of_memory(raised.value)


def test_an_nvidia_card_that_torch_cannot_use_is_explained(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", None)
    monkeypatch.setattr(device.shutil, "which", lambda name: name)
    with pytest.raises(ModelError, match="this build of torch has no CUDA"):
        device.choose_device("cuda")


def limit_memory(monkeypatch, sentences):
    encode = searcher.encode_sources

    def encode_few(bart, labels, sources):
        if len(sources) > sentences:
            raise torch.OutOfMemoryError("simulated")
        return encode(bart, labels, sources)

    monkeypatch.setattr(searcher, "encode_sources", encode_few)


def test_out_of_memory_is_retried_in_smaller_batches(monkeypatch, tiny_model):
    model = Realizer(tiny_model)
    wanted = [result.tokens for result in model.realize_all(TREES, "shallow")]
    limit_memory(monkeypatch, 2)
    assert [result.tokens for result in model.realize_all(TREES, "shallow")] == wanted


def test_out_of_memory_on_one_sentence_is_said(monkeypatch, tiny_model):
    limit_memory(monkeypatch, 0)
    with pytest.raises(ModelError, match="ran out of memory on a single sentence"):
        Realizer(tiny_model).realize(TREES[0], "shallow")


@pytest.mark.skipif(device.choose_device().type == "cpu", reason="There is no GPU.")
@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_the_gpu_agrees_with_the_cpu(tiny_model, track):
    on_gpu, on_cpu = (
        [r.n_best[0].score for r in Realizer(tiny_model, **each).realize_all(TREES, track)]
        for each in ({}, {"device": "cpu", "precision": "float32"})
    )
    assert on_gpu == pytest.approx(on_cpu, rel=0.01)
