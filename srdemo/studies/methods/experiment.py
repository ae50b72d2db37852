"""An experiment: items in several conditions among fillers, dealt into Latin square lists."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.files.spreadsheet import csv_lines
from srdemo.studies.batches.dealing import Dealer
from srdemo.studies.batches.lists import latin_square, shuffled_apart
from srdemo.studies.criteria import Criterion
from srdemo.studies.figures import Table, p_text, with_interval
from srdemo.studies.methods.direct import DirectAssessment
from srdemo.studies.methods.method import Figure, Instrument, Method, Phrases, Terms, Work
from srdemo.studies.phrasebook import Phrasebook
from srdemo.studies.ratings import (
    FEWEST_FILLERS,
    LEAST_AS_EXPECTED,
    SCALE_ENDS,
    ItemType,
    Response,
    read_score,
)
from srdemo.studies.study import FILLER, BatchItem, Design, Study

if TYPE_CHECKING:
    import pandas as pd

    from srdemo.studies.analysis.conditions import Effect
    from srdemo.studies.analysis.raters import RaterCheck
    from srdemo.studies.analysis.results import Analysis, Options
    from srdemo.studies.study import Screening

_TWO_WAY = Work(
    "Cameron et al., 2011",
    "Cameron, A. C. and Gelbach, J. B. and Miller, D. L.",
    "Robust Inference With Multiway Clustering",
    "Journal of Business and Economic Statistics",
    "29",
    "238–249",
)
_SLIDER = DirectAssessment()
_MOST_EFFECTS_TOLD = 3


class Experiment(Method):
    name = "experiment"
    terms = Terms(
        title="Rating experiment",
        in_a_paper="rating experiment",
        in_the_form="One condition of each item, in lists",
        how_rated="rated in Latin square lists",
        item="sentence",
        system="condition",
        segment="item",
        controls="fillers with an expected answer",
        fewest_controls=FEWEST_FILLERS,
        identical_outputs="",
        rater_test=f"put at least {LEAST_AS_EXPECTED:.0%} of the fillers with an expected answer "
        "on that half of the scale, with the midpoint counting half",
        about_raters=f"{LEAST_AS_EXPECTED:.0%} of fillers must be on their expected half.",
        rater_figure="As expected (%)",
        figures=(Figure("Mean", "mean", "Mean"), Figure("z", "z", "$z$")),
        figures_in_latex="mean raw and standardised ratings",
        intervals_over="raters and items",
        about_ranking="With 95% intervals over raters and items.",
        about_difference="",
        unit_of_difference="points",
        tested_values="ratings",
        aggregation="The {ratings} of items were averaged by item, then by condition, both as "
        "given and standardised within each rater.",
        alpha="{z} on z scores and {raw} on raw scores",
        about_intervals="The 95% intervals and two-sided tests add the variances from resampling "
        f"raters and from resampling items, less the noise that both hold ({_TWO_WAY.cited_as}), "
        "with Satterthwaite's degrees of freedom.",
        works=(_TWO_WAY,),
    )
    assumed_spread = _SLIDER.assumed_spread
    seconds_an_item = 8
    rates_human_text = False
    has_lists = True

    def phrases(self, design: Design) -> Phrases:
        task, how = "about_one_text", "how_to_mark" if design.scale == "slider" else "how_to_pick"
        return Phrases("instructions_for_experiments", task, task, how)

    def check_design(self, design: Design) -> None:
        # A second list, or a reference, would show a rater another condition of an item.
        if len(design.criteria) > 1 or design.shows_reference(design.criteria[0]):
            raise InputError("An experiment has one criterion, which shows no reference.")
        if design.batches_per_rater > 1:
            raise InputError("In an experiment, each rater gets one list: one batch a rater.")

    def deal(self, dealer: Dealer) -> Iterator[list[BatchItem]]:
        for items in latin_square(dealer.segments):
            yield shuffled_apart(items, dealer.generator)

    def order_for(self, items: Sequence[BatchItem], seed: str) -> Sequence[BatchItem]:
        return shuffled_apart(items, Random(seed))

    def read_response(self, study: Study, item: BatchItem, fields: Mapping[str, str]) -> Response:
        score, scale = read_score(fields), "100" if study.design.scale == "slider" else "7"
        low, high = SCALE_ENDS[scale]
        if not low <= score <= high:
            raise InputError(f"Choose a number from {low:g} to {high:g}.")
        segment = study.segments[item.segment - 1]
        factors = segment.factors.get(item.system)
        cell = json.dumps(factors, ensure_ascii=False) if factors else ""
        return Response(score=score, scale=scale, factors=cell, expected=segment.expected)

    def recognizes(self, ratings: pd.DataFrame) -> bool:
        return bool((ratings["scale"] != "").any())

    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]:
        from srdemo.studies.analysis import conditions

        return conditions.check_raters(ratings)

    def analyze(
        self, ratings: pd.DataFrame, options: Options, screening: Screening | None
    ) -> Analysis:
        """Give the conditions' means and effects. Conditions are not ranked."""
        from srdemo.studies.analysis import conditions
        from srdemo.studies.analysis.agreement import alpha_between_raters
        from srdemo.studies.analysis.results import with_raters_checked

        checked, items = with_raters_checked(self, ratings, options)
        if items.empty:
            return checked
        means, report, notices = conditions.summarize(items, options.holm)
        return replace(
            checked,
            systems=means,
            used=sum(each.n for each in means),
            notices=checked.notices + notices,
            alpha=alpha_between_raters(items),
            experiment=report,
        )

    def conclude(self, criterion: str, analysis: Analysis) -> str:
        if not (effects := analysis.effects):
            return "Nothing can be concluded yet: there are too few ratings for intervals."
        # A design with factors is read by its interaction and main effects.
        leading = [each for each in effects if each.kind != "difference"] or effects
        if len(leading) > _MOST_EFFECTS_TOLD:
            clear = sum(each.is_clear for each in leading)
            return f"Of {len(leading)} effects, {clear} have an interval that excludes zero."
        told = "; ".join(map(_told, leading))
        return f"{told[0].upper()}{told[1:]}."

    def tables(self, analysis: Analysis) -> list[Table]:
        if not (report := analysis.experiment):
            return []
        effects = [
            {"Effect": each.name, "Kind": each.kind}
            | {"Points": with_interval(each.estimate, each.interval, 2), "p": p_text(each.p)}
            for each in report.effects
        ]
        corrected = "Holm’s correction is on the differences’ p." if analysis.options.holm else ""
        note = f"With 95% intervals over raters and items. {corrected or 'Not corrected.'}"
        lists = [{"List": name, "Raters": str(n)} for name, n in report.raters_by_list.items()]
        return [
            Table("effects", "Effects", note, effects),
            Table("raters-by-list", "Lists", "The raters whose ratings count.", lists),
        ]

    def files(self, ratings: pd.DataFrame, analysis: Analysis) -> dict[str, str]:
        from srdemo.studies.analysis.tidy import lme4_script, tidy_table

        if not analysis.experiment:
            return {}
        table, factors = tidy_table(ratings, analysis)
        rows = csv_lines([list(table), *table.to_numpy().tolist()])
        return {"tidy.csv": rows, "model.R": lme4_script(factors)}

    def describe_sample(self, study: Study) -> str:
        fillers = sum(FILLER in each.outputs for each in study.segments)
        return (
            f"{count_of(len(study.segments) - fillers, 'item')} in "
            f"{count_of(len(study.batches), 'condition')}, and {count_of(fillers, 'filler')}"
        )

    def describe_design(self, study: Study, criterion: str) -> list[str]:
        opening = " began with fillers, and" if FILLER in study.systems else ""
        return [
            f"We ran a rating experiment with {self.describe_sample(study)}.",
            f"A Latin square gave {count_of(len(study.batches), 'list')}, so that no rater saw two "
            "conditions of an item, and a new rater got the list that was least rated.",
            f"The order was shuffled for each rater; it{opening} kept like conditions apart.",
        ]

    def describe_task(self, statement: str, criterion: Criterion, design: Design) -> str:
        if design.scale == "slider":
            return _SLIDER.describe_task(statement, criterion, design)
        return f"Raters gave their response to {statement} on a scale from {_ends(criterion)}."

    def describe_batch(self, counts: Counter[ItemType]) -> str:
        items = count_of(counts["SYSTEM"], "experimental item")
        return f"{items} and {count_of(counts['FILLER'], 'filler')}"

    def describe_findings(self, analysis: Analysis) -> list[str]:
        if not (report := analysis.experiment):
            return []
        unfinished = (
            f"The ratings of {count_of(report.unfinished, 'rater')} who did not finish were kept."
        )
        left_out = (
            f"The means leave out {count_of(report.items_left_out, 'item')} that no kept rater "
            "had rated in some condition."
        )
        return [unfinished] * bool(report.unfinished) + [left_out] * bool(report.items_left_out)

    def describe_tests(self, analysis: Analysis) -> str:
        if not analysis.effects:
            return "There were too few ratings for intervals."
        if analysis.options.holm:
            return f"{self.terms.about_intervals} The differences' p have Holm's correction."
        return f"{self.terms.about_intervals} No correction was made for multiple comparisons."

    def instrument(self, criterion: Criterion, book: Phrasebook, design: Design) -> Instrument:
        slider = _SLIDER.instrument(criterion, book, design)
        if design.scale == "slider":
            return slider
        return slider._replace(size=7, values=_ends(criterion), presentation="Numbered options")


def _ends(criterion: Criterion) -> str:
    return f"1 (“{criterion.low}”) to 7 (“{criterion.high}”)"


def _told(effect: Effect) -> str:
    """Put an effect into a clause, with the higher side first."""
    (one, other), sign = effect.between, -1 if effect.estimate < 0 else 1
    size = f"{abs(effect.estimate):.1f} points"
    if effect.kind == "interaction":
        verb = "depends" if effect.is_clear else "does not clearly depend"
        return f"the effect of {one} {verb} on {other}" + (f", by {size}" * effect.is_clear)
    high, low = (one, other)[::sign]
    if effect.is_clear:
        return f"“{high}” is rated above “{low}”, by {size}"
    return f"“{high}” and “{low}” are not told apart"
