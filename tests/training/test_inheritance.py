from srdemo.model.base import locate_base
from srdemo.training.inheritance import pinned_revision
from srdemo.training.recipe import Recipe


def test_training_finds_the_base_that_realizing_downloaded(shipped_realizer, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    base = Recipe().base
    revision = pinned_revision(base, None)
    assert locate_base(base, revision).name == revision
    assert pinned_revision("some/other-bart", None) is None
