"""Finished texts to sample a study from, kept with it so that its draft can be sampled again."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import TypeAdapter

from srdemo.scoring.sentence_files import SentenceFile
from srdemo.studies.making.items import ItemRow
from srdemo.studies.making.material import GivenOutputs, Material, name_from_file
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.spans import Relations
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import HUMAN, Study, System


@dataclass(frozen=True)
class PooledSentence:
    """A sentence, its place in its file, and its outputs. A missing output is ""."""

    position: int
    sent_id: str
    reference: str
    outputs: list[str]
    relations: list[Relations] = field(default_factory=list)


@dataclass(frozen=True)
class Pool:
    """Sentences, each with its outputs in the order of `systems`, and their language's code.

    An experiment from a table has that table's `rows` instead.
    """

    systems: list[System]
    sentences: list[PooledSentence]
    notices: tuple[str, ...] = ()
    language: str = FIRST_LANGUAGE
    rows: list[ItemRow] = field(default_factory=list)

    @classmethod
    def of_sample(cls, study: Study) -> Self:
        systems = [each for each in study.systems.values() if each.name != HUMAN]
        sentences = [
            PooledSentence(
                each.source_position,
                each.source_id,
                each.reference,
                [each.outputs[system.name] for system in systems],
            )
            for each in study.segments
        ]
        return cls(systems, sentences)

    @property
    def material(self) -> Material:
        return Material(
            ids=[each.sent_id for each in self.sentences],
            positions=[each.position for each in self.sentences],
            trees=[None] * len(self.sentences),
            references=[each.reference for each in self.sentences],
            notices=self.notices,
            language=self.language,
        )

    @property
    def given(self) -> list[GivenOutputs]:
        return [
            GivenOutputs(
                system,
                [each.outputs[place] for each in self.sentences],
                relations={
                    n: s.relations[place] for n, s in enumerate(self.sentences) if s.relations
                },
            )
            for place, system in enumerate(self.systems)
        ]

    def outputs_in(self, file: SentenceFile, by_position: bool = False) -> GivenOutputs:
        """Match a further system's file to the pool, which may hold only some of its sentences."""
        material = self.material
        references = [each.reference for each in self.sentences]
        own = SentenceFile.of_lines("the study", references, material.ids)
        is_sample = material.positions != list(range(1, len(references) + 1))
        if is_sample and len(file.sentences) >= max(material.positions):
            by_id = {sent_id: place for place, sent_id in enumerate(file.ids)}
            pairs = zip(material.ids, material.positions, strict=True)
            places = [by_id.get(sent_id, position - 1) for sent_id, position in pairs]
            file = replace(
                file,
                sentences=[file.sentences[place] for place in places],
                texts=[file.texts[place] for place in places],
                ids=[file.ids[place] for place in places if file.ids],
                broken={
                    new: file.broken[old] for new, old in enumerate(places) if old in file.broken
                },
            )
        name = name_from_file(file.name)
        return GivenOutputs.of_file(name, file, replace(material, file=own), by_position)

    def packed(self) -> bytes:
        return zlib.compress(POOL.dump_json(self))


POOL = TypeAdapter(Pool)


def stored_pool(studies: Studies, name: str) -> Pool:
    """Return a study's pool. One stored without a pool gives only its sampled sentences."""
    if packed := studies.pool(name):
        return POOL.validate_json(zlib.decompress(packed))
    return Pool.of_sample(studies.get(name).study)
