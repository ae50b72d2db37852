"""What every training run does, whether it makes a realizer or a parser."""

import hashlib
import json
import math
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from srdemo.bart.device import memory_checked
from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.languages.learned.dictionary import NO_DICTIONARY, Dictionary
from srdemo.languages.registry import language_called
from srdemo.model.base import locate_base, weights_hash
from srdemo.model.card import Base, DictionaryFile
from srdemo.model.files import CARD_FILE, write_dictionary
from srdemo.parsing.folder import ParserFolder, parser_for
from srdemo.parsing.parser import Parser
from srdemo.progress import Progress
from srdemo.training.corpus import read_corpus
from srdemo.training.inheritance import (
    Start,
    credit_after,
    earlier_runs,
    licence_after,
    pinned_revision,
)
from srdemo.training.language.dictionary import learn_dictionary, read_unimorph
from srdemo.training.learner import AnyExample, Learner
from srdemo.training.loop import Checkpoints, Loop
from srdemo.training.parsed_text import parsed_corpus, spelling, with_varied_names
from srdemo.training.processes import Processes
from srdemo.training.recipe import Recipe
from srdemo.trees.formats.reader import read_bytes
from srdemo.trees.tree import Tree

DEV_LOSS_SENTENCES = 100
_CHECKPOINT_FILE = "latest.pt"
_RUN_ID_LENGTH = 16
_STEPS_TIMED = 10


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
    start_from: Start | None = None
    text_files: Sequence[Path] = ()
    held_out_files: Sequence[Path] = ()
    """Treebanks whose sentences are taken out of the text, as those of `dev_files` are."""
    text_parser: ParserFolder | None = None
    """The parser that labels the text, if it is not the usual one of the language."""
    dictionary_file: Path | None = None
    licence_files: Sequence[Path] = ()


