"""The steps from a model's input to a realization, for one loaded model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import torch

from srdemo.bart.cache import cached_weights
from srdemo.bart.device import memory_checked, release_memory, turn_on
from srdemo.bart.network import Network
from srdemo.bart.vocabulary import Vocabulary
from srdemo.bart.weights import Arithmetic, Weights
from srdemo.errors import InputError
from srdemo.languages.editing import kept_text
from srdemo.model.folder import ModelFolder
from srdemo.model.inputs import ModelInput, model_input
from srdemo.model.limits import Precision, check_length, check_settings
from srdemo.progress import Progress, no_progress
from srdemo.realize.constraints.constraint import LengthLimit, OutputWord
from srdemo.realize.constraints.order_prior import OrderPrior
from srdemo.realize.constraints.supplied_words import SuppliedWords
from srdemo.realize.constraints.tree_constraint import TreeConstraint
from srdemo.realize.passes.grammar import redecode_rule_violations
from srdemo.realize.passes.rescoring import Rescorer
from srdemo.realize.passes.retries import allow_early_breaks, retry_stuck_searches
from srdemo.realize.realization import Alternative, Realization
from srdemo.realize.search.hypothesis import Hypothesis
from srdemo.realize.search.monitor import UNMONITORED, Monitor
from srdemo.realize.search.searcher import NBestLists, Searcher, SearchTask, Tasks
from srdemo.signatures import marked_as_edited
from srdemo.trees.tree import Track, Tree
from srdemo.version import __version__

DECODER_VERSION = 5
"""Raise this whenever a change can alter an output. A test of known outputs enforces it."""
# Sentences are sorted by length within a window, so results still stream in input order.
_WINDOW = 512
# Free decoding may write this many subwords for each subword of the lemmas, plus an allowance.
_LENGTH_FACTOR, _LENGTH_ALLOWANCE = 3, 12


class Pipeline:
    """A loaded model, which `Realizer` wraps for users and the app's worker uses directly."""

    def __init__(
        self,
        folder: ModelFolder,
        device: torch.device,
        precision: Precision = "auto",
        progress: Progress = no_progress,
        shares_base: bool = False,
    ) -> None:
        """Load a model. `shares_base` keeps BART's own weights in memory for other models."""
        self.folder = folder
        arithmetic = Arithmetic.best_for(device, precision)

        def prepare() -> Weights:
            progress("Starting transformers", 0, None)
            from srdemo.realize.preparation import prepare_weights  # Importing takes seconds.

            return prepare_weights(folder, arithmetic, progress, shares_base)

        with turn_on(device), memory_checked(device, "loading the model"):
            weights = cached_weights(folder.path, arithmetic, prepare, DECODER_VERSION)
            network = Network(weights)
        self.vocabulary = Vocabulary.of(folder, weights.description.tokenizer)
        self._positions, self._precision = network.position_count, arithmetic.name
        self._supplied_words = SuppliedWords(folder.lexicon, folder.language, self.vocabulary)
        self.searcher = Searcher(network, self.vocabulary, self._supplied_words.subwords)
        self._rescorer = Rescorer(self.searcher, self.vocabulary, folder.order)
        release_memory(device)

    def signature(self, track: Track, beams: int, constraints: bool) -> str:
        fields = {
            "model": self.folder.name,
            "weights": self.folder.digest,
            "track": track,
            "scheme": self.folder.card.scheme,
            "beams": beams,
            "constraints": "on" if constraints else "off",
            "precision": self._precision,
            "decoder": DECODER_VERSION,
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())

    def realize_all(
        self,
        inputs: Sequence[Tree | ModelInput],
        track: Track,
        beams: int,
        constraints: bool,
        progress: Progress = no_progress,
        monitor: Monitor = UNMONITORED,
    ) -> Iterator[Realization | InputError]:
        """Yield a result for each input, in order: its realization, or why it was refused.

        `progress` is called after each batch, on the caller's thread.
        """
        check_settings(self.folder, track, beams)
        signature = self.signature(track, beams, constraints)

        def report(earlier: int, searched: int) -> None:
            progress("Realizing", earlier + searched, len(inputs))

        for start in range(0, len(inputs), _WINDOW):
            results: dict[int, Realization | InputError] = {}
            tasks: Tasks = {}
            for index, each in enumerate(inputs[start : start + _WINDOW]):
                monitor.before_step()
                try:
                    tasks[index] = self.prepare(self._as_input(each, track), constraints)
                except InputError as error:
                    results[index] = error
            counting = replace(monitor, after_batch=partial(report, start + len(results)))
            counting.after_batch(0)
            for index, finished in self.decode(tasks, beams, counting).items():
                results[index] = self.realization(tasks[index], finished, signature)
            yield from (results[index] for index in sorted(results))

    def prepare(self, given: ModelInput, constraints: bool) -> SearchTask:
        """Encode an input, and make the constraint that its search runs under."""
        check_length(given.word_count)
        folder, vocabulary = self.folder, self.vocabulary
        source = vocabulary.source(given.pieces)
        self.check_fits("The linearized tree", len(source.tokens))
        limit = self._positions - len(vocabulary.start)
        if not constraints:
            lemmas = sum(len(vocabulary.word(node.lemma)) for node in given.tree.nodes)
            limit = min(limit, _LENGTH_FACTOR * lemmas + _LENGTH_ALLOWANCE)
            return SearchTask(given, source, LengthLimit(vocabulary, limit))
        tree, supplied = given.said_tree, self._supplied_words
        prior = OrderPrior(tree, folder.order, folder.ngrams) if folder.dictionary else None
        constraint = TreeConstraint(
            tree, folder.language, folder.lexicon, vocabulary, supplied, limit, prior, given.kept
        )
        self.check_fits("The sentence", constraint.longest + len(vocabulary.start))
        return SearchTask(given, source, constraint, {*source.tokens, *constraint.subwords()})

    def decode(self, tasks: Tasks, beams: int, monitor: Monitor = UNMONITORED) -> NBestLists:
        """Run the first search, and then the passes that retry, rescore and check grammar.

        Each pass takes all of the tasks, so that the few sentences it is for share their steps.
        """
        language = self.folder.language
        first = allow_early_breaks(tasks, language.breaks)
        found = self.searcher.search(first, beams, monitor)
        monitor = monitor.without_counting()
        found = retry_stuck_searches(self.searcher, tasks, found, beams, monitor)
        if self.folder.card.scheme == "tree" and not self.folder.dictionary:
            found = self._rescorer.rescore_near_ties(tasks, found, beams, monitor)
        return redecode_rule_violations(self.searcher, language, tasks, found, beams, monitor)

    def realization(
        self, task: SearchTask, finished: list[Hypothesis], signature: str
    ) -> Realization:
        """Turn a task's finished hypotheses, best first, into a `Realization`."""
        constraint, given = task.constraint, task.given
        sentences = [constraint.words(each.state, each.tokens) for each in finished]
        written = [self._written(task, words) for words in sentences]
        n_best = tuple(
            Alternative(tokens=tokens, score=each.score, text=text)
            for (tokens, _, text), each in zip(written, finished, strict=True)
        )
        best = finished[0]
        scores = iter(best.token_scores)
        scored = [(word, math.exp(sum(islice(scores, word.subwords)))) for word in sentences[0]]
        scored = [
            (word, 1.0 if self._is_given(given, word) else probability)
            for word, probability in scored
            if word.text
        ]
        return Realization(
            tokens=n_best[0].tokens,
            text=n_best[0].text,
            nodes=tuple(given.id_of(word.node) for word, _ in scored),
            probabilities=tuple(probability for _, probability in scored),
            n_best=n_best,
            signature=marked_as_edited(signature, given.kept is not None),
            cut_off=isinstance(constraint, LengthLimit) and len(best.tokens) >= constraint.limit,
            spellings=written[0][1],
        )

    def _is_given(self, given: ModelInput, word: OutputWord) -> bool:
        """Tell whether an edit left the model no choice of a word's form or of its place."""
        if not (kept := given.kept) or word.node is None:
            return False
        forms = kept_text.forms_of(kept, word.node, self.folder.language)
        return len(forms) == 1 and kept.ids[word.node] not in kept.edited.places

    def _written(
        self, task: SearchTask, words: Sequence[OutputWord]
    ) -> tuple[tuple[str, ...], tuple[str, ...], str]:
        """Return a sentence's tokens, each token's part of the text, and that text."""
        language, tree = self.folder.language, task.given.tree
        said = [word[:2] for word in words if word.text]
        if (kept := task.given.kept) and isinstance(task.constraint, TreeConstraint):
            parts = kept_text.written(kept, said, language)
            tokens, spellings, _ = zip(*parts, strict=True)
            return tokens, spellings, kept_text.text_of(parts)
        tokens = tuple(language.orthography.fitted(tree, said))
        fitted = [(token, node) for token, (_, node) in zip(tokens, said, strict=True)]
        spellings = tuple(language.orthography.spellings(tree, fitted))
        return tokens, spellings, language.orthography.text_of(tree, fitted)

    def check_fits(self, what: str, subwords: int) -> None:
        """Raise `InputError` if the model has fewer positions than this many subwords."""
        if subwords > self._positions:
            raise InputError(
                f"{what} takes {subwords:,} subwords; "
                f"the model has only {self._positions:,} positions."
            )

    def _as_input(self, given: Tree | ModelInput, track: Track) -> ModelInput:
        if isinstance(given, ModelInput):
            return given
        check_length(len(given.nodes))
        return model_input(self.folder, given, track)
