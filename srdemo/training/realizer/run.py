"""A training run, from treebanks to a model folder."""

import hashlib
import json
import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import TypeAdapter
from safetensors.torch import save_file

from srdemo.bart.encoding import Vocabulary
from srdemo.errors import InputError
from srdemo.languages.registry import language_called
from srdemo.model.base import locate_base, weights_hash
from srdemo.model.card import Base, Card, EarlierRun
from srdemo.model.folder import (
    CARD_FILE,
    LABEL_VECTORS_FILE,
    ModelFolder,
    write_card,
    write_tables,
)
from srdemo.progress import Progress
from srdemo.realize.realizer import Realizer
from srdemo.training.corpus import read_corpus
from srdemo.training.loop import Checkpoints, Loop
from srdemo.training.processes import Processes
from srdemo.training.realizer.batches import Batch, bucket, encode_pairs, plan_batches
from srdemo.training.realizer.dev_scores import sample, score_on
from srdemo.training.realizer.learner import Learner
from srdemo.training.realizer.lexicon_counts import learn_lexicon
from srdemo.training.realizer.order_table import NO_TABLES, OrderTables, learn_order_tables
from srdemo.training.realizer.pairs import make_pairs
from srdemo.training.recipe import Recipe
from srdemo.trees.linearize import linearize_blind

_DEV_LOSS_SENTENCES = 100
_CHECKPOINT_FILE = "latest.pt"


@dataclass(frozen=True)
class RunOptions:
    """What to train on and where to put it. Unlike the recipe, nothing here tunes the learning."""

    train_files: Sequence[Path]
    dev_files: Sequence[Path]
    output: Path
    checkpoints: Path
    checkpoint_every: int
    dev_sentences: int | None
    device: str | None
    language: str
    licence: str
    credit: str
    start_from: ModelFolder | None = None