class Run:
    """A run's treebanks, base model and processes."""

    makes_parser = False

    def __init__(
        self, options: RunOptions, recipe: Recipe, progress: Progress, notify: Callable[[str], None]
    ) -> None:
        self.options = options
        self._progress, self._notify = progress, notify
        _check_output(options)
        self._processes = Processes(options.device)
        self._language = language_called(options.language)
        progress("Reading the treebanks", 0, None)
        self.dev = [read_corpus(path, notify) for path in options.dev_files]
        corpora = [read_corpus(path, notify) for path in options.train_files]
        self._data = [corpus.file for corpus in corpora]
        self._as_annotated = [tree for corpus in corpora for tree in corpus.trees]
        self._trees = list(
            filter(None, map(self._language.grammar.training_tree, self._as_annotated))
        )
        self._dictionary, self._dictionary_file = self._read_dictionary()
        self.recipe = recipe.sized_for(sum(len(tree.nodes) for tree in self._trees))

        options.output.mkdir(parents=True, exist_ok=True)
        revision = pinned_revision(recipe.base, options.start_from)
        self._base_folder = locate_base(recipe.base, revision, progress, self.makes_parser)
        is_local = Path(recipe.base).is_dir()
        self._base = Base(
            name=str(self._base_folder.resolve()) if is_local else recipe.base,
            revision=None if is_local else self._base_folder.name,
            sha256=weights_hash(self._base_folder),
        )
        self._earlier_runs = earlier_runs(options.start_from, recipe, self._base)
        self._licence = licence_after(options.start_from, options.licence)
        self._credit = credit_after(options.start_from, options.credit)

    def _read_dictionary(self) -> tuple[Dictionary, DictionaryFile | None]:
        """Return the given dictionary, or else that of the model which the run starts from."""
        path, start = self.options.dictionary_file, self.options.start_from
        if not path:
            is_inherited = start and start.language.code == self._language.code
            return (
                (start.dictionary, start.card.dictionary)
                if start and is_inherited
                else (NO_DICTIONARY, None)
            )
        self._progress("Reading the dictionary", 0, None)
        data = read_bytes(path)
        entries = read_unimorph(data, str(path))
        sha256 = hashlib.sha256(data).hexdigest()
        file = DictionaryFile(name=path.name, sha256=sha256, forms=len(entries))
        return learn_dictionary(entries, self._trees), file

    def _parse_text(self) -> list[list[Tree]]:
        """Return the trees of each text file, and add the files to those that the card lists."""
        options = self.options
        if not options.text_files:
            return []
        held_out = [*self.dev, *(read_corpus(f, self._notify) for f in options.held_out_files)]
        barred = {spelling(tree) for corpus in held_out for tree in corpus.trees}
        labeller = options.text_parser or parser_for(self._language)
        parser = Parser(labeller.path, device=options.device, progress=self._progress)
        most = self.recipe.text_sentences
        with self._processes.main_first():
            corpora = [
                parsed_corpus(path, most, barred, labeller, parser, options.checkpoints)
                for path in options.text_files
            ]
        self._data += [corpus.file for corpus in corpora]
        return [with_varied_names(corpus.trees, self._trees) for corpus in corpora]

    def _write_shared_files(self) -> None:
        """Write the dictionary, and the licence texts that were given or are inherited."""
        options = self.options
        write_dictionary(options.output, self._dictionary)
        inherited = options.start_from.path.glob("LICENSE*") if options.start_from else ()
        for path in (*inherited, *options.licence_files):
            name = path.name if path.name.startswith("LICENSE") else f"LICENSE-{path.name}"
            shutil.copyfile(path, options.output / name)

    def _identify(self, settings: dict[str, object]) -> str:
        """Hash all that decides the weights, so that no other run resumes this one."""
        earlier_weights = [run.weights for run in self._earlier_runs]
        data = [file.sha256 for file in self._data]
        data += [self.options.text_parser.digest] if self.options.text_parser else []
        identity = json.dumps([settings, self._base.sha256, data, *earlier_weights])
        return hashlib.sha256(identity.encode()).hexdigest()[:_RUN_ID_LENGTH]

    def _optimise(
        self,
        learner: Learner,
        run_id: str,
        batches: Sequence[list[AnyExample]],
        dev_batches: Sequence[list[AnyExample]],
    ) -> None:
        """Train on the batches that follow the checkpoint, and report the losses."""
        options = self.options
        path = options.checkpoints / _CHECKPOINT_FILE
        checkpoints = Checkpoints(path, run_id, options.checkpoint_every)
        with self._memory_checked():
            loop = Loop(learner, batches, self.recipe, checkpoints, self._processes)
            loop.resume()
        if loop.step:
            self._notify(f"Resuming from step {loop.step} of {len(batches)}.")
        losses: list[float] = []
        first_step, started = loop.step, time.monotonic()

        def on_step(loss: float) -> None:
            losses.append(loss)
            if loop.step == first_step + _STEPS_TIMED:
                seconds_a_step = (time.monotonic() - started) / _STEPS_TIMED
                minutes = math.ceil(seconds_a_step * (len(batches) - loop.step) / 60)
                self._notify(f"Training will take about {count_of(minutes, 'minute')} more.")
            self._progress("Training", loop.step, len(batches))

        def on_checkpoint() -> None:
            dev = f", dev loss {loop.loss_on(dev_batches):.3f}" if dev_batches else ""
            loss = statistics.fmean(losses)
            self._notify(f"Step {loop.step} of {len(batches)}: training loss {loss:.3f}{dev}")
            losses.clear()

        self._progress("Training", loop.step, len(batches))
        with self._memory_checked():
            loop.run(on_step, on_checkpoint)

    def _memory_checked(self) -> AbstractContextManager[None]:
        return memory_checked(self._processes.device, "training", ", use smaller batches")


def _check_output(options: RunOptions) -> None:
    """Refuse an output folder that holds anything but this run's own files."""
    if (options.checkpoints / _CHECKPOINT_FILE).exists() and (options.output / CARD_FILE).exists():
        return
    if options.output.is_dir() and set(options.output.resolve().iterdir()) - {
        options.checkpoints.resolve()
    }:
        raise InputError(f"{options.output} is not empty. Choose a new folder for the model.")
