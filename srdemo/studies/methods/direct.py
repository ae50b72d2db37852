"""Direct Assessment: a rater marks one text at a time on a scale from 0 to 100."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from srdemo.counts import count_of
from srdemo.studies.batches.dealing import KINDS_OF_CONTROL, Dealer, controls_of_each_kind
from srdemo.studies.criteria import Criterion
from srdemo.studies.methods.method import Figure, Instrument, Method, Phrases, Spread, Terms, Work
from srdemo.studies.phrasebook import Phrasebook
from srdemo.studies.ratings import ItemType, Response, read_score
from srdemo.studies.study import BatchItem, Design, Study

if TYPE_CHECKING:
    import pandas as pd

    from srdemo.studies.analysis.raters import RaterCheck
    from srdemo.studies.analysis.results import Ranking

_GRAHAM = Work(
    "Graham et al., 2017",
    "Graham, Y. and Baldwin, T. and Moffat, A. and Zobel, J.",
    "Can Machine Translation Systems Be Evaluated by the Crowd Alone",
    "Natural Language Engineering",
    "23",
    "3–30",
)


class DirectAssessment(Method):
    name = "direct"
    terms = Terms(
        title="Direct Assessment",
        in_a_paper=f"Direct Assessment ({_GRAHAM.cited_as})",
        in_the_form="A scale for each text",
        how_rated="rated",
        item="output",
        identical_outputs="rated as one item",
        rater_test="score damaged outputs below their originals (one-sided paired t-test, "
        "p ≤ 0.05)",
        rater_figure="Their drop",
        figures=(Figure("Raw", "raw", "Raw"), Figure("z", "z", "$z$")),
        figures_in_latex="mean raw and standardised scores",
        intervals_over="sentences",
        about_ranking="With 95% intervals. A cluster’s last system beats all below it.",
        about_difference="A difference is in raw points.",
        unit_of_difference="points of 100",
        tested_values="z scores",
        aggregation="Scores were standardised within each rater, and the {ratings} of outputs and "
        "their repeats were averaged by sentence, then by system.",
        alpha="{z} on z scores and {raw} on raw scores",
        works=(_GRAHAM,),
    )
    assumed_spread = Spread(15, 20)
    test_efficiency = 3 / math.pi  # The signed-rank test's, on normal differences.
    fits_appraise = True

    def phrases(self, design: Design) -> Phrases:
        return Phrases("instructions", "about_one_text", "about_gray_and_black", "how_to_mark")

    def deal(self, dealer: Dealer) -> Iterator[list[BatchItem]]:
        for outputs in dealer.shares(dealer.distinct_outputs()):
            yield dealer.in_blocks(outputs, _controls(outputs, dealer))

    def read_response(self, study: Study, item: BatchItem, fields: Mapping[str, str]) -> Response:
        return Response(score=read_score(fields))

    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]:
        from srdemo.studies.analysis import scores

        return scores.check_raters(ratings)

    def rank(self, outputs: pd.DataFrame) -> Ranking:
        from srdemo.studies.analysis import scores

        return scores.rank(outputs)

    def differences(self, outputs: pd.DataFrame) -> pd.DataFrame:
        means = outputs.groupby(["rater", "segment", "system"], as_index=False)[["score"]].mean()
        others = means.rename(columns={"system": "other_system", "score": "other_score"})
        pairs = means.merge(others, on=["rater", "segment"])
        pairs = pairs[pairs["system"] < pairs["other_system"]]
        return pairs.assign(difference=pairs["score"] - pairs["other_score"])

    def describe_task(self, statement: str, criterion: Criterion, design: Design) -> str:
        return (
            f"Raters marked their response to {statement} on a continuous scale from 0 "
            f"(“{criterion.low}”) to 100 (“{criterion.high}”), with no number shown and no system "
            "named."
        )

    def describe_batch(self, counts: Counter[ItemType]) -> str:
        return (
            f"{count_of(counts['SYSTEM'], 'output')}, {count_of(counts['REPEAT'], 'repeat')}, "
            f"{count_of(counts['BAD_REF'], 'damaged output')} and "
            f"{count_of(counts['REF'], 'reference')}"
        )

    def instrument(self, criterion: Criterion, book: Phrasebook, design: Design) -> Instrument:
        is_agreement = (criterion.low, criterion.high) == (book.say("low"), book.say("high"))
        return Instrument(
            what_is_shown="one text",
            absolute_or_relative="Absolute",
            size=101,
            values=f"0 ({criterion.low}) to 100 ({criterion.high})",
            presentation="Slider, with no number shown",
            prompt=criterion.statement,
            form_of_response="(Dis)agreement with a quality statement" if is_agreement else "",
        )


def _controls(outputs: list[BatchItem], dealer: Dealer) -> dict[BatchItem, BatchItem]:
    """Give some outputs a damaged copy, their reference or a repeat.

    A repeat stands in for a control that cannot be made.
    """
    of_each_kind, shuffled = controls_of_each_kind(len(outputs)), dealer.shuffled(outputs)
    controls = {
        item: replace(item, item_type="BAD_REF", output=text)
        for item, text in dealer.damaged(shuffled, of_each_kind).items()
    }
    others = [item for item in shuffled if item not in controls]
    for rank, item in enumerate(others[: KINDS_OF_CONTROL * of_each_kind - len(controls)]):
        if rank < of_each_kind and (reference := dealer.reference_of(item)):
            controls[item] = replace(item, item_type="REF", output=reference)
        else:
            controls[item] = replace(item, item_type="REPEAT")
    return controls
