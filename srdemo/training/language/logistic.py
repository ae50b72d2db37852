"""Fitting the logistic regression that `languages.logistic` applies."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from srdemo.languages.logistic import Weights

_OUTCOMES = 3
_L2_PENALTY = 0.1
_MOST_ITERATIONS = 200
_SMALLEST_WEIGHT = 0.03

Cases = Counter[tuple[tuple[str, ...], int]]
"""How often each set of features was seen with each outcome."""


def fitted(cases: Cases) -> Weights:
    if not cases:
        return {}
    names = sorted({name for features, _ in cases for name in features})
    column_of = {name: column for column, name in enumerate(names)}
    cells = [(row, column_of[name]) for row, (features, _) in enumerate(cases) for name in features]
    rows, columns = np.array(cells).T
    present = sparse.csr_array((np.ones(len(cells)), (rows, columns)))
    wanted = np.eye(_OUTCOMES)[[outcome for _, outcome in cases]]
    counts = np.array(list(cases.values()))[:, None]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = special.log_softmax(np.asarray(present @ flat.reshape(-1, _OUTCOMES)), axis=1)
        gradient = present.T @ ((np.exp(logs) - wanted) * counts)
        value = -(logs * wanted * counts).sum() + _L2_PENALTY / 2 * flat @ flat
        return float(value), gradient.ravel() + _L2_PENALTY * flat

    start = np.zeros(len(names) * _OUTCOMES)
    fit = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _MOST_ITERATIONS}
    )
    weights = fit.x.reshape(-1, _OUTCOMES)
    against_first = (weights[:, 1:] - weights[:, :1]).round(2).tolist()
    return {
        name: (second, third)
        for name, (second, third) in zip(names, against_first, strict=True)
        if max(abs(second), abs(third)) >= _SMALLEST_WEIGHT
    }
