"""All that is said about one system's outputs: scores, intervals and errors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from srdemo.scoring import bertscore
from srdemo.scoring.bootstrap import FEWEST_SENTENCES, Resampled, resample
from srdemo.scoring.error_counts import ErrorCounts, count_errors
from srdemo.scoring.metrics import Scores, score

METRIC_NAMES = {"bleu": "BLEU", "nist": "NIST", "dist": "DIST", "bertscore": "BERTScore"}
TOO_FEW = f"Intervals and tests need at least {FEWEST_SENTENCES} sentences."


@dataclass(frozen=True)
class Report:
    """`resampled` is empty when there are too few sentences."""

    scores: Scores
    resampled: dict[str, Resampled]
    errors: ErrorCounts
    missing: int

    @property
    def values(self) -> dict[str, float]:
        values = {metric: getattr(self.scores, metric) for metric in METRIC_NAMES}
        return {metric: value for metric, value in values.items() if value is not None}

    def p_values(self, other: "Report") -> dict[str, float]:
        return {name: mine.p_value(other.resampled[name]) for name, mine in self.resampled.items()}

    def interval_text(self, metric: str) -> str:
        low, high = self.resampled[metric].interval
        return f"{rounded(metric, low)} to {rounded(metric, high)}"


def make_report(
    outputs: Sequence[str], references: Sequence[str], bertscores: Sequence[float] | None = None
) -> Report:
    scores = score(outputs, references)
    if bertscores is not None:
        signature = f"{scores.signature}|{bertscore.SIGNATURE}"
        scores = replace(scores, bertscore=fmean(bertscores), signature=signature)
    is_enough = len(outputs) >= FEWEST_SENTENCES
    return Report(
        scores=scores,
        resampled=resample(outputs, references, bertscores) if is_enough else {},
        errors=count_errors(outputs, references),
        missing=sum(not output.strip() for output in outputs),
    )


def rounded(metric: str, value: float, sign: str = "") -> str:
    return f"{value:{sign}.{4 if metric == 'bertscore' else 2}f}"
