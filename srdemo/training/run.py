"""A training run, from treebanks to a model folder."""

import hashlib
import json
import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file

from srdemo.errors import InputError
from srdemo.progress import Progress
from srdemo.realize.base_model import locate_base, weights_hash
from srdemo.realize.card import Base, Card
from srdemo.realize.device import describe_hardware
from srdemo.realize.encoding import Vocabulary
from srdemo.realize.folder import CARD_FILE, LABEL_VECTORS_FILE, write_card, write_tables
from srdemo.realize.realizer import Realizer
from srdemo.training.batches import Batch, bucket, encode_pairs, plan_batches
from srdemo.training.corpus import read_corpus
from srdemo.training.dev_scores import sample, score_on
from srdemo.training.learner import Learner
from srdemo.training.lexicon_counts import learn_lexicon
from srdemo.training.loop import Checkpoints, Loop
from srdemo.training.order_table import learn_order_table
from srdemo.training.pairs import make_pairs
from srdemo.training.processes import Processes
from srdemo.training.recipe import Recipe
from srdemo.trees.linearize import linearize_blind
from srdemo.trees.order import OrderTable

_DEV_LOSS_SENTENCES = 100
_CHECKPOINT_FILE = "latest.pt"


@dataclass(frozen=True)
class Job:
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


class TrainingRun:
    def __init__(
        self, job: Job, recipe: Recipe, progress: Progress, notify: Callable[[str], None]
    ) -> None:
        self.job, self.recipe = job, recipe
        self._progress, self._notify = progress, notify
        _check_output(job)
        self._processes = Processes(job.device)
        self._device = self._processes.device
        progress("Reading the treebanks", 0, None)
        self.dev = [read_corpus(path, notify) for path in job.dev_files]
        corpora = [read_corpus(path, notify) for path in job.train_files]
        self._data = [corpus.file for corpus in corpora]
        self._pairs = make_pairs((t for corpus in corpora for t in corpus.trees), recipe.tracks)

        job.output.mkdir(parents=True, exist_ok=True)
        base_folder = locate_base(recipe.base, progress=progress)
        is_local = Path(recipe.base).is_dir()
        self._base = Base(
            name=str(base_folder.resolve()) if is_local else recipe.base,
            revision=None if is_local else base_folder.name,
            sha256=weights_hash(base_folder),
        )
        identity = [recipe.in_effect(), self._base.sha256, [file.sha256 for file in self._data]]
        self._run_id = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]

        progress("Learning the order of dependents", 0, None)
        with self._processes.main_first():
            self._order = self._order_table() if recipe.scheme == "tree" else {}
        pieces = (p for pair in self._pairs for p in linearize_blind(pair.tree, recipe.scheme, {}))
        labels = sorted({label for piece in pieces for label in piece.labels})
        self._vocabulary = Vocabulary(base_folder, labels)
        self._learner = Learner(base_folder, self._vocabulary, recipe).to(self._device)
        self._positions: int = self._learner.bart.config.max_position_embeddings

    def complete(self) -> Card | None:
        """Train. The main process then writes the model folder, with dev scores on its card."""
        self.fit()
        self._processes.part()
        if not self._processes.is_main:
            return None
        card = self.save()
        if self.dev:
            job = self.job
            realizer = Realizer(job.output, device=job.device, progress=self._progress)
            card.scores = [
                score_on(realizer, corpus, track, job.dev_sentences, self._progress, self._notify)
                for corpus in self.dev
                for track in card.tracks
            ]
            write_card(job.output, card)
        return card

    def fit(self) -> None:
        self._progress("Making batches", 0, None)
        recipe, job = self.recipe, self.job
        batches = plan_batches(self._pairs, self._vocabulary, self._order, recipe, self._positions)
        if not batches:
            raise InputError(f"No training sentence fits the model and {recipe.max_words} words.")
        if recipe.method == "lora" and recipe.trim_vocabulary:
            self._learner.trim_output_layer(batches)
        checkpoints = Checkpoints(
            job.checkpoints / _CHECKPOINT_FILE, self._run_id, job.checkpoint_every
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
        job, recipe, learner = self.job, self.recipe, self._learner
        if learner.adapter:
            learner.adapter.to(torch.float16)
            learner.adapter.peft_config["default"].base_model_name_or_path = self._base.name
            learner.adapter.save_pretrained(str(job.output), save_embedding_layers=False)
        else:
            learner.bart.save_pretrained(job.output)
            self._vocabulary.tokenizer.save_pretrained(job.output)
        vectors = learner.label_vectors.detach().half().cpu()
        save_file({"vectors": vectors}, job.output / LABEL_VECTORS_FILE)
        write_tables(job.output, self._vocabulary.labels, self._order, learn_lexicon(self._pairs))
        card = Card(
            language=job.language,
            scheme=recipe.scheme,
            tracks=recipe.tracks,
            method=recipe.method,
            base=self._base,
            data=self._data,
            recipe=recipe.in_effect(),
            hardware=describe_hardware(self._device)
            + f", {self._processes.count} processes" * (self._processes.count > 1),
            licence=job.licence,
            credit=job.credit,
        )
        write_card(job.output, card)
        return card

    def _order_table(self) -> OrderTable:
        """Kept with the checkpoints, as another machine may round the weights differently."""
        path = self.job.checkpoints / f"order-{self._run_id}.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".partial")
            unfinished.write_text(json.dumps(learn_order_table(self._pairs)), encoding="utf-8")
            unfinished.replace(path)
        return dict(json.loads(path.read_bytes()))

    def _dev_batches(self) -> list[Batch]:
        trees = [tree for corpus in self.dev for tree in corpus.trees]
        pairs = make_pairs(sample(trees, _DEV_LOSS_SENTENCES), self.recipe.tracks)
        examples = encode_pairs(
            pairs, self._vocabulary, self._order, self.recipe, self._positions, random.Random(0)
        )
        return bucket(examples, self.recipe.batch_tokens)


def _check_output(job: Job) -> None:
    """A model or a README there is overwritten only by the run that it came from."""
    if (job.checkpoints / _CHECKPOINT_FILE).exists() and (job.output / CARD_FILE).exists():
        return
    if job.output.is_dir() and set(job.output.resolve().iterdir()) - {job.checkpoints.resolve()}:
        raise InputError(f"{job.output} is not empty. Choose a new folder for the model.")
