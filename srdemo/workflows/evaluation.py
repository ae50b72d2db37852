"""Scoring srdemo's models and other systems' outputs on one treebank."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from srdemo.formatting.signatures import marked_as_parsed
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.model.card import model_label
from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.runtime.settings import Settings
from srdemo.runtime.worker import Worker
from srdemo.scoring.breakdown import scores_by_length
from srdemo.scoring.metrics import Scores
from srdemo.scoring.report import Report, make_report
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import Tree
from srdemo.workflows.file_work import bertscores_of_file, realize_file
from srdemo.workflows.references import ReferencedTreebank


@dataclass(frozen=True)
class Outputs:
    """One system's tokenized sentences. `causes` says why a model left one empty, by its index."""

    name: str
    sentences: list[str]
    settings: Settings | None = None
    signature: str = ""
    causes: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scored:
    outputs: Outputs
    report: Report
    by_length: dict[str, Scores]


@dataclass(frozen=True)
class Evaluation:
    """A treebank, by its file's name, and the systems to score on it."""

    name: str
    treebank: ReferencedTreebank
    models: list[Settings]
    uploads: list[Outputs]
    bertscore: bool
    warnings: list[str]

    def run(self, worker: Worker, progress: Progress) -> Iterator[Scored]:
        for outputs in self.uploads:
            yield self._scored(outputs, worker, progress)
        for settings in self.models:
            yield self._scored(self._realized(settings, worker, progress), worker, progress)

    def _realized(self, settings: Settings, worker: Worker, progress: Progress) -> Outputs:
        name = f"{model_label(settings.model.name)}, {settings.track}"
        sentences = dict(enumerate(self.treebank.sentences))
        trees = {i: each for i, each in sentences.items() if isinstance(each, Tree)}
        causes = {i: s.cause for i, s in sentences.items() if isinstance(s, BrokenSentence)}
        said, signature = [""] * len(sentences), ""
        for index, result in realize_file(trees, settings, worker, progress).items():
            if isinstance(result, Realization):
                said[index], signature = " ".join(result.tokens), result.signature
            else:
                causes[index] = str(result)
        signature = marked_as_parsed(signature, self.treebank.is_parsed)
        return Outputs(name, said, settings, signature, causes)

    def _scored(self, outputs: Outputs, worker: Worker, progress: Progress) -> Scored:
        references = list(self.treebank.scored.values())
        said = [outputs.sentences[index] for index in self.treebank.scored]
        bertscores = None
        if self.bertscore:
            bertscores = bertscores_of_file(outputs.name, said, references, worker, progress)
        language = outputs.settings.folder.language if outputs.settings else DEFAULT_LANGUAGE
        progress(f"Scoring {outputs.name}", 0, None)
        report = make_report(said, references, bertscores, language)
        if self.treebank.is_parsed:
            report = report.on_parsed_trees()
        return Scored(outputs, report, scores_by_length(outputs.sentences, self.treebank.scored))
