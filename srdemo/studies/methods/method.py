"""What every rating method provides.

Every command and the rating server load all the methods. So a method imports pandas, scipy and the
analysis only inside the functions that need them.
"""

from __future__ import annotations

import inspect
import math
import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.languages.language import Language
from srdemo.studies.batches.dealing import Dealer
from srdemo.studies.criteria import Criterion, Practice
from srdemo.studies.figures import Table
from srdemo.studies.phrasebook import Phrasebook
from srdemo.studies.ratings import FEWEST_PAIRS, ItemType, Response
from srdemo.studies.study import Batch, BatchItem, Design, Screening, Segment, Study

if TYPE_CHECKING:
    import pandas as pd

    from srdemo.studies.analysis.raters import RaterCheck
    from srdemo.studies.analysis.results import Analysis, Options, Ranking


@dataclass(frozen=True)
class Spread:
    """How much the difference between two systems' outputs varies, as standard deviations.

    It varies between `sentences`, and between `ratings` of one sentence. Both are in points.
    """

    sentences: float
    ratings: float
    source: str = "assumed"

    def of_a_mean(self, ratings_per_item: float) -> float:
        """Return the standard deviation of one sentence's mean over this many ratings."""
        return math.sqrt(self.sentences**2 + self.ratings**2 / ratings_per_item)


class Work(NamedTuple):
    """A published work. `cited_as` is how a text names it, and `authors` are in BibTeX's form."""

    cited_as: str
    authors: str
    title: str
    venue: str
    volume: str = ""
    pages: str = ""

    @property
    def year(self) -> str:
        return self.cited_as[-4:]


class Phrases(NamedTuple):
    """The names of the phrasebook's phrases that explain a method to raters."""

    instructions: str
    task: str
    task_with_reference: str
    how_to_answer: str


class Figure(NamedTuple):
    """The names of one of a system's figures: in a table, as a CSV column and in LaTeX."""

    heading: str
    column: str
    latex: str


class Instrument(NamedTuple):
    """A method's answers to the Human Evaluation Datasheet's questions on one criterion."""

    what_is_shown: str
    absolute_or_relative: str
    size: int
    values: str
    presentation: str
    prompt: str
    form_of_response: str


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The words that pages and reports use for a method. `direct.py` has an example of each."""

    title: str
    in_a_paper: str
    in_the_form: str
    how_rated: str
    item: str
    identical_outputs: str
    rater_test: str
    rater_figure: str
    figures: tuple[Figure, Figure]
    figures_in_latex: str
    intervals_over: str
    about_ranking: str
    about_difference: str
    unit_of_difference: str
    tested_values: str
    aggregation: str
    """A sentence for a paper, in which `{ratings}` stands for "120 ratings"."""
    alpha: str
    """An alpha's figures, in which `{z}` and `{raw}` stand for the numbers."""
    about_intervals: str = ""
    about_raters: str = "Damaged copies must score below their originals."
    system: str = "system"
    segment: str = "segment"
    controls: str = "damaged copies"
    fewest_controls: int = FEWEST_PAIRS
    works: tuple[Work, ...] = ()
    """The works that these terms cite."""


