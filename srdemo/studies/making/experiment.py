"""Making a frozen experiment from its table of items, and choosing a plan for a stored pool."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from srdemo.errors import InputError
from srdemo.languages.display_spacing import evenly_spaced
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.progress import Progress
from srdemo.runtime.settings import Settings
from srdemo.runtime.worker import Worker
from srdemo.studies.making.items import ItemRow
from srdemo.studies.making.plan import StudyPlan
from srdemo.studies.making.pool import Pool
from srdemo.studies.methods.registry import method_named
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.study import FILLER, Design, Segment, Study, System

_SIGNATURE = "table of items"


@dataclass(frozen=True)
class ExperimentPlan:
    """An experiment on all of a table's rows. It is used as a `StudyPlan` is."""

    name: str
    design: Design
    rows: list[ItemRow]
    models: Sequence[Settings] = ()
    language_of_models: str = FIRST_LANGUAGE

    def __post_init__(self) -> None:
        method = method_named(self.design.method)
        if not method.has_lists:
            raise InputError(
                f"A table of items is for an experiment, not for {method.terms.title}."
            )
        method.check_design(self.design)

    @property
    def most_segments(self) -> int:
        return len(self._segments())

    def sketch(self) -> Study:
        design, segments = self.design, self._segments()
        names = dict.fromkeys(name for each in segments for name in each.outputs)
        systems = {name: System(name, "", _SIGNATURE) for name in names}
        batches = method_named(design.method).make_batches(segments, design, DEFAULT_LANGUAGE)
        return Study(self.name, design, systems, segments, batches)

    def make(self, worker: Callable[[], Worker], progress: Progress) -> tuple[Study, Pool]:
        return self.sketch(), Pool([], [], rows=self.rows)

    def _segments(self) -> tuple[Segment, ...]:
        """Make a segment of each item, and then of each filler, whose id may be an item's too."""
        items: dict[str, list[ItemRow]] = {}
        for row in self.rows:
            if row.condition != FILLER:
                items.setdefault(row.item, []).append(row)
        groups = [*items.values(), *([row] for row in self.rows if row.condition == FILLER)]
        shown = evenly_spaced if self.design.spacing == "same" else str
        return tuple(
            Segment(
                source_position=rows[0].number,
                source_id=rows[0].item,
                reference="",
                outputs={row.condition: shown(row.sentence) for row in rows},
                factors={row.condition: row.factors for row in rows if row.factors},
                expected=rows[0].expected,
            )
            for rows in groups
        )


Plan = StudyPlan | ExperimentPlan


def plan_of_pool(name: str, design: Design, pool: Pool, rates_human: bool) -> Plan:
    if pool.rows:
        return ExperimentPlan(name, design, pool.rows)
    return StudyPlan.of_pool(name, design, pool, rates_human)
