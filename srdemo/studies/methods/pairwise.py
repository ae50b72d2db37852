"""Pairwise comparison: a rater chooses the better of two outputs, or a tie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, product
from random import Random
from typing import TYPE_CHECKING

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.studies.batches.dealing import KINDS_OF_CONTROL, Dealer, controls_of_each_kind
from srdemo.studies.criteria import Criterion
from srdemo.studies.methods.method import Figure, Instrument, Method, Phrases, Spread, Terms, Work
from srdemo.studies.phrasebook import Phrasebook
from srdemo.studies.ratings import LOSS, RESAMPLES, TIE, WIN, ItemType, Response, read_score
from srdemo.studies.study import JOINER, BatchItem, Design, Screening, Study

if TYPE_CHECKING:
    import pandas as pd

    from srdemo.studies.analysis.raters import RaterCheck
    from srdemo.studies.analysis.results import Analysis, Options, Ranking

_BRADLEY_TERRY = Work(
    "Bradley and Terry, 1952",
    "Bradley, R. A. and Terry, M. E.",
    "Rank Analysis of Incomplete Block Designs: I. The Method of Paired Comparisons",
    "Biometrika",
    "39",
    "324–345",
)
_PIGEONHOLE = Work(
    "Owen, 2007", "Owen, A. B.", "The Pigeonhole Bootstrap", "Annals of Applied Statistics", "1"
)


class PairwiseComparison(Method):
    name = "pairwise"
    rates_human_text = False
    terms = Terms(
        title="Pairwise comparison",
        in_a_paper="pairwise comparison",
        in_the_form="A choice between two",
        how_rated="compared in pairs",
        item="pair",
        identical_outputs="counted as ties",
        rater_test="choose originals over their damaged copies (one-sided binomial test, p ≤ 0.05)",
        rater_figure="Caught (%)",
        figures=(
            Figure("Wins (%)", "win_rate", r"Wins (\%)"),
            Figure("Strength", "strength", "Strength"),
        ),
        figures_in_latex="win rate (a tie counts half) and Bradley--Terry strength",
        intervals_over="raters and sentences",
        about_ranking="By Bradley-Terry, with 95% intervals over raters and sentences.",
        about_difference="A difference is the share of wins less that of losses, in points, with "
        "its interval over sentences.",
        unit_of_difference="points (the share of wins less that of losses)",
        tested_values="preferences",
        aggregation=f"Strengths ({_BRADLEY_TERRY.cited_as}) were fitted to the {{ratings}} of "
        "pairs and their repeats, with every sentence weighted equally, a tie as half a win, and "
        "one tie added between every two systems.",
        alpha="{raw} on choices, each counted from both sides",
        about_intervals=f"Intervals are from {RESAMPLES:,} resamples of both raters and sentences "
        f"({_PIGEONHOLE.cited_as}).",
        works=(_BRADLEY_TERRY, _PIGEONHOLE),
    )
    assumed_spread = Spread(45, 70)
    items_for_each_damaged_copy = 5
    practice_texts = ("output", "other")
    needs_differing_outputs = True
    has_rank_sum_test = False

    def phrases(self, design: Design) -> Phrases:
        return Phrases("instructions_for_pairs", "about_pairs", "about_pairs", "how_to_choose")

    def deal(self, dealer: Dealer) -> Iterator[list[BatchItem]]:
        leads: Counter[tuple[str, str]] = Counter()
        for pairs in dealer.shares(list(map(_pairs_of, dealer.distinct_outputs()))):
            placed = [_with_side(pair, leads, dealer.generator) for pair in pairs]
            yield dealer.in_blocks(placed, _controls(placed, dealer))

    def read_response(self, study: Study, item: BatchItem, fields: Mapping[str, str]) -> Response:
        """Turn the score of text A, which the page sends, into that of the item's `output`."""
        if (score := read_score(fields)) not in (LOSS, TIE, WIN):
            raise InputError("Choose one of the two texts, or a tie.")
        return Response(score=WIN - score if item.side == "B" else score)

    def recognizes(self, ratings: pd.DataFrame) -> bool:
        return bool((ratings["other_system"] != "").any())

    def analyze(
        self, ratings: pd.DataFrame, options: Options, screening: Screening | None
    ) -> Analysis:
        """Analyze choices, whose clusters always come from the paired test."""
        return super().analyze(ratings, replace(options, paired=True), screening)

    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]:
        from srdemo.studies.analysis import choices

        return choices.check_raters(ratings)

    def rank(self, outputs: pd.DataFrame) -> Ranking:
        from srdemo.studies.analysis import choices

        return choices.rank(outputs)

    def differences(self, outputs: pd.DataFrame) -> pd.DataFrame:
        from srdemo.studies.analysis import choices

        pairs = choices.in_one_order(outputs)
        return pairs.assign(difference=2 * (pairs["score"] - TIE))

    def describe_task(self, statement: str, criterion: Criterion, design: Design) -> str:
        return (
            "Raters saw two outputs with their differences marked, sides balanced and no system "
            f"named, and chose the one of which {statement} was more true, or a tie."
        )

    def describe_batch(self, counts: Counter[ItemType]) -> str:
        return (
            f"{count_of(counts['SYSTEM'], 'pair')}, {count_of(counts['REPEAT'], 'repeat')} with "
            f"the sides swapped, and {count_of(counts['BAD_REF'], 'damaged output')} set against "
            "their originals"
        )

    def instrument(self, criterion: Criterion, book: Phrasebook, design: Design) -> Instrument:
        return Instrument(
            what_is_shown="two texts with their differences marked",
            absolute_or_relative="Relative",
            size=3,
            values=", ".join(map(book.say, ("first_text", "second_text", "tie"))),
            presentation="Multiple-choice options",
            prompt=f"{criterion.statement} {book.say('which_text')}",
            form_of_response="Relative quality estimation",
        )


def _pairs_of(outputs: list[BatchItem]) -> list[BatchItem]:
    return [
        replace(one, other_system=other.system, other_output=other.output)
        for one, other in combinations(outputs, 2)
    ]


def _with_side(pair: BatchItem, leads: Counter[tuple[str, str]], generator: Random) -> BatchItem:
    """Make text A the system that has been so less often, and count that in `leads`."""
    matches = list(product(pair.system.split(JOINER), pair.other_system.split(JOINER)))
    lead = sum(leads[one, other] - leads[other, one] for one, other in matches)
    is_first = lead < 0 if lead else generator.random() < 0.5
    leads.update(matches if is_first else [(other, one) for one, other in matches])
    return replace(pair, side="A" if is_first else "B")


def _controls(pairs: list[BatchItem], dealer: Dealer) -> dict[BatchItem, BatchItem]:
    """Give some pairs a control: their output against its damaged copy, or a swap of sides.

    A choice tells less about a rater than a score does, so there are twice as many damaged copies.
    """
    of_each_kind, shuffled = controls_of_each_kind(len(pairs)), dealer.shuffled(pairs)
    damaged = dealer.damaged(shuffled, 2 * of_each_kind)
    controls = {
        pair: replace(
            pair,
            item_type="BAD_REF",
            output=text,
            other_system=pair.system,
            other_output=pair.output,
            side="B" if turn % 2 else "A",
        )
        for turn, (pair, text) in enumerate(damaged.items(), start=dealer.generator.randrange(2))
    }
    others = [pair for pair in shuffled if pair not in controls]
    for pair in others[: KINDS_OF_CONTROL * of_each_kind - len(controls)]:
        controls[pair] = replace(pair, item_type="REPEAT", side="B" if pair.side == "A" else "A")
    return controls