class Method(ABC):
    """A way of rating: it makes items, reads responses, analyzes them and describes itself."""

    name: str
    terms: Terms
    assumed_spread: Spread
    """The spread that a study's power is worked out from when there is no pilot."""
    test_efficiency = 1.0
    """The paired test's efficiency against the t-test, on this method's differences."""
    seconds_an_item = 12
    items_for_each_damaged_copy = 10
    practice_texts: tuple[str, ...] = ("output",)
    """The fields of a `Practice` item that this method needs."""
    needs_practice = False
    """Whether a criterion with no practice of this method's kind borrows a built-in one's."""
    keeps_relations = False
    """Whether a study keeps the relation of each word of a model's outputs."""
    has_lists = False
    """Whether a batch is a Latin square list, of which each should be finished equally often."""
    needs_differing_outputs = False
    """Whether only a sentence with two different outputs can make an item."""
    rates_human_text = True
    """Whether the form for a new study offers the human text as one more system, unasked."""
    has_rank_sum_test = True
    fits_appraise = False

    @property
    def template(self) -> Path:
        """Return the Jinja template of an item's screen, which lies beside the method's module."""
        return Path(inspect.getfile(type(self))).with_suffix(".html")

    def can_show(self, practice: Practice) -> bool:
        parts = ("other", "mark")
        return all(bool(getattr(practice, part)) == (part in self.practice_texts) for part in parts)

    @abstractmethod
    def phrases(self, design: Design) -> Phrases:
        """Name the phrases that explain the method to raters."""

    def script_data(
        self, design: Design, book: Phrasebook, output: str, practice_mark: str
    ) -> dict[str, object]:
        """Return what the Rate page's script needs to know of an item, beyond its scale."""
        return {}

    def check_design(self, design: Design) -> None:
        """Raise `InputError` for settings that this method cannot follow."""
        if design.scale != "slider":
            raise InputError("The scale of 1 to 7 is for experiments. Choose the slider.")

    def make_batches(
        self, segments: Sequence[Segment], design: Design, language: Language
    ) -> dict[str, Batch]:
        """Make a study's batches, by name. Those that show no reference come first."""
        generator, batches = random.Random(design.seed), {}
        for criterion in design.criteria_in_order:
            dealer = Dealer(segments, design, criterion, language, generator)
            for number, items in enumerate(self.deal(dealer), start=1):
                batches[f"{criterion}-{number}"] = Batch(criterion, tuple(items))
        return batches

    @abstractmethod
    def deal(self, dealer: Dealer) -> Iterator[list[BatchItem]]:
        """Yield the items of each batch of one criterion, controls included, in their order."""

    def order_for(self, items: Sequence[BatchItem], seed: str) -> Sequence[BatchItem]:
        """Return a batch's items in the order for one rater, whom `seed` tells from the others."""
        return items

    @abstractmethod
    def read_response(self, study: Study, item: BatchItem, fields: Mapping[str, str]) -> Response:
        """Turn the fields that the template sent into a response, or raise `InputError`."""

    def recognizes(self, ratings: pd.DataFrame) -> bool:
        """Return True if a bare log's rows show that this method made them."""
        return False

    def analyze(
        self, ratings: pd.DataFrame, options: Options, screening: Screening | None
    ) -> Analysis:
        """Analyze one criterion's ratings: test the raters, and rank the systems by those kept."""
        from srdemo.studies.analysis.results import analysis_of

        return analysis_of(self, ratings, options, screening)

    @abstractmethod
    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]:
        """Test each rater on their controls in one criterion's ratings."""

    def rank(self, outputs: pd.DataFrame) -> Ranking:
        """Score and compare the systems, from the kept raters' ratings of outputs and repeats."""
        raise InputError(f"A {self.terms.in_a_paper} ranks no systems.")

    def differences(self, outputs: pd.DataFrame) -> pd.DataFrame:
        """Return a pilot's judgements as `system`, `other_system`, `segment` and `difference`."""
        raise InputError(f"A {self.terms.in_a_paper} cannot serve as a pilot.")

    def conclude(self, criterion: str, analysis: Analysis) -> str:
        """Say in one plain sentence what can be concluded."""
        from srdemo.studies.analysis.conclusion import conclusion

        return conclusion(criterion, analysis)

    def tables(self, analysis: Analysis) -> list[Table]:
        """Return the tables of the results that only this method has."""
        return []

    def files(self, ratings: pd.DataFrame, analysis: Analysis) -> dict[str, str]:
        """Return this method's further files for a bundle, by name."""
        return {}

    def describe_sample(self, study: Study) -> str:
        return count_of(len(study.segments), "segment")

    def describe_design(self, study: Study, criterion: str) -> list[str]:
        """Describe the design for a paper, or return [] if it is a sample of systems' outputs."""
        return []

    def describe_tests(self, analysis: Analysis) -> str:
        """Describe the tests for a paper, or return "" if they are those that make clusters."""
        return ""

    def describe_findings(self, analysis: Analysis) -> list[str]:
        """Return sentences on the figures that only this method has."""
        return []

    @abstractmethod
    def describe_task(self, statement: str, criterion: Criterion, design: Design) -> str:
        """Say for a paper what raters did. `statement` is already quoted and credited."""

    @abstractmethod
    def describe_batch(self, counts: Counter[ItemType]) -> str:
        """List for a paper what a batch holds, given how many items of each type it has."""

    @abstractmethod
    def instrument(self, criterion: Criterion, book: Phrasebook, design: Design) -> Instrument:
        """Describe the rating instrument for the datasheet."""
