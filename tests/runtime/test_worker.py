import shutil
from contextlib import closing

import pytest

from srdemo import InputError, ModelError, Realizer
from srdemo.runtime.messages import Failed, Ready, Request, Settings
from srdemo.runtime.worker import Worker
from tests.support.trees import BIRDS, DOGS, flat_sentence, tree_of

WAIT = 180


def request(text, track="shallow"):
    return Request(tree_of(text), Settings(track, 5, True))


def test_requests_made_while_loading_each_get_their_own_answer(tiny_model):
    requests = [request(text, track) for text in (DOGS, BIRDS) for track in ("shallow", "deep")]
    with closing(Worker(str(tiny_model))) as worker:
        too_long = worker.submit(request(flat_sentence(["x"] * 251)))
        futures = [worker.submit(each) for each in requests]
        said = [future.result(WAIT).realization.tokens for future in futures]
        assert isinstance(too_long.exception(WAIT), InputError)
        assert isinstance(worker.status, Ready)
        assert worker.submit(request(DOGS)) is futures[0]
    direct = Realizer(tiny_model)
    assert said == [direct.realize(each.tree, each.settings.track).tokens for each in requests]


def test_a_failed_load_gives_its_cause_and_a_crash_is_survived(tiny_model, tmp_path):
    with closing(Worker(str(tmp_path / "later"))) as worker:
        with pytest.raises(ModelError, match="There is no model"):
            worker.submit(request(DOGS)).result(WAIT)
        assert isinstance(worker.status, Failed)

        shutil.copytree(tiny_model, tmp_path / "later")
        worker.retry()
        assert len(worker.submit(request(DOGS)).result(WAIT).realization.tokens) == 7

        worker._process.kill()
        # This request reaches the dying process or its successor, whichever is there first.
        if error := worker.submit(request(BIRDS)).exception(WAIT):
            assert "process stopped" in str(error)
            worker.retry()
        assert len(worker.submit(request(BIRDS)).result(WAIT).realization.tokens) == 3
