"""Answering orders inside the model's process, with models loaded as they are needed."""

import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from srdemo.errors import InputError, ModelError, SrdemoError
from srdemo.realize.device import choose_device, describe_device, unused_gpu_reason
from srdemo.realize.folder import open_folder
from srdemo.realize.inspection import Inspector
from srdemo.realize.limits import check_settings
from srdemo.realize.realization import Realization
from srdemo.runtime.messages import (
    Answer,
    FilePiece,
    Loading,
    Model,
    NBest,
    Order,
    PairsToScore,
    Question,
    Ready,
    Request,
    ScoreOf,
    Settings,
    Status,
    Timed,
)
from srdemo.scoring.bertscore import BertScorer
from srdemo.trees.tree import Tree

_MODELS_KEPT = 2
_Result = TypeVar("_Result")


class ModelHost:
    """Files are worked on in the background, and stand still while a visitor waits."""

    def __init__(self, reply: Callable[[Answer | Status], None]) -> None:
        self._reply = reply
        self._ready = Ready(describe_device(choose_device()), unused_gpu_reason())
        self._realizers = lru_cache(_MODELS_KEPT)(
            lambda model: self._load(partial(Inspector, model.path))
        )
        self._scorer = cache(lambda: self._load(BertScorer))
        self._loading = threading.Lock()
        self._background = ThreadPoolExecutor(1)
        self._no_one_waits = threading.Event()

    def preload(self, name: str) -> None:
        """A failure is left for the first order that needs the model to report."""
        with suppress(SrdemoError):
            self._realizer(Model.called(name))
        self._reply(self._ready)

    def serve(self, orders: list[Order]) -> None:
        """Returns when all but the pieces of files are answered."""
        self._no_one_waits.clear()
        self._serve_requests(orders)
        for order in orders:
            if isinstance(order.work, Question):
                self._reply(Answer(order.number, _attempt(self._look_into, order.work)))
        self._no_one_waits.set()
        for order in orders:
            if isinstance(order.work, FilePiece):
                self._background.submit(self._serve_piece, order.number, order.work)

    def _serve_piece(self, number: int, piece: FilePiece) -> None:
        self._reply(Answer(number, _attempt(self._work_through, piece)))

    def _serve_requests(self, orders: list[Order]) -> None:
        batches: dict[Settings, dict[int, Tree]] = {}
        for order in orders:
            if isinstance(order.work, Request):
                batches.setdefault(order.work.settings, {})[order.number] = order.work.tree
        for settings, batch in batches.items():
            loaded = _attempt(self._realizer, settings.model)
            if isinstance(loaded, SrdemoError):
                self._answer(batch, [loaded] * len(batch))
            else:
                self._serve_batch(batch, settings)

    def _serve_batch(self, batch: dict[int, Tree], settings: Settings) -> None:
        started = time.perf_counter()
        results = _attempt(self._realize, list(batch.values()), settings)
        seconds = time.perf_counter() - started
        if not isinstance(results, SrdemoError):
            self._answer(
                batch, [r if isinstance(r, InputError) else Timed(r, seconds) for r in results]
            )
        elif len(batch) == 1:
            self._answer(batch, [results])
        else:  # One visitor's sentence must not fail another's.
            for number, tree in batch.items():
                self._serve_batch({number: tree}, settings)

    def _answer(self, batch: dict[int, Tree], results: list[Any]) -> None:
        for number, result in zip(batch, results, strict=True):
            self._reply(Answer(number, result))

    def _work_through(self, piece: FilePiece) -> object:
        if isinstance(piece, PairsToScore):
            with self._loading:
                scorer = self._scorer()
            self._no_one_waits.wait()
            return scorer.each(piece.outputs, piece.references)
        settings = piece.settings
        return self._realizer(settings.model).realize_giving_way(
            piece.trees,
            settings.track,
            settings.beams,
            settings.constraints,
            self._no_one_waits.wait,
        )

    def _look_into(self, work: Question) -> object:
        settings = work.settings
        inspector = self._realizer(settings.model)
        check_settings(open_folder(settings.model.path).card.tracks, settings.track, settings.beams)
        if isinstance(work, NBest):
            return inspector.n_best(work.tree, settings.track, work.count, settings.constraints)
        if isinstance(work, ScoreOf):
            return inspector.score_of(work.tree, settings.track, work.tokens)
        return inspector.trace(work.tree, settings.track, settings.beams, settings.constraints)

    def _realize(self, trees: list[Tree], settings: Settings) -> list[Realization | InputError]:
        results = self._realizer(settings.model).realize_all(
            trees, settings.track, beams=settings.beams, constraints=settings.constraints
        )
        return list(results)

    def _realizer(self, model: Model) -> Inspector:
        with self._loading:
            return self._realizers(model)

    def _load(self, make: Callable[..., _Result]) -> _Result:
        try:
            return make(progress=lambda *report: self._reply(Loading(*report)))
        finally:
            self._reply(self._ready)


def _attempt(work: Callable[..., _Result], *arguments: object) -> _Result | SrdemoError:
    try:
        return work(*arguments)
    except SrdemoError as error:
        return error
    except Exception as error:
        traceback.print_exc()
        return ModelError(f"The model failed: {error!r}")
