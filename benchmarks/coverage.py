"""How often an experiment's intervals hold the truth: `python -m benchmarks.coverage`."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import typer

from srdemo.studies.analysis.crossed import CrossedRatings, Floats

# These are standard deviations, in points of a scale from 1 to 7.
_OF_RATERS, _OF_ITEMS, _OF_NOISE = 0.6, 0.5, 1.0
_CONTRASTS = {
    "mean": np.array([1.0, 0, 0, 0]),
    "difference": np.array([1.0, -1, 0, 0]),
    "interaction": np.array([1.0, -1, -1, 1]),
}
_MEANS = np.array([5.2, 4.6, 4.4, 3.0])


@dataclass(frozen=True)
class Simulation:
    """An experiment in Latin square lists, with simulated raters on a scale from 1 to 7.

    `slopes` is how much a condition's effect varies between raters, and between items. A share of
    `leavers` rate only half of their list.
    """

    conditions: int
    raters: int
    items: int
    slopes: float
    leavers: float = 0

    def run(self, generator: np.random.Generator) -> CrossedRatings:
        raters, items = np.indices((self.raters, self.items)).reshape(2, -1)
        conditions = (raters + items) % self.conditions
        scores = _MEANS[conditions] + generator.normal(0, _OF_NOISE, len(raters))
        for group, deviation in ((raters, _OF_RATERS), (items, _OF_ITEMS)):
            shape = group.max() + 1, self.conditions
            scores += generator.normal(0, deviation, shape[0])[group]
            scores += generator.normal(0, self.slopes, shape)[group, conditions]
        leaves = generator.random(self.raters) < self.leavers
        leaves[: self.conditions] = False  # Every list is finished once.
        is_kept = ~leaves[raters] | (generator.random(len(raters)) < 0.5)
        columns = (each[is_kept] for each in (raters, items, conditions))
        return CrossedRatings(scores.round().clip(1, 7)[is_kept], *columns)

    def true_means(self) -> Floats:
        deviation = np.linalg.norm([_OF_RATERS, _OF_ITEMS, _OF_NOISE, self.slopes, self.slopes])
        noise = np.random.default_rng(1).normal(0, deviation, (10**6, 1))
        means: Floats = (_MEANS[: self.conditions] + noise).round().clip(1, 7).mean(axis=0)
        return means

    def coverage(self, runs: int) -> dict[str, float]:
        generator, truth = np.random.default_rng(0), self.true_means()
        contrasts = {
            name: each[: self.conditions]
            for name, each in _CONTRASTS.items()
            if not each[self.conditions :].any()
        }
        held = dict.fromkeys(contrasts, 0)
        for _ in range(runs):
            ratings = self.run(generator)
            for name, contrast in contrasts.items():
                low, high = ratings.estimate(contrast).interval
                held[name] += bool(low <= contrast @ truth <= high)
        return {name: count / runs for name, count in held.items()}


SIMULATIONS = (
    Simulation(4, 32, 24, 0.3),
    Simulation(4, 32, 24, 0),
    Simulation(4, 32, 24, 0.7),
    Simulation(4, 30, 24, 0.3, leavers=0.3),
    Simulation(4, 12, 16, 0.3),
    Simulation(2, 20, 35, 0.3),
    Simulation(2, 8, 10, 0.3),
    Simulation(2, 8, 10, 0),
)


def main(runs: Annotated[int, typer.Option(min=1)] = 1000) -> None:
    for simulation in SIMULATIONS:
        shares = simulation.coverage(runs).items()
        print(simulation, *(f"{name} {share:.1%}" for name, share in shares), flush=True)


if __name__ == "__main__":
    typer.run(main)
