"""Trees to sentences with a fine-tuned BART."""

import math
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from srdemo.errors import InputError, ModelError
from srdemo.locations import DEFAULT_MODEL
from srdemo.progress import Progress, no_progress
from srdemo.realize.constraints import Constraints
from srdemo.realize.decoder import StepDecoder
from srdemo.realize.device import choose_device, describe_device, is_out_of_memory, release_memory
from srdemo.realize.encoding import Source, encode_sources
from srdemo.realize.folder import ModelFolder
from srdemo.realize.free_words import FreeWords
from srdemo.realize.guide import FreeGuide, Guide
from srdemo.realize.limits import DEFAULT_BEAMS, check_length, check_settings
from srdemo.realize.realization import Alternative, Realization
from srdemo.realize.retries import RETRIES, KeepingOrder, Retry, best_of_both
from srdemo.realize.search import Beam, beam_search
from srdemo.realize.weights import load_weights
from srdemo.text.detokenize import readable
from srdemo.trees.linearize import linearize_blind, word_order
from srdemo.trees.tracks import blind
from srdemo.trees.tree import Track, Tree
from srdemo.version import __version__

# Sentences are sorted by length within a window, so results still stream in input order.
_WINDOW = 512
_MOST_SENTENCES_A_BATCH = 48
_SOURCE_TOKENS_A_BATCH = 2000


@dataclass(frozen=True)
class _Task:
    source: Source
    guide: Guide[Any]
    node_ids: tuple[int, ...]
    expected_order: tuple[int, ...] = ()


