import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import torch

from srdemo import ModelError, Realizer
from srdemo.bart import device, trial
from srdemo.bart.decoder import StepDecoder
from srdemo.bart.network import Network
from srdemo.realize.search.monitor import Monitor
from tests.support.tiny_bart import pipeline_of
from tests.support.trees import example_trees

TREES = list(example_trees().values())


@pytest.fixture(autouse=True)
def no_device_is_remembered(monkeypatch):
    monkeypatch.delenv("SRDEMO_DEVICE", raising=False)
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
    monkeypatch.setattr(device, "_is_mps_faster", lambda: True)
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
    encode = Network.encode

    def encode_few(network, sources):
        if len(sources) > sentences:
            raise torch.OutOfMemoryError("simulated")
        return encode(network, sources)

    monkeypatch.setattr(Network, "encode", encode_few)


def test_out_of_memory_is_retried_in_smaller_batches(monkeypatch, tiny_model):
    model = Realizer(tiny_model)
    wanted = [result.tokens for result in model.realize_all(TREES, "shallow")]
    limit_memory(monkeypatch, 2)
    assert [result.tokens for result in model.realize_all(TREES, "shallow")] == wanted


def test_out_of_memory_on_one_sentence_is_said(monkeypatch, tiny_model):
    limit_memory(monkeypatch, 0)
    with pytest.raises(ModelError, match="ran out of memory on a single sentence"):
        Realizer(tiny_model).realize(TREES[0], "shallow")


def test_on_mps_threads_take_turns_and_its_graphs_outlast_a_sentence(monkeypatch, tiny_model):
    """The sums are the CPU's; only the searcher is told that they are MPS's."""
    pipeline, advance = pipeline_of(tiny_model, "float32"), StepDecoder.advance
    pipeline.searcher.device = torch.device("mps")
    inside, order, emptied = [], [], []

    def advance_slowly(*arguments):
        inside.append(threading.get_ident())
        order.append(tuple(inside))
        time.sleep(0.002)
        inside.pop()
        return advance(*arguments)

    def realize(tree):
        return next(
            pipeline.realize_all(
                [tree], "deep", 1, True, monitor=Monitor(lambda: time.sleep(0.002))
            )
        )

    monkeypatch.setattr(StepDecoder, "advance", advance_slowly)
    monkeypatch.setattr(torch.mps, "empty_cache", lambda: emptied.append(True))
    with ThreadPoolExecutor(2) as pool:
        assert all(each.tokens for each in pool.map(realize, TREES[:2]))
    assert set(map(len, order)) == {1}
    assert sum(a != b for a, b in pairwise(order)) > 2
    assert not emptied
    monkeypatch.setattr("srdemo.realize.search.searcher._SENTENCES_BETWEEN_RELEASES", 1)
    assert realize(TREES[2]).tokens and emptied


@pytest.mark.parametrize(("on_mps", "chosen"), [(0.5, "mps"), (2.0, "cpu")])
def test_a_mac_times_mps_against_its_cpu_once(monkeypatch, tmp_path, on_mps, chosen):
    seconds = {"mps": on_mps, "cpu": 1.0}
    monkeypatch.setenv("SRDEMO_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(device, "_try_a_step", lambda _: None)
    monkeypatch.setattr(trial, "seconds_for_a_sentence", lambda each: seconds.pop(each.type))
    for _start in range(2):
        device._is_mps_faster.cache_clear()
        assert device.choose_device().type == chosen
    assert device.choose_device("mps").type == "mps"


def test_the_timed_steps_run():
    assert trial.seconds_for_a_sentence(torch.device("cpu")) > 0


def test_a_device_from_the_environment_is_refused_by_the_variables_name(monkeypatch):
    monkeypatch.setenv("SRDEMO_DEVICE", "cuda:99")
    with pytest.raises(ModelError, match="“cuda:99”, from SRDEMO_DEVICE, is not available"):
        device.choose_device()
