"""A parser's training run, from treebanks to a parser folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from safetensors.torch import save_file

from srdemo.bart.checkpoint import read_tokenizer
from srdemo.bart.vocabulary import Vocabulary
from srdemo.errors import InputError
from srdemo.model.base import is_roberta
from srdemo.model.card import ParserCard
from srdemo.model.files import CLASSIFIERS_FILE, write_card
from srdemo.parsing.folder import ParserFolder, write_tables
from srdemo.parsing.network import position_count
from srdemo.parsing.parser import Parser
from srdemo.parsing.preparation import write_calibration
from srdemo.progress import Progress
from srdemo.training.corpus import sample
from srdemo.training.language.splitter import learn_splitter, raw_text
from srdemo.training.learner import save_adapter
from srdemo.training.parser.dev_scores import parser_score
from srdemo.training.parser.examples import (
    Example,
    bucket,
    collect_labels,
    encode_trees,
    plan_batches,
)
from srdemo.training.parser.learner import ParserLearner
from srdemo.training.parser.lemmas import learn_lemmas
from srdemo.training.recipe import Recipe
from srdemo.training.run import DEV_LOSS_SENTENCES, Run, RunOptions
from srdemo.trees.tree import Tree

_CALIBRATION_SENTENCES = 32


class ParserRun(Run):
    makes_parser = True

    def __init__(
        self, options: RunOptions, recipe: Recipe, progress: Progress, notify: Callable[[str], None]
    ) -> None:
        super().__init__(options, recipe, progress, notify)
        recipe = self.recipe
        self._text_trees = [tree for trees in self._parse_text() for tree in trees]
        self._labels = collect_labels([*self._trees, *self._text_trees])
        self._settings = recipe.in_effect_for_parser(bool(options.text_files))
        self._vocabulary = Vocabulary(read_tokenizer(self._base_folder), [], self._language.code)
        self._learner = ParserLearner(self._base_folder, self._vocabulary, self._labels, recipe)
        if isinstance(options.start_from, ParserFolder):
            self._learner.start_from(options.start_from)
        with self._memory_checked():
            self._learner.to(self._processes.device)

    def complete(self) -> ParserCard | None:
        """Train. The main process then writes the parser's folder, with dev scores on its card."""
        self.fit()
        self._processes.part()
        if not self._processes.is_main:
            return None
        card = self.save()
        if self.dev:
            options = self.options
            parser = Parser(
                options.output.resolve(), device=options.device, progress=self._progress
            )
            for corpus in self.dev:
                gold = sample(self._standardized(corpus.trees), options.dev_sentences)
                parsed = parser.parse("\n".join(map(raw_text, gold)), lines=True)
                card.scores.append(parser_score(corpus.file.name, gold, parsed.sentences))
            write_card(options.output, card)
        return card

    def fit(self) -> None:
        self._progress("Making batches", 0, None)
        recipe = self.recipe
        examples = self._examples(self._trees)
        if not examples:
            raise InputError(f"No training sentence fits the model and {recipe.max_words} words.")
        batches = plan_batches(examples, self._examples(self._text_trees), recipe)
        dev = [tree for corpus in self.dev for tree in self._standardized(corpus.trees)]
        dev = sample(dev, DEV_LOSS_SENTENCES)
        dev_batches = bucket(self._examples(dev), recipe.batch_tokens)
        run_id = self._identify(self._settings)
        self._optimise(self._learner, run_id, batches, dev_batches)

    def save(self) -> ParserCard:
        """Write the parser's folder, with no scores yet. This ends the run."""
        options, learner = self.options, self._learner
        self._progress("Learning to split words", 0, None)
        if not any(tree.no_space_after for tree in self._trees):
            self._notify("The trees have no SpaceAfter=No, so words will be split only at spaces.")
        splitter = learn_splitter(self._trees)
        write_tables(options.output, self._labels, learn_lemmas(self._trees), splitter)
        self._write_shared_files()
        save_adapter(learner.adapter, self._base.name, options.output)
        save_file(learner.classifiers.half().cpu().state_dict(), options.output / CLASSIFIERS_FILE)
        card = ParserCard(
            encoder="roberta" if is_roberta(self._base_folder) else "bart",
            language=self._language.code,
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
        if card.encoder == "bart":
            sentences = [tree.words for tree in sample(self._trees, _CALIBRATION_SENTENCES)]
            write_calibration(ParserFolder(options.output.resolve()), sentences)
        return card

    def _standardized(self, trees: Sequence[Tree]) -> list[Tree]:
        """Put dev trees in the parser's own conventions, with their words as they are."""
        standardize = self._language.grammar.standardized
        return [replace(tree, nodes=tuple(standardize(tree.nodes))) for tree in trees]

    def _examples(self, trees: Sequence[Tree]) -> list[Example]:
        short = [tree for tree in trees if len(tree.nodes) <= self.recipe.max_words]
        return [
            example
            for example in encode_trees(short, self._labels, self._vocabulary)
            if position_count(example.subwords) <= self._learner.positions
        ]
