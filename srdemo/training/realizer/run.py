"""A realizer's training run, from treebanks to a model folder."""

import random
from collections.abc import Callable, Sequence
from itertools import chain

from pydantic import TypeAdapter
from safetensors.torch import save_file

from srdemo.bart.checkpoint import copy_tokenizer, read_tokenizer
from srdemo.bart.vocabulary import Vocabulary
from srdemo.errors import InputError
from srdemo.languages.learned.ngrams import count_ngrams
from srdemo.languages.registry import is_learned
from srdemo.model.card import Card
from srdemo.model.files import write_card
from srdemo.model.folder import (
    LABEL_VECTORS_FILE,
    ModelFolder,
    write_language,
    write_ngrams,
    write_tables,
)
from srdemo.model.limits import check_language_has
from srdemo.progress import Progress
from srdemo.realize.realizer import Realizer
from srdemo.training.corpus import sample
from srdemo.training.language.tables import learn_language, score_tables
from srdemo.training.learner import save_adapter
from srdemo.training.realizer.batches import Batch, bucket, encode_pairs, plan_batches
from srdemo.training.realizer.dev_scores import score_on
from srdemo.training.realizer.learner import RealizerLearner
from srdemo.training.realizer.lexicon_counts import learn_lexicon
from srdemo.training.realizer.order_table import NO_TABLES, OrderTables, learn_order_tables
from srdemo.training.realizer.pairs import TrainingPair, make_pairs, with_fewer_shallow
from srdemo.training.realizer.text_pairs import choose_pairs
from srdemo.training.recipe import Recipe
from srdemo.training.run import DEV_LOSS_SENTENCES, Run, RunOptions
from srdemo.trees.linearize import linearize_blind
from srdemo.trees.tree import Tree

_AS_ANNOTATED_EVERY = 3


