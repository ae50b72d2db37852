"""Making a frozen study from its sentences and systems."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.evaluation.languages import check_language
from srdemo.evaluation.relations import relations_in
from srdemo.languages.display_spacing import Written, evenly_spaced, finished
from srdemo.languages.language import Language
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.languages.scripts import count_words
from srdemo.model.unknown_labels import unknown_label_notices
from srdemo.progress import Progress
from srdemo.realize.realization import Realization
from srdemo.runtime.file_work import realize_file
from srdemo.runtime.settings import Settings
from srdemo.runtime.worker import Worker
from srdemo.signatures import marked_as_parsed
from srdemo.studies.batches.dealing import likeness
from srdemo.studies.making.material import GivenOutputs, Material
from srdemo.studies.making.pool import Pool, PooledSentence, stored_pool
from srdemo.studies.methods.method import Method
from srdemo.studies.methods.registry import method_named
from srdemo.studies.spans import Relations
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import FILLER, HUMAN, JOINER, Design, Screening, Segment, Study, System
from srdemo.trees.tracks import check_track

_FEWEST_REALIZED_IN_A_ROUND = 25


class _Output(NamedTuple):
    text: str
    relations: Relations = ()


_Texts = dict[System, dict[int, _Output]]


@dataclass(frozen=True)
class StudyPlan:
    """A study before its models have run. Raises `InputError` if no study could come of it."""

    name: str
    design: Design
    material: Material
    models: Sequence[Settings]
    given: Sequence[GivenOutputs]
    rates_human: bool
    language: Language = DEFAULT_LANGUAGE
    """The texts' language, used when the plan has no model to name it."""

    def __post_init__(self) -> None:
        self._method.check_design(self.design)
        self._check_systems()
        if not self._sample:
            design = self.design
            differing = ", on which they differ" if self._samples_differing else ""
            raise InputError(
                f"No sentence has {design.min_words} to {design.max_words} words, and an output "
                f"from every system{differing}."
            )

    @classmethod
    def of_pool(
        cls,
        name: str,
        design: Design,
        pool: Pool,
        rates_human: bool,
        language: Language = DEFAULT_LANGUAGE,
    ) -> Self:
        return cls(name, design, pool.material, [], pool.given, rates_human, language)

    @property
    def language_of_models(self) -> str:
        return self.models[0].folder.card.language if self.models else self.material.language

    @property
    def most_segments(self) -> int:
        """Count the sentences that the design could sample. Any model's outputs may all differ."""
        is_screened = self._samples_differing and not self.models
        return len(self._differing if is_screened else list(self._fitting()))

    def sketch(self) -> Study:
        """Return the study without running any model, as if all the models' outputs differed."""
        names = [model.system_name for model in self.models]
        texts = {
            System(name, "", ""): {i: _Output(f"{self._text_of(i)} {name}") for i in self._sample}
            for name in names
        }
        return self._study_of(self._pool(texts, self._sample, [])) if names else self._study()

    def make(self, worker: Callable[[], Worker], progress: Progress) -> tuple[Study, Pool]:
        """Run the models, and return the study with the pool that it was sampled from."""
        if not self.models:
            return self._study(), self._pool({}, self._complete, [])
        texts: _Texts = {}
        notices: list[str] = []
        realized: list[int] = []
        candidates, wanted = self._fitting(), self.design.segments
        while indexes := list(islice(candidates, wanted)):
            realized += self._realize(indexes, texts, notices, worker(), progress)
            found = sum(self._differs(index, texts) for index in realized)
            if not self._samples_differing or found >= self.design.segments:
                break
            wanted = max(_FEWEST_REALIZED_IN_A_ROUND, self.design.segments - found)
        if not realized:
            raise InputError(f"No sentence has an output from every system. {notices[-1]}")
        pool = self._pool(texts, sorted(realized), notices)
        return self._study_of(pool), pool

    @property
    def notices(self) -> list[str]:
        notices, design = self._notices_of_sources(), self.design
        if len(self._sample) < design.segments:
            differing = " on which the systems differ" if self._samples_differing else ""
            notices.append(
                f"Of the {design.segments:,} segments asked for, there are only "
                f"{len(self._sample):,} with {design.min_words} to {design.max_words} words"
                f"{differing}."
            )
        return notices

    def _realize(
        self,
        indexes: list[int],
        texts: _Texts,
        notices: list[str],
        worker: Worker,
        progress: Progress,
    ) -> list[int]:
        """Add each model's outputs to `texts`, and return the indexes that all could realize."""
        trees = {index: tree for index in indexes if (tree := self.material.trees[index])}
        is_parsed = any(tree and tree.prediction for tree in self.material.trees)
        failed = set()
        for model in self.models:
            name = model.system_name
            for index, result in realize_file(trees, model, worker, progress).items():
                if isinstance(result, Realization) and result.text:
                    system = System(
                        name, model.track, marked_as_parsed(result.signature, is_parsed)
                    )
                    system = next((each for each in texts if each.name == name), system)
                    relations = relations_in(result, trees[index], model)
                    texts.setdefault(system, {})[index] = _Output(result.text, relations)
                else:
                    cause = result if isinstance(result, InputError) else "Its output is empty."
                    notices.append(f"Sentence {index + 1} is left out for all. {name}: {cause}")
                    failed.add(index)
        return [index for index in indexes if index not in failed]

    def _pool(self, texts: _Texts, indexes: list[int], notices: list[str]) -> Pool:
        sentences = [
            PooledSentence(
                self.material.positions[index],
                self.material.ids[index],
                self._finished(self.material.references[index]),
                [each.text for each in outputs],
                [each.relations for each in outputs] * any(each.relations for each in outputs),
            )
            for index, outputs in ((index, self._outputs(index, texts)) for index in indexes)
        ]
        systems = [*(each.system for each in self.given), *texts]
        notices = [*self._notices_of_sources(), *notices]
        return Pool(systems, sentences, tuple(notices), self.language_of_models)

    def _study_of(self, pool: Pool) -> Study:
        plan = self.of_pool(self.name, self.design, pool, self.rates_human, self._language)
        return plan._study()

    def _study(self) -> Study:
        """Build the study from the outputs at hand. The plan must have no models left to run."""
        systems = {each.system.name: each.system for each in self.given}
        sources = {each.system.name: each.sentences for each in self.given}
        if self.rates_human:
            systems[HUMAN], sources[HUMAN] = System(HUMAN, "", HUMAN), self.material.references
        segments = tuple(
            Segment(
                source_position=self.material.positions[index],
                source_id=self.material.ids[index],
                reference=self._shown(self.material.references[index]),
                outputs={name: self._shown(texts[index]) for name, texts in sources.items()},
                relations={
                    each.system.name: relations
                    for each in self.given
                    if self._method.keeps_relations and (relations := each.relations.get(index))
                },
            )
            for index in self._sample
        )
        screening = None
        if self._samples_differing:
            compared = [name for name in systems if name != HUMAN or len(self.given) == 1]
            screening = Screening(len(list(self._fitting())), len(self._differing), tuple(compared))
        batches = self._method.make_batches(segments, self.design, self._language)
        notices = tuple(self.notices)
        return Study(self.name, self.design, systems, segments, batches, notices, screening)

    @property
    def _method(self) -> Method:
        return method_named(self.design.method)

    @property
    def _samples_differing(self) -> bool:
        return self.design.only_differing or self._method.needs_differing_outputs

    @cached_property
    def _language(self) -> Language:
        return self.models[0].folder.language if self.models else self.language

    def _finished(self, written: Written) -> str:
        if isinstance(written, str):
            return written
        return finished(written, self._language if self.models else self.material.language_of_texts)

    def _shown(self, written: Written) -> str:
        text = self._finished(written)
        return evenly_spaced(text) if self.design.spacing == "same" else text

    def _outputs(self, index: int, texts: _Texts) -> list[_Output]:
        at_hand = [
            _Output(self._finished(each.sentences[index]), each.relations.get(index, ()))
            for each in self.given
        ]
        return at_hand + [by_index[index] for by_index in texts.values()]

    def _differs(self, index: int, texts: _Texts) -> bool:
        """Return whether two systems differ here. A lone one is compared with the human text."""
        outputs: list[Written] = [each.text for each in self._outputs(index, texts)]
        if len(outputs) == 1:
            outputs.append(self.material.references[index])
        return len({likeness(self._shown(o), self.design, self._language) for o in outputs}) > 1

    def _text_of(self, index: int) -> str:
        written = self.material.references[index] or next(
            (g.sentences[index] for g in self.given), ""
        )
        return self._finished(written)

    def _words_in(self, index: int) -> int:
        if text := self._text_of(index):
            return count_words(text)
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

    def _fitting(self) -> Iterator[int]:
        """Yield the indexes of complete sentences of the right length, shuffled by the seed."""
        design = self.design
        shuffled = random.Random(design.seed).sample(self._complete, len(self._complete))
        return (i for i in shuffled if design.min_words <= self._words_in(i) <= design.max_words)

    @cached_property
    def _differing(self) -> list[int]:
        return [index for index in self._fitting() if self._differs(index, {})]

    @cached_property
    def _sample(self) -> list[int]:
        is_screened = self._samples_differing and not self.models
        return sorted(
            islice(self._differing if is_screened else self._fitting(), self.design.segments)
        )

    def _notices_of_sources(self) -> list[str]:
        notices = [*self.material.notices, *(n for each in self.given for n in each.notices)]
        trees = [tree for index in self._sample if (tree := self.material.trees[index])]
        for folder in dict.fromkeys(model.folder for model in self.models):
            notices += unknown_label_notices(trees, folder)
        if lacking := len(self.material.ids) - len(self._complete):
            notices.append(
                "Left out for all systems, because an output, a tree or the human text is missing: "
                f"{count_of(lacking, 'sentence')}."
            )
        return notices

    def _check_systems(self) -> None:
        design = self.design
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
        check_language(list(filter(None, self.material.trees)), self.models)
        with_reference = list(map(design.shows_reference, design.criteria))
        if not self.material.has_references and (any(with_reference) or self.rates_human):
            raise InputError("Add the human text, or rate only the systems' readability.")
        if self.rates_human and all(with_reference):
            raise InputError("The human text can be a system only where no reference is shown.")
        if (
            len(names) == 1
            and self._method.needs_differing_outputs
            and (any(with_reference) or not self.rates_human)
        ):
            raise InputError(f"A {self._method.terms.in_a_paper} needs two systems. Add another.")
        if self._method.has_lists and (FILLER in names or len(names) + self.rates_human < 2):
            raise InputError(
                "An experiment needs a file for each of two conditions or more. For fillers, give "
                "one table of items instead."
            )
        if len(names) == 1 and design.only_differing and not self.material.has_references:
            raise InputError("To differ, a system needs another one, or the human text.")


def most_segments_of(studies: Studies, study: Study) -> int:
    """Count the sentences that a stored study's design could sample from its pool."""
    pool = stored_pool(studies, study.name)
    fitting = StudyPlan.of_pool(study.name, study.design, pool, HUMAN in study.systems)
    return max(fitting.most_segments, len(study.segments))
