import shutil
from contextlib import closing

import pytest

from srdemo import InputError, ModelError, Realizer
from srdemo.runtime.messages import Answer, Model, Order, Ready, Request, Settings, TreesToRealize
from srdemo.runtime.model_host import ModelHost
from srdemo.runtime.worker import Worker
from tests.support.trees import BIRDS, DOGS, flat_sentence, tree_of

WAIT = 180


def request(model, text, track="shallow"):
    return Request(tree_of(text), Settings(Model.called(str(model)), track, 5, True))


def test_requests_made_while_loading_each_get_their_own_answer(tiny_model):
    requests = [request(tiny_model, text, t) for text in (DOGS, BIRDS) for t in ("shallow", "deep")]
    with closing(Worker(str(tiny_model))) as worker:
        too_long = worker.submit(request(tiny_model, flat_sentence(["x"] * 251)))
        futures = [worker.submit(each) for each in requests]
        said = [future.result(WAIT).realization.tokens for future in futures]
        assert isinstance(too_long.exception(WAIT), InputError)
        assert isinstance(worker.status, Ready)
        assert worker.submit(request(tiny_model, DOGS)) is futures[0]
    direct = Realizer(tiny_model)
    assert said == [direct.realize(each.tree, each.settings.track).tokens for each in requests]


def test_a_single_sentence_goes_before_a_piece_of_a_file(tiny_model):
    single, replies = request(tiny_model, DOGS), []
    piece = TreesToRealize([single.tree], single.settings)
    ModelHost(replies.append).serve([Order(0, piece), Order(1, single)])
    assert [reply.number for reply in replies if isinstance(reply, Answer)] == [1, 0]


def test_a_failed_load_gives_its_cause_and_a_crash_is_survived(tiny_model, tmp_path):
    model = shutil.copytree(tiny_model, tmp_path / "model")
    (model / "labels.json").unlink()
    with closing(Worker(str(model))) as worker:
        with pytest.raises(ModelError, match=r"Cannot read .*labels\.json"):
            worker.submit(request(model, DOGS)).result(WAIT)
        assert len(worker.submit(request(tiny_model, DOGS)).result(WAIT).realization.tokens) == 7

        shutil.copy(tiny_model / "labels.json", model)
        worker.retry()
        assert len(worker.submit(request(model, DOGS)).result(WAIT).realization.tokens) == 7

        worker._process.kill()
        # This request reaches the dying process or its successor, whichever is there first.
        if error := worker.submit(request(model, BIRDS)).exception(WAIT):
            assert "process stopped" in str(error)
            worker.retry()
        assert len(worker.submit(request(model, BIRDS)).result(WAIT).realization.tokens) == 3