class TrainingRun(Run):
    def __init__(
        self, options: RunOptions, recipe: Recipe, progress: Progress, notify: Callable[[str], None]
    ) -> None:
        super().__init__(options, recipe, progress, notify)
        recipe = self.recipe
        for track in recipe.tracks:
            check_language_has(self._language, track)
        self._pairs = self._pairs_of(self._in_both_conventions())
        self._texts = self._parse_text()
        self._text_pairs = list(map(self._pairs_of, self._texts))
        self._settings = recipe.in_effect(bool(options.text_files))
        self._run_id = self._identify(self._settings)

        self._orders = NO_TABLES
        if recipe.scheme == "tree":
            progress("Learning the order of dependents", 0, None)
            with self._processes.main_first():
                self._orders = self._order_tables()
        self._drawn_from, *texts = (
            with_fewer_shallow(pairs, recipe.shallow_share, recipe.seed)
            for pairs in (self._pairs, *self._text_pairs)
        )
        words = recipe.text_ratio * recipe.epochs * sum(len(p.words) for p in self._drawn_from)
        self._chosen = choose_pairs(
            texts, self._orders.held_out, words, recipe.seed, bool(self._dictionary)
        )
        trained = [*self._pairs, *self._chosen]
        pieces = (p for pair in trained for p in linearize_blind(pair.tree, recipe.scheme, {}))
        labels = sorted({label for piece in pieces for label in piece.labels})
        self._vocabulary = Vocabulary(
            read_tokenizer(self._base_folder), labels, self._language.code
        )
        self._learner = RealizerLearner(self._base_folder, self._vocabulary, recipe)
        with self._memory_checked():
            self._learner.to(self._processes.device)
        if isinstance(options.start_from, ModelFolder):
            self._learner.start_from(options.start_from)
        self._subwords: set[int] = set()
        self._positions: int = self._learner.bart.config.max_position_embeddings

    def complete(self) -> Card | None:
        """Train. The main process then writes the model folder, with dev scores on its card."""
        self.fit()
        self._processes.part()
        if not self._processes.is_main:
            return None
        card = self.save()
        if self.dev:
            options = self.options
            realizer = Realizer(
                options.output.resolve(), device=options.device, progress=self._progress
            )
            folder = ModelFolder(options.output.resolve())
            if is_learned(self._language):
                card.table_scores = [score_tables(folder, corpus) for corpus in self.dev]
            card.scores = [
                score_on(
                    realizer,
                    folder,
                    corpus,
                    track,
                    options.dev_sentences,
                    self._progress,
                    self._notify,
                )
                for corpus in self.dev
                for track in card.tracks
            ]
            write_card(options.output, card)
        return card

    def fit(self) -> None:
        self._progress("Making batches", 0, None)
        recipe = self.recipe
        batches = plan_batches(
            self._drawn_from,
            self._vocabulary,
            self._orders.held_out,
            recipe,
            self._positions,
            self._chosen,
        )
        if not batches:
            raise InputError(f"No training sentence fits the model and {recipe.max_words} words.")
        self._subwords = {token for batch in batches for each in batch for token in each.target}
        if recipe.method == "lora" and recipe.trim_vocabulary:
            self._learner.trim_output_layer(batches)
        self._optimise(self._learner, self._run_id, batches, self._dev_batches())

    def save(self) -> Card:
        """Write the model folder, with no scores yet. This ends the run."""
        options, recipe, learner = self.options, self.recipe, self._learner
        if learner.adapter:
            save_adapter(learner.adapter, self._base.name, options.output)
        else:
            learner.bart.save_pretrained(options.output)
            copy_tokenizer(self._base_folder, options.output)
        vectors = learner.label_vectors.detach().half().cpu()
        save_file({"vectors": vectors}, options.output / LABEL_VECTORS_FILE)
        write_tables(
            options.output,
            self._vocabulary.labels,
            self._orders.whole,
            learn_lexicon([*self._pairs, *self._chosen], self._dictionary),
        )
        self._write_shared_files()
        if self._dictionary:
            trees = chain(self._trees, *self._texts)
            write_ngrams(options.output, count_ngrams(tree.words for tree in trees))
        if is_learned(self._language):
            self._progress(f"Learning the forms and spacing of {self._language.name}", 0, None)
            tables = learn_language(self._trees, self._pairs)
            write_language(options.output, tables, self._trained_subwords())
        card = Card(
            language=options.language,
            scheme=recipe.scheme,
            tracks=recipe.tracks,
            method=recipe.method,
            base=self._base,
            data=self._data,
            dictionary=self._dictionary_file,
            recipe=self._settings,
            hardware=self._processes.describe(),
            earlier_runs=self._earlier_runs,
            licence=self._licence,
            credit=self._credit,
        )
        write_card(options.output, card)
        return card

    def _trained_subwords(self) -> list[int]:
        """List the subwords that this run and those before it said. mBART needs no such list."""
        if self._vocabulary.is_multilingual:
            return []
        start = self.options.start_from
        earlier = start.trained_subwords if isinstance(start, ModelFolder) else []
        return sorted(self._subwords.union(earlier))

    def _in_both_conventions(self) -> list[Tree]:
        """Leave some trees as they were annotated, since users paste such trees too."""
        standardize = self._language.grammar.training_tree
        return [
            standard if place % _AS_ANNOTATED_EVERY else tree
            for place, tree in enumerate(self._as_annotated)
            if (standard := standardize(tree))
        ]

    def _pairs_of(self, trees: Sequence[Tree]) -> list[TrainingPair]:
        return make_pairs(trees, self.recipe.tracks, self._language, self.recipe.restyled_share)

    def _all_pairs(self) -> list[TrainingPair]:
        return [*self._pairs, *(pair for source in self._text_pairs for pair in source)]

    def _order_tables(self) -> OrderTables:
        """Learn the order tables once, and keep them: another machine may round differently."""
        path = self.options.checkpoints / f"order-{self._run_id}.json"
        stored = TypeAdapter(OrderTables)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".partial")
            unfinished.write_bytes(stored.dump_json(learn_order_tables(self._all_pairs())))
            unfinished.replace(path)
        return stored.validate_json(path.read_bytes())

    def _dev_batches(self) -> list[Batch]:
        trees = [tree for corpus in self.dev for tree in corpus.trees]
        pairs = make_pairs(sample(trees, DEV_LOSS_SENTENCES), self.recipe.tracks, self._language)
        orders = [self._orders.whole] * 2
        examples = encode_pairs(
            pairs, self._vocabulary, orders, self.recipe, self._positions, random.Random(0)
        )
        return bucket(examples, self.recipe.batch_tokens)
