"""Trees to sentences with a fine-tuned BART."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from srdemo.errors import InputError
from srdemo.locations import DEFAULT_MODEL
from srdemo.progress import Progress, no_progress
from srdemo.realize.beam import Beam
from srdemo.realize.calibration import input_peaks
from srdemo.realize.close_calls import OTHER_GUESSES, half_of
from srdemo.realize.constraints import Constraints
from srdemo.realize.device import choose_device, describe_device, release_memory
from srdemo.realize.encoding import Source
from srdemo.realize.folder import ModelFolder
from srdemo.realize.free_words import FreeWords
from srdemo.realize.guide import FreeGuide
from srdemo.realize.limits import DEFAULT_BEAMS, Precision, check_length, check_settings
from srdemo.realize.network import Network
from srdemo.realize.realization import Alternative, Realization
from srdemo.realize.searcher import Searcher, Task
from srdemo.realize.weights import load_weights
from srdemo.text.detokenize import readable
from srdemo.trees.linearize import linearize_blind, word_order
from srdemo.trees.tracks import BlindTree, blind
from srdemo.trees.tree import Track, Tree
from srdemo.version import __version__

# Sentences are sorted by length within a window, so results still stream in input order.
_WINDOW = 512


class Realizer:
    """A loaded model, by name or folder. Where `constraints` is None, its card decides.

    The precision "auto" is int8 on a CPU that can multiply it, and float16 on a GPU.
    """

    def __init__(
        self,
        model: str | Path = DEFAULT_MODEL,
        *,
        device: str | None = None,
        precision: Precision = "auto",
        progress: Progress = no_progress,
    ) -> None:
        self._folder = ModelFolder(model)
        self._device = choose_device(device)
        bart, labels, self._vocabulary = load_weights(self._folder, self._device, progress)
        self._positions: int = bart.config.max_position_embeddings
        calibrate = partial(input_peaks, bart, labels, self._vocabulary, self._folder)
        network = Network(bart, precision, calibrate)
        self._precision = network.precision
        self._free_words = FreeWords(self._folder.lexicon, self._vocabulary)
        self._searcher = Searcher(network, labels, self._vocabulary, self._free_words.subwords)
        self._other_orders = [half_of(self._folder.order, n) for n in range(OTHER_GUESSES)]
        release_memory(self._device)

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
        return self._realize_all(trees, track, beams, constraints, progress)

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
            "precision": self._precision,
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())

    def _realize_all(
        self,
        trees: Iterable[Tree],
        track: Track,
        beams: int,
        constraints: bool | None,
        progress: Progress = no_progress,
        before_step: Callable[[], object] = lambda: None,
    ) -> Iterator[Realization | InputError]:
        check_settings(self._folder.card.tracks, track, beams)
        trees = list(trees)
        signature = self.signature(track, beams=beams, constraints=constraints)
        for start in range(0, len(trees), _WINDOW):
            results: dict[int, Realization | InputError] = {}
            tasks: dict[int, Task] = {}
            for index, tree in enumerate(trees[start : start + _WINDOW]):
                before_step()
                try:
                    tasks[index] = self._prepare(tree, track, self._constrains(constraints))
                except InputError as error:
                    results[index] = error
            progress("Realizing", start + len(results), len(trees))
            for found in self._searcher.search(tasks, beams, before_step):
                for index, finished in found.items():
                    if isinstance(tasks[index].guide, FreeGuide):
                        # By their totals, a sentence that drops a hard word would win.
                        finished.sort(key=lambda beam: -beam.score_a_subword)
                    results[index] = self._realization(tasks[index], finished, signature)
                progress("Realizing", start + len(results), len(trees))
            yield from (results[index] for index in sorted(results))

    def _constrains(self, asked: bool | None) -> bool:
        return self._folder.card.is_constrained_by_default if asked is None else asked

    def _prepare(self, tree: Tree, track: Track, constraints: bool) -> Task:
        check_length(tree)
        folder, vocabulary = self._folder, self._vocabulary
        blind_tree, node_ids = blind(tree, track)
        pieces = linearize_blind(blind_tree, folder.card.scheme, folder.order)
        source = vocabulary.source(pieces)
        self._check_fits("The linearized tree", len(source.tokens))
        limit = self._positions - len(vocabulary.start)
        if not constraints:
            lemmas = sum(len(vocabulary.word(node.lemma)) for node in blind_tree.nodes)
            return Task(source, FreeGuide(vocabulary, min(limit, 3 * lemmas + 12)), node_ids)
        guide = Constraints(blind_tree, folder.lexicon, vocabulary, self._free_words, limit)
        self._check_fits("The sentence", guide.longest + len(vocabulary.start))
        expected = [node for node in word_order(pieces) if not blind_tree.is_silent(node)]
        own_subwords = {*source.tokens, *guide.subwords()}
        asks_again = (folder.card.scheme, track) == ("tree", "shallow")
        other_source = partial(self._other_source, blind_tree) if asks_again else None
        return Task(source, guide, node_ids, tuple(expected), own_subwords, other_source)

    def _other_source(self, tree: BlindTree, guess: int) -> Source:
        return self._vocabulary.source(linearize_blind(tree, "tree", self._other_orders[guess]))

    def _check_fits(self, what: str, subwords: int) -> None:
        if subwords > self._positions:
            raise InputError(
                f"{what} takes {subwords:,} subwords; "
                f"the model has only {self._positions:,} positions."
            )

    def _realization(self, task: Task, finished: list[Beam], signature: str) -> Realization:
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
