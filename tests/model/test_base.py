import hashlib

import pytest

from srdemo import ModelError
from srdemo.model import base
from srdemo.model.card import Base
from srdemo.progress import no_progress

WANTED = Base(name="some/bart", revision="1", sha256=hashlib.sha256(b"safe").hexdigest())


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """As another program leaves it, with the weights in torch's older format only."""
    monkeypatch.setattr(base, "list_repo_files", lambda *_, **__: [])
    (tmp_path / "config.json").write_text('{"model_type": "bart"}')
    (tmp_path / "vocab.json").write_text("{}")
    (tmp_path / "pytorch_model.bin").write_bytes(b"pickled")
    return tmp_path


def test_a_cache_with_only_the_older_format_is_completed(cache, monkeypatch):
    def snapshot(*_, local_files_only=False, **__):
        if not local_files_only:
            (cache / "model.safetensors").write_bytes(b"safe")
        return cache

    monkeypatch.setattr(base, "snapshot_download", snapshot)
    assert base.verified_base(WANTED, "mine", no_progress) == cache


def test_offline_such_a_cache_is_not_called_damaged(cache, monkeypatch):
    def snapshot(*_, local_files_only=False, **__):
        if not local_files_only:
            raise ConnectionError("no route")
        return cache

    monkeypatch.setattr(base, "snapshot_download", snapshot)
    with pytest.raises(ModelError, match="could not be downloaded"):
        base.verified_base(WANTED, "mine", no_progress)
