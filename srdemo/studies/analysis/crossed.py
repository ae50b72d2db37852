"""Intervals for conditions' means and contrasts, where both raters and items vary.

Resampling raters and items at once counts the noise of single ratings three times, and gives
intervals that are far too wide for a difference. So each is resampled by itself, the two variances
are added, and that noise is taken out once (Cameron, Gelbach and Miller, 2011).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from srdemo.studies.figures import Interval
from srdemo.studies.ratings import LEVEL

RESAMPLES = 2000
_FITTING_ROUNDS = 30
_NO_VARIANCE = 1e-18

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Estimate:
    """A weighted sum of the conditions' means, its 95% interval, and its two-sided p against 0."""

    value: float
    interval: Interval
    p: float


class CrossedRatings:
    """Scores, each with the number of its rater, item and condition. Each item has every condition.

    A condition's mean is over items, so it holds even if one list had more raters than another.
    """

    def __init__(self, scores: Floats, raters: Codes, items: Codes, conditions: Codes) -> None:
        self._scores, self._conditions, self._groups = scores, conditions, (raters, items)
        cells = items * (conditions.max() + 1) + conditions
        self._weights = 1 / (np.bincount(cells)[cells] * (items.max() + 1))
        (*self._effects, _), self._residuals = _fit(scores, (raters, items, conditions))
        generator = np.random.default_rng(0)
        self._draws = [
            generator.multinomial(len(each), np.full(len(each), 1 / len(each)), RESAMPLES) - 1.0
            for each in self._effects
        ]

    def estimate(self, contrast: Floats) -> Estimate:
        """Estimate the sum of the conditions' means, each times its number in `contrast`."""
        weights = self._weights * contrast[self._conditions]
        value, noise = float(weights @ self._scores), weights * self._residuals
        variances, freedoms = [], []
        for group, effects, draws in zip(self._groups, self._effects, self._draws, strict=True):
            shares = np.bincount(group, noise + weights * effects[group])
            freedoms.append(len(shares) - 1)
            variances.append(float((draws @ shares).var()) * len(shares) / freedoms[-1])
        of_noise = float(noise @ noise)
        variance = max(sum(variances) - of_noise, of_noise)
        if variance < _NO_VARIANCE:
            return Estimate(value, (value, value), float(abs(value) < _NO_VARIANCE**0.5))
        # Satterthwaite's degrees of freedom.
        spread = sum(each**2 / freedom for each, freedom in zip(variances, freedoms, strict=True))
        freedom = max(variance**2 / max(spread, _NO_VARIANCE), min(freedoms))
        error = variance**0.5
        margin = float(stats.t.ppf(1 - LEVEL / 2, freedom)) * error
        p = 2 * float(stats.t.sf(abs(value) / error, freedom))
        return Estimate(value, (value - margin, value + margin), p)


def _fit(scores: Floats, groups: tuple[Codes, ...]) -> tuple[list[Floats], Floats]:
    """Fit a score as the sum of one effect from each grouping. Return the effects and residuals."""
    residuals, sizes = scores - scores.mean(), [np.bincount(group) for group in groups]
    effects = [np.zeros(len(each)) for each in sizes]
    for _ in range(_FITTING_ROUNDS):
        for group, size, effect in zip(groups, sizes, effects, strict=True):
            change = np.bincount(group, residuals) / size
            effect += change
            residuals = residuals - change[group]
    return [each - each.mean() for each in effects], residuals
