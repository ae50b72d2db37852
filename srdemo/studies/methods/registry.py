"""The table of rating methods."""

from __future__ import annotations

from typing import TYPE_CHECKING

from srdemo.errors import InputError
from srdemo.studies.methods.direct import DirectAssessment
from srdemo.studies.methods.error_spans import ErrorSpans
from srdemo.studies.methods.experiment import Experiment
from srdemo.studies.methods.method import Method
from srdemo.studies.methods.pairwise import PairwiseComparison
from srdemo.studies.study import DEFAULT_METHOD

if TYPE_CHECKING:
    import pandas as pd

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        DirectAssessment(),
        PairwiseComparison(),
        ErrorSpans(),
        Experiment(),
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(
            f"This srdemo has no rating method “{name}”, only {', '.join(METHODS)}. If a newer "
            "srdemo made the study, upgrade."
        )
    return METHODS[name]


def method_of_ratings(ratings: pd.DataFrame) -> Method:
    """Return the method that made these ratings, for a file that does not name it."""
    known = (method for method in METHODS.values() if method.recognizes(ratings))
    return next(known, METHODS[DEFAULT_METHOD])