class Realizer:
    """A loaded model, by name or folder. Where `constraints` is None, its card decides."""

    def __init__(
        self,
        model: str | Path = DEFAULT_MODEL,
        *,
        device: str | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._folder = ModelFolder(model)
        self._device = choose_device(device)
        self._bart, self._labels, self._vocabulary = load_weights(
            self._folder, self._device, progress
        )
        self._free_words = FreeWords(self._folder.lexicon, self._vocabulary)
        self._positions: int = self._bart.config.max_position_embeddings
        self._batch_size = _MOST_SENTENCES_A_BATCH
        self._lock = threading.Lock()  # The tokenizer is not thread-safe.

    @property
    def device(self) -> str:
        """Where the model runs, in words."""
        return describe_device(self._device)

    def realize(
        self,
        tree: Tree,
        track: Track,
        *,
        beams: int = DEFAULT_BEAMS,
        constraints: bool | None = None,
    ) -> Realization:
        """Raises `InputError` for a tree that the model cannot take."""
        (result,) = self.realize_all([tree], track, beams=beams, constraints=constraints)
        if isinstance(result, InputError):
            raise result
        return result

    def realize_all(
        self,
        trees: Iterable[Tree],
        track: Track,
        *,
        beams: int = DEFAULT_BEAMS,
        constraints: bool | None = None,
        progress: Progress = no_progress,
    ) -> Iterator[Realization | InputError]:
        """One result a tree, in order. A tree that the model cannot take yields its error."""
        check_settings(self._folder.card.tracks, track, beams)
        trees = list(trees)
        signature = self.signature(track, beams=beams, constraints=constraints)
        for start in range(0, len(trees), _WINDOW):
            results: dict[int, Realization | InputError] = {}
            tasks: dict[int, _Task] = {}
            with self._lock:
                for index, tree in enumerate(trees[start : start + _WINDOW]):
                    try:
                        tasks[index] = self._prepare(tree, track, self._constrains(constraints))
                    except InputError as error:
                        results[index] = error
                progress("Realizing", start + len(results), len(trees))
                for index, finished in self._search_with_retries(tasks, beams):
                    results[index] = self._realization(tasks[index], finished, signature)
                    progress("Realizing", start + len(results), len(trees))
            yield from (results[index] for index in sorted(results))

    def signature(
        self, track: Track, *, beams: int = DEFAULT_BEAMS, constraints: bool | None = None
    ) -> str:
        """What a realization made with these settings carries, to say what made it."""
        fields = {
            "model": self._folder.name,
            "weights": self._folder.digest,
            "track": track,
            "scheme": self._folder.card.scheme,
            "beams": beams,
            "constraints": "on" if self._constrains(constraints) else "off",
            "precision": str(self._bart.dtype).removeprefix("torch."),
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())

    def _constrains(self, asked: bool | None) -> bool:
        return self._folder.card.is_constrained_by_default if asked is None else asked

    def _prepare(self, tree: Tree, track: Track, constraints: bool) -> _Task:
        check_length(tree)
        folder, vocabulary = self._folder, self._vocabulary
        blind_tree, node_ids = blind(tree, track)
        pieces = linearize_blind(blind_tree, folder.card.scheme, folder.order)
        source = vocabulary.source(pieces)
        self._check_fits("The linearized tree", len(source.tokens))
        limit = self._positions - len(vocabulary.start)
        if not constraints:
            lemmas = sum(len(vocabulary.word(node.lemma)) for node in blind_tree.nodes)
            return _Task(source, FreeGuide(vocabulary, min(limit, 3 * lemmas + 12)), node_ids)
        guide = Constraints(blind_tree, folder.lexicon, vocabulary, self._free_words, limit)
        self._check_fits("The sentence", guide.longest + len(vocabulary.start))
        expected = [node for node in word_order(pieces) if not blind_tree.is_silent(node)]
        return _Task(source, guide, node_ids, tuple(expected))

    def _check_fits(self, what: str, subwords: int) -> None:
        if subwords > self._positions:
            raise InputError(
                f"{what} takes {subwords:,} subwords; "
                f"the model has only {self._positions:,} positions."
            )

    def _search_with_retries(
        self, tasks: dict[int, _Task], beams: int
    ) -> Iterator[tuple[int, list[Beam]]]:
        results = self._search_in_batches(tasks, beams)
        for retry in RETRIES:
            results = self._retry_where_stuck(results, tasks, beams, retry)
        return results

    def _retry_where_stuck(
        self,
        results: Iterator[tuple[int, list[Beam]]],
        tasks: dict[int, _Task],
        beams: int,
        retry: Retry,
    ) -> Iterator[tuple[int, list[Beam]]]:
        earlier, stuck = {}, {}
        for index, finished in results:
            task = tasks[index]
            if isinstance(task.guide, Constraints) and retry.is_needed(finished[0]):
                guide = KeepingOrder(task.guide, task.expected_order, retry.charge_for_a_gap)
                earlier[index], stuck[index] = finished, replace(task, guide=guide)
            else:
                yield index, finished
        for index, finished in self._search_in_batches(stuck, beams * retry.widening):
            yield index, best_of_both(earlier[index], finished, beams)

    def _search_in_batches(
        self, tasks: dict[int, _Task], beams: int
    ) -> Iterator[tuple[int, list[Beam]]]:
        waiting = sorted(tasks, key=lambda index: -len(tasks[index].source.tokens))
        while waiting:
            fitting = max(1, _SOURCE_TOKENS_A_BATCH // len(tasks[waiting[0]].source.tokens))
            batch = waiting[: min(self._batch_size, fitting)]
            if (found := self._search([tasks[index] for index in batch], beams)) is not None:
                yield from zip(batch, found, strict=True)
                del waiting[: len(batch)]
                continue
            release_memory(self._device)
            if len(batch) == 1:
                raise ModelError(
                    f"{self.device} ran out of memory on a single sentence. "
                    "Free some of its memory, use fewer beams, or run on the CPU."
                )
            self._batch_size = len(batch) // 2

    @torch.inference_mode()
    def _search(self, tasks: list[_Task], beams: int) -> list[list[Beam]] | None:
        """None when memory runs out. Returning, not raising, lets the failed tensors go."""
        try:
            guides = [task.guide for task in tasks]
            return beam_search(self._decoder(tasks), guides, self._vocabulary, beams)
        except RuntimeError as error:
            if is_out_of_memory(error):
                return None
            raise

    def _decoder(self, tasks: list[_Task]) -> StepDecoder:
        sources = [task.source for task in tasks]
        return StepDecoder(self._bart, *encode_sources(self._bart, self._labels, sources))

    def _realization(self, task: _Task, finished: list[Beam], signature: str) -> Realization:
        sentences = [task.guide.words(beam.state, beam.tokens) for beam in finished]
        n_best = tuple(
            Alternative(tokens=tuple(word.text for word in words if word.text), score=beam.score)
            for words, beam in zip(sentences, finished, strict=True)
        )
        best = finished[0]
        scores = iter(best.token_scores)
        scored = [(word, math.exp(sum(islice(scores, word.subwords)))) for word in sentences[0]]
        scored = [(word, probability) for word, probability in scored if word.text]
        return Realization(
            tokens=n_best[0].tokens,
            text=readable(n_best[0].tokens),
            nodes=tuple(None if w.node is None else task.node_ids[w.node] for w, _ in scored),
            probabilities=tuple(probability for _, probability in scored),
            n_best=n_best,
            signature=signature,
            cut_off=isinstance(task.guide, FreeGuide) and len(best.tokens) >= task.guide.limit,
        )