class TrainingRun:
    def __init__(
        self, options: RunOptions, recipe: Recipe, progress: Progress, notify: Callable[[str], None]
    ) -> None:
        self.options, self.recipe = options, recipe
        self._progress, self._notify = progress, notify
        _check_output(options)
        self._processes = Processes(options.device)
        self._device = self._processes.device
        progress("Reading the treebanks", 0, None)
        self.dev = [read_corpus(path, notify) for path in options.dev_files]
        corpora = [read_corpus(path, notify) for path in options.train_files]
        self._data = [corpus.file for corpus in corpora]
        trees = (tree for corpus in corpora for tree in corpus.trees)
        self._language = language_called(options.language)
        self._pairs = make_pairs(trees, recipe.tracks, self._language, recipe.restyled_share)

        options.output.mkdir(parents=True, exist_ok=True)
        base_folder = locate_base(recipe.base, progress=progress)
        is_local = Path(recipe.base).is_dir()
        self._base = Base(
            name=str(base_folder.resolve()) if is_local else recipe.base,
            revision=None if is_local else base_folder.name,
            sha256=weights_hash(base_folder),
        )
        self._earlier_runs = _earlier_runs(options.start_from, recipe, self._base)
        identity = [recipe.in_effect(), self._base.sha256, [file.sha256 for file in self._data]]
        identity += [run.weights for run in self._earlier_runs]
        self._run_id = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]

        progress("Learning the order of dependents", 0, None)
        with self._processes.main_first():
            self._orders = self._order_tables() if recipe.scheme == "tree" else NO_TABLES
        pieces = (p for pair in self._pairs for p in linearize_blind(pair.tree, recipe.scheme, {}))
        labels = sorted({label for piece in pieces for label in piece.labels})
        self._vocabulary = Vocabulary(base_folder, labels)
        self._learner = Learner(base_folder, self._vocabulary, recipe).to(self._device)
        if options.start_from:
            self._learner.start_from(options.start_from)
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
            realizer = Realizer(options.output, device=options.device, progress=self._progress)
            card.scores = [
                score_on(
                    realizer, corpus, track, options.dev_sentences, self._progress, self._notify
                )
                for corpus in self.dev
                for track in card.tracks
            ]
            write_card(options.output, card)
        return card

    def fit(self) -> None:
        self._progress("Making batches", 0, None)
        recipe, options = self.recipe, self.options
        batches = plan_batches(
            self._pairs, self._vocabulary, self._orders.held_out, recipe, self._positions
        )
        if not batches:
            raise InputError(f"No training sentence fits the model and {recipe.max_words} words.")
        if recipe.method == "lora" and recipe.trim_vocabulary:
            self._learner.trim_output_layer(batches)
        checkpoints = Checkpoints(
            options.checkpoints / _CHECKPOINT_FILE, self._run_id, options.checkpoint_every
        )
        loop = Loop(self._learner, batches, recipe, checkpoints, self._processes)
        loop.resume()
        if loop.step:
            self._notify(f"Resuming from step {loop.step} of {len(batches)}.")
        dev_batches = self._dev_batches()
        losses: list[float] = []

        def on_step(loss: float) -> None:
            losses.append(loss)
            self._progress("Training", loop.step, len(batches))

        def on_checkpoint() -> None:
            dev = f", dev loss {loop.loss_on(dev_batches):.3f}" if dev_batches else ""
            loss = statistics.fmean(losses)
            self._notify(f"Step {loop.step} of {len(batches)}: training loss {loss:.3f}{dev}")
            losses.clear()

        self._progress("Training", loop.step, len(batches))
        loop.run(on_step, on_checkpoint)

    def save(self) -> Card:
        """Write the model folder, with no scores yet. This ends the run."""
        options, recipe, learner = self.options, self.recipe, self._learner
        if learner.adapter:
            learner.adapter.to(torch.float16)
            learner.adapter.peft_config["default"].base_model_name_or_path = self._base.name
            learner.adapter.save_pretrained(str(options.output), save_embedding_layers=False)
        else:
            learner.bart.save_pretrained(options.output)
            self._vocabulary.tokenizer.save_pretrained(options.output)
        vectors = learner.label_vectors.detach().half().cpu()
        save_file({"vectors": vectors}, options.output / LABEL_VECTORS_FILE)
        write_tables(
            options.output, self._vocabulary.labels, self._orders.whole, learn_lexicon(self._pairs)
        )
        card = Card(
            language=options.language,
            scheme=recipe.scheme,
            tracks=recipe.tracks,
            method=recipe.method,
            base=self._base,
            data=self._data,
            recipe=recipe.in_effect(),
            hardware=self._processes.describe(),
            earlier_runs=self._earlier_runs,
            licence=options.licence,
            credit=options.credit,
        )
        write_card(options.output, card)
        return card

    def _order_tables(self) -> OrderTables:
        """Kept with the checkpoints, as another machine may round the weights differently."""
        path = self.options.checkpoints / f"order-{self._run_id}.json"
        stored = TypeAdapter(OrderTables)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".partial")
            unfinished.write_bytes(stored.dump_json(learn_order_tables(self._pairs)))
            unfinished.replace(path)
        return stored.validate_json(path.read_bytes())

    def _dev_batches(self) -> list[Batch]:
        trees = [tree for corpus in self.dev for tree in corpus.trees]
        pairs = make_pairs(sample(trees, _DEV_LOSS_SENTENCES), self.recipe.tracks, self._language)
        orders = [self._orders.whole] * 2
        examples = encode_pairs(
            pairs, self._vocabulary, orders, self.recipe, self._positions, random.Random(0)
        )
        return bucket(examples, self.recipe.batch_tokens)


def _earlier_runs(start: ModelFolder | None, recipe: Recipe, base: Base) -> list[EarlierRun]:
    if start is None:
        return []
    card = start.card
    if (card.method, recipe.method) != ("lora", "lora"):
        raise InputError("--start-from goes on with an adapter. For all weights, use --base.")
    if card.base.sha256 != base.sha256:
        raise InputError(f"“{start.name}” has other base weights: give --base {card.base.name}.")
    if (rank := card.recipe.get("lora_rank")) != recipe.lora_rank:
        raise InputError(f"“{start.name}” has another rank: give --lora-rank {rank}.")
    last = EarlierRun(
        weights=start.digest, data=card.data, recipe=card.recipe, hardware=card.hardware
    )
    return [*card.earlier_runs, last]


def _check_output(options: RunOptions) -> None:
    """A model or a README there is overwritten only by the run that it came from."""
    if (options.checkpoints / _CHECKPOINT_FILE).exists() and (options.output / CARD_FILE).exists():
        return
    if options.output.is_dir() and set(options.output.resolve().iterdir()) - {
        options.checkpoints.resolve()
    }:
        raise InputError(f"{options.output} is not empty. Choose a new folder for the model.")
