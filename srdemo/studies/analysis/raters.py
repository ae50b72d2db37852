"""Telling attentive raters from others, and putting all raters' scores on one scale."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from srdemo.studies.ratings import FEWEST_PAIRS, LEVEL, SIMULATED

_FIGURES = ["pairs", "p", "drop", "varies", "repeat_gap", "reference_mean"]


@dataclass(frozen=True)
class RaterCheck:
    """One rater's test on `pairs` of an original and its damaged copy.

    `passed` is None with too few pairs. `drop` is how far the damaged copies scored lower on
    average, or for pairwise choices the percentage of them that lost. `found` is the share that
    were marked on their damage. In an experiment, `pairs` counts the fillers with an expected
    answer, and `drop` is the percentage that got it.
    """

    rater: str
    passed: bool | None
    p: float | None
    ratings: int
    pairs: int
    drop: float | None
    varies: bool
    repeat_gap: float | None
    reference_mean: float | None
    median_seconds: float | None
    found: float | None = None

    @property
    def is_simulated(self) -> bool:
        return self.rater.startswith(f"{SIMULATED}-")

    @property
    def verdict(self) -> str:
        if not self.varies:
            return "never varies"
        return {True: "passed", False: "failed", None: "untested"}[self.passed]


def checks_from(ratings: pd.DataFrame, figures: pd.DataFrame) -> list[RaterCheck]:
    """Give every rater a verdict, from a method's `figures` by rater.

    The figures' columns are named as `RaterCheck`'s fields. Any column or rater may be missing.
    """
    seconds = ratings.groupby("rater")["seconds"].agg(["size", "median"])
    table = figures.reindex(index=seconds.index, columns=_FIGURES).astype(float).join(seconds)
    table = table.fillna({"pairs": 0, "varies": 1}).astype({"pairs": int, "varies": bool})
    table["p"] = table["p"].where(table["pairs"] >= FEWEST_PAIRS)
    return [
        RaterCheck(
            rater=str(rater),
            passed=row["varies"] and (None if np.isnan(row["p"]) else row["p"] <= LEVEL),
            p=finite(row["p"]),
            ratings=row["size"],
            pairs=row["pairs"],
            drop=finite(row["drop"]),
            varies=row["varies"],
            repeat_gap=finite(row["repeat_gap"]),
            reference_mean=finite(row["reference_mean"]),
            median_seconds=finite(row["median"]),
        )
        for rater, row in table.to_dict("index").items()
    ]


def with_z_scores(ratings: pd.DataFrame) -> pd.DataFrame:
    """Add `z`, each score standardized within its rater. It is 0 for a rater who never varies."""
    scores = ratings.groupby("rater")["score"]
    spread = scores.transform("std").where(lambda deviation: deviation > 1e-9)
    return ratings.assign(z=((ratings["score"] - scores.transform("mean")) / spread).fillna(0.0))


def finite(value: float) -> float | None:
    """Return the value as a float, or None if it is NaN or infinite, which JSON cannot hold."""
    return float(value) if np.isfinite(value) else None
