"""A run of the Evaluate page: srdemo's models and uploaded outputs, scored on one treebank."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from srdemo.evaluation.languages import check_language
from srdemo.evaluation.references import ReferencedTreebank
from srdemo.evaluation.relations import Relations, relations_in
from srdemo.languages.display_spacing import Written
from srdemo.model.card import model_label
from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.runtime.file_work import bertscores_of_file, realize_file
from srdemo.runtime.settings import Settings
from srdemo.runtime.worker import Worker
from srdemo.scoring.breakdown import scores_by_length
from srdemo.scoring.metrics import Scores
from srdemo.scoring.report import Report
from srdemo.scoring.sentence_files import SentenceFile
from srdemo.signatures import marked_as_parsed
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import Tree


@dataclass(frozen=True)
class Outputs:
    """One system's sentences, ready to score, and its settings if it is one of srdemo's models.

    A model's `relations` are those of its words, by the sentence's index.
    """

    file: SentenceFile
    settings: Settings | None = None
    relations: Mapping[int, Relations] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.file.name


@dataclass(frozen=True)
class Scored:
    """One system's outputs with their report, and their scores by the references' length."""

    outputs: Outputs
    report: Report
    by_length: dict[str, Scores]


@dataclass(frozen=True)
class Evaluation:
    """A treebank, by its file's name, and the systems to score on it.

    `kept` are an earlier run's results on the same treebank, which need not be made again.
    """

    name: str
    treebank: ReferencedTreebank
    models: list[Settings]
    uploads: list[Outputs]
    bertscore: bool
    warnings: list[str]
    kept: list[Scored] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_language(self.treebank.trees, self.models)

    @property
    def systems(self) -> list[Scored | Outputs | Settings]:
        """The finished systems, then the rest. An upload replaces a kept file of its name."""
        uploads = {each.name: each for each in self.uploads}
        kept = [s for s in self.kept if uploads.get(s.outputs.name, s.outputs) == s.outputs]
        done = [each.outputs for each in kept]
        return [
            *kept,
            *(each for each in self.uploads if each not in done),
            *(each for each in self.models if each not in [outputs.settings for outputs in done]),
        ]

    def run(self, worker: Worker, progress: Progress) -> Iterator[Scored]:
        """Yield each system's results as soon as they are ready."""
        for each in self.systems:
            if isinstance(each, Settings):
                yield self._scored(self._realized(each, worker, progress), worker, progress)
            elif isinstance(each, Outputs):
                yield self._scored(each, worker, progress)
            elif self.bertscore == (each.report.scores.bertscore is not None):
                yield each
            else:
                yield self._scored(each.outputs, worker, progress)

    def _realized(self, settings: Settings, worker: Worker, progress: Progress) -> Outputs:
        name = f"{model_label(settings.model.name)}, {settings.track}"
        sentences = dict(enumerate(self.treebank.sentences))
        trees = {i: each for i, each in sentences.items() if isinstance(each, Tree)}
        causes = {i: s.cause for i, s in sentences.items() if isinstance(s, BrokenSentence)}
        said, signature = [""] * len(sentences), ""
        texts: list[Written] = [""] * len(sentences)
        relations = {}
        for index, result in realize_file(trees, settings, worker, progress).items():
            if isinstance(result, Realization):
                said[index], signature = " ".join(result.tokens), result.signature
                texts[index] = result.text
                relations[index] = relations_in(result, trees[index], settings)
            else:
                causes[index] = str(result)
        signature = marked_as_parsed(signature, self.treebank.file.is_parsed)
        file = SentenceFile(name, said, texts, broken=causes, signature=signature, has_tokens=True)
        return Outputs(self.treebank.references.tokenized(file), settings, relations)

    def _scored(self, outputs: Outputs, worker: Worker, progress: Progress) -> Scored:
        references, file = self.treebank.references, outputs.file
        bertscores = None
        if self.bertscore:
            said, wanted = references.counted(file), list(references.scored.values())
            bertscores = bertscores_of_file(file.name, said, wanted, worker, progress)
        progress(f"Scoring {file.name}", 0, None)
        report = references.report(file, bertscores)
        return Scored(outputs, report, scores_by_length(file.sentences, references.scored))
