import shutil
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue
from threading import Event, current_thread, main_thread

import pytest

from srdemo import InputError, ModelError, Realizer
from srdemo.bart.decoder import StepDecoder
from srdemo.model.inputs import model_input
from srdemo.runtime.messages import (
    Call,
    PairsToScore,
    Ready,
    Realize,
    Reply,
    SentenceDone,
    TreesToRealize,
)
from srdemo.runtime.model_host import ModelHost
from srdemo.runtime.settings import Model, Settings
from srdemo.runtime.worker import Worker
from tests.support.trees import BIRDS, DOGS, flat_sentence, tree_of

WAIT = 180


def request(model, text, track="shallow"):
    settings = Settings(Model.called(str(model)), track, 5, True)
    return Realize(model_input(settings.folder, tree_of(text), track), settings)


def test_requests_made_while_loading_each_get_their_own_answer(tiny_model):
    asked = [(text, track) for text in (DOGS, BIRDS) for track in ("shallow", "deep")]
    requests = [request(tiny_model, *each) for each in asked]
    with closing(Worker(str(tiny_model))) as worker:
        too_long = worker.submit(request(tiny_model, flat_sentence(["x"] * 251)))
        futures = [worker.submit(each) for each in requests]
        said = [future.result(WAIT).realization.tokens for future in futures]
        assert isinstance(too_long.exception(WAIT), InputError)
        assert isinstance(worker.status, Ready)
        assert worker.submit(request(tiny_model, DOGS)) is futures[0]
    direct = Realizer(tiny_model)
    assert said == [direct.realize(tree_of(text), track).tokens for text, track in asked]


def test_a_sentence_is_answered_in_the_middle_of_a_file_which_then_goes_on(tiny_model, monkeypatch):
    single, answers = request(tiny_model, BIRDS), SimpleQueue()
    file_has_begun, sentence_is_answered = Event(), Event()
    advance = StepDecoder.advance

    def advance_slowly_in_the_background(*arguments):
        if current_thread() is not main_thread():
            file_has_begun.set()
            sentence_is_answered.wait(WAIT)
        return advance(*arguments)

    monkeypatch.setattr(StepDecoder, "advance", advance_slowly_in_the_background)
    host = ModelHost(lambda reply: isinstance(reply, Reply) and answers.put(reply))
    host.serve([Call(0, TreesToRealize([tree_of(DOGS)] * 4, single.settings))])
    assert file_has_begun.wait(WAIT)
    host.serve([Call(1, single)])
    sentence_is_answered.set()
    first, second = answers.get(timeout=WAIT), answers.get(timeout=WAIT)
    assert (first.number, len(first.result.realization.tokens)) == (1, 3)
    assert (second.number, [len(each.tokens) for each in second.result]) == (0, [7] * 4)


def test_a_file_counts_each_sentence_and_is_given_up_at_the_next_step(tiny_model):
    chunk = TreesToRealize([tree_of(DOGS), tree_of(BIRDS)], request(tiny_model, DOGS).settings)
    heard, abandoned = SimpleQueue(), set()

    def hear(message):
        if isinstance(message, Reply | SentenceDone):
            heard.put(message)
        if message == SentenceDone(1):
            abandoned.add(1)

    host = ModelHost(hear, "cpu", abandoned)
    host.serve([Call(0, chunk), Call(1, replace(chunk, trees=chunk.trees * 600))])
    assert [heard.get(timeout=WAIT) for _ in range(2)] == [SentenceDone(0)] * 2
    assert len(heard.get(timeout=WAIT).result) == 2
    count = 0
    while isinstance(last := heard.get(timeout=WAIT), SentenceDone):
        count += 1
    assert "stopped" in str(last.result) and 0 < count < 200


def test_bertscores_download_holds_up_no_other_model(tiny_model, monkeypatch):
    is_downloading, may_end, answers = Event(), Event(), SimpleQueue()

    def download(*_):
        is_downloading.set()
        may_end.wait(WAIT)
        raise ModelError("No network.")

    monkeypatch.setattr("srdemo.model.base.snapshot_of", download)
    host = ModelHost(lambda reply: isinstance(reply, Reply) and answers.put(reply))
    host.serve([Call(0, PairsToScore(["a"], ["a"]))])
    assert is_downloading.wait(WAIT)
    host.serve([Call(1, request(tiny_model, BIRDS))])
    may_end.set()
    first, second = answers.get(timeout=WAIT), answers.get(timeout=WAIT)
    assert (len(first.result.realization.tokens), str(second.result)) == (3, "No network.")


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


def test_an_unexpected_error_while_loading_is_an_answer_and_no_crash(tiny_model, monkeypatch):
    monkeypatch.setattr("srdemo.runtime.model_host.Pipeline", lambda *_, **__: 1 / 0)
    replies = []
    host = ModelHost(replies.append)
    host.preload(str(tiny_model))
    host.serve([Call(0, request(tiny_model, BIRDS))])
    assert "ZeroDivisionError" in str(replies[-1].result)


def test_a_device_that_is_not_there_is_named(tiny_model, monkeypatch):
    monkeypatch.setenv("SRDEMO_DEVICE", "cuda:99")
    with closing(Worker(str(tiny_model))) as worker:
        error = worker.submit(request(tiny_model, BIRDS)).exception(WAIT)
    assert "“cuda:99” is not available" in str(error)
