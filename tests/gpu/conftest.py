"""These tests use the GPU if there is one, and else a simulated card. They need no network."""

from contextlib import contextmanager

import pytest
import torch

from srdemo.bart import device
from tests.gpu.simulated import SimulatedCard


@pytest.fixture
def simulated_card(monkeypatch):
    @contextmanager
    def card(room=None):
        with monkeypatch.context() as patch, SimulatedCard(room):
            patch.setattr(device, "_count_cards", lambda: 1)
            patch.setattr(torch.cuda, "get_device_name", lambda _: "simulated")
            patch.setattr(torch.cuda, "is_bf16_supported", lambda **_: False)
            yield "cuda"
        device._failure_on.cache_clear()

    return card


@pytest.fixture
def gpu(simulated_card):
    """A context that gives the name of the device."""

    @contextmanager
    def real():
        yield torch.accelerator.current_accelerator().type

    return real if torch.accelerator.is_available() else simulated_card
