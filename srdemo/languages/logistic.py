"""A logistic regression with three outcomes, in the form that a model's folder keeps."""

from collections.abc import Iterable, Mapping

Weights = dict[str, tuple[float, float]]
"""For each feature, what it adds to the second outcome and to the third, against the first."""


def outcome_scores(
    weights: Mapping[str, tuple[float, float]], features: Iterable[str]
) -> tuple[float, float, float]:
    known = [weights[feature] for feature in features if feature in weights]
    return 0.0, sum(second for second, _ in known), sum(third for _, third in known)
