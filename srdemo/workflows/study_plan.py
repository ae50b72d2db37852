"""From a treebank and systems to a frozen study."""

import hashlib
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from srdemo.assess.design.batches import make_batches
from srdemo.assess.design.workload import Workload, workload
from srdemo.assess.study import HUMAN, JOINER, Design, Segment, Study, System
from srdemo.errors import InputError
from srdemo.formatting.counts import count_of
from srdemo.formatting.signatures import marked_as_parsed
from srdemo.languages.language import Language
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.model.unknown_labels import unknown_label_notices
from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.runtime.settings import Settings
from srdemo.runtime.worker import Worker
from srdemo.scoring.sentence_files import read_outputs
from srdemo.trees.tracks import check_track
from srdemo.trees.tree import Tree
from srdemo.workflows.file_work import realize_file
from srdemo.workflows.study_material import Material


@dataclass(frozen=True)
class GivenOutputs:
    """A system whose outputs are at hand: one for each sentence of the material, or ""."""

    system: System
    sentences: Sequence[str]

    @classmethod
    def read(cls, name: str, data: bytes, material: Material) -> "GivenOutputs":
        sentences = read_outputs(name, data, len(material.ids), than=material.counted_in)
        digest = hashlib.sha256("\n".join(sentences).encode()).hexdigest()[:12]
        return cls(System(" ".join(name.split()), "", f"file:{digest}"), sentences)


def name_from_file(file_name: str) -> str:
    return PurePath(file_name).stem.replace(JOINER, "-")


@dataclass(frozen=True)
class StudyPlan:
    """A study before its models have run. Raises `InputError` if no study could come of it."""

    name: str
    design: Design
    material: Material
    models: Sequence[Settings]
    given: Sequence[GivenOutputs]
    rates_human: bool

    def __post_init__(self) -> None:
        self._check_systems()
        if not self._sample:
            design = self.design
            raise InputError(
                f"No sentence has {design.min_words} to {design.max_words} words, and an output "
                "from every system."
            )

    def estimate(self) -> Workload:
        """The work that it takes, or with models the most: their outputs are taken to differ."""
        texts = self._texts_at_hand()
        for model in self.models:
            name = model.system_name
            texts[name] = {i: f"{self._text_of(i)} {name}" for i in self._sample}
        return workload(self._study(texts, {}, []))

    def make(self, worker: Callable[[], Worker], progress: Progress) -> Study:
        texts, notices = self._texts_at_hand(), self.notices
        systems = {each.system.name: each.system for each in self.given}
        if self.rates_human:
            systems[HUMAN] = System(HUMAN, "", HUMAN)
        trees = {i: tree for i in self._sample if isinstance(tree := self.material.trees[i], Tree)}
        is_parsed = any(tree.prediction for tree in trees.values())
        for model in self.models:
            name, texts[model.system_name] = model.system_name, {}
            for index, result in realize_file(trees, model, worker(), progress).items():
                if isinstance(result, Realization) and result.text:
                    # Spaced as every other system is, so that raters cannot tell it by that.
                    texts[name][index] = self._language.readable(result.tokens)
                    signature = marked_as_parsed(result.signature, is_parsed)
                    systems[name] = System(name, model.track, signature)
                else:
                    cause = result if isinstance(result, InputError) else "Its output is empty."
                    notices.append(f"Sentence {index + 1} is left out for all. {name}: {cause}")
        return self._study(texts, systems, notices)

    def _study(
        self, texts: dict[str, dict[int, str]], systems: dict[str, System], notices: list[str]
    ) -> Study:
        segments = tuple(
            Segment(
                source_position=index + 1,
                source_id=self.material.ids[index],
                reference=self._language.readable(self.material.references[index].split()),
                outputs={name: by_index[index] for name, by_index in texts.items()},
            )
            for index in self._sample
            if all(index in by_index for by_index in texts.values())
        )
        if not segments:
            raise InputError(f"No sentence has an output from every system. {notices[-1]}")
        batches = make_batches(segments, self.design, self._language)
        return Study(self.name, self.design, systems, segments, batches, tuple(notices))

    @cached_property
    def _language(self) -> Language:
        return self.models[0].folder.language if self.models else DEFAULT_LANGUAGE

    def _texts_at_hand(self) -> dict[str, dict[int, str]]:
        sentences = {each.system.name: each.sentences for each in self.given}
        if self.rates_human:
            sentences[HUMAN] = self.material.references
        return {
            name: {index: self._language.readable(texts[index].split()) for index in self._sample}
            for name, texts in sentences.items()
        }

    def _text_of(self, index: int) -> str:
        return self.material.references[index] or next((g.sentences[index] for g in self.given), "")

    def _words_in(self, index: int) -> int:
        if text := self._text_of(index):
            spaced = self._language.readable(text.split()).split()
            return sum(bool(re.search(r"\w", word)) for word in spaced)
        tree = self.material.trees[index]
        return sum(node.upos != "PUNCT" for node in tree.nodes) if tree else 0

    @cached_property
    def _complete(self) -> list[int]:
        material = self.material
        return [
            index
            for index in range(len(material.ids))
            if all(each.sentences[index] for each in self.given)
            and (material.trees[index] or not self.models)
            and (material.references[index] or not material.has_references)
        ]

    @cached_property
    def _sample(self) -> list[int]:
        design, chosen = self.design, []
        for index in random.Random(design.seed).sample(self._complete, len(self._complete)):
            if design.min_words <= self._words_in(index) <= design.max_words:
                chosen.append(index)
                if len(chosen) == design.segments:
                    break
        return sorted(chosen)

    @property
    def notices(self) -> list[str]:
        notices = list(self.material.notices)
        trees = [tree for index in self._sample if (tree := self.material.trees[index])]
        for folder in dict.fromkeys(model.folder for model in self.models):
            notices += unknown_label_notices(trees, folder)
        if lacking := len(self.material.ids) - len(self._complete):
            notices.append(
                f"Left out for all systems, for want of an output, a tree or the human text: "
                f"{count_of(lacking, 'sentence')}."
            )
        design = self.design
        if len(self._sample) < design.segments:
            notices.append(
                f"Of the {design.segments:,} segments asked for, there are only "
                f"{len(self._sample):,} with {design.min_words} to {design.max_words} words."
            )
        return notices

    def _check_systems(self) -> None:
        criteria = self.design.criteria
        names = [each.system.name for each in self.given] + [m.system_name for m in self.models]
        if not names:
            raise InputError("Add a system to rate: a model, or a file of outputs.")
        for name in names:
            if not name or JOINER in name:
                raise InputError(f"A system needs a name with no “{JOINER}”, unlike “{name}”.")
            if name == HUMAN:
                raise InputError(f"The name “{HUMAN}” is kept for the human text. Rename that one.")
            if names.count(name) > 1:
                raise InputError(f"Two systems are called “{name}”. Rename one.")
        for model in self.models:
            if not self.material.format:
                raise InputError("A model needs trees. Add a treebank, or rate only output files.")
            check_track(self.material.format, model.track)
        if not self.material.has_references and ("meaning" in criteria or self.rates_human):
            raise InputError("Add the human text, or rate only the systems' readability.")
        if self.rates_human and "readability" not in criteria:
            raise InputError("The human text can be a system only for readability.")
