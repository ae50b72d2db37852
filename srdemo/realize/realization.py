"""What a realizer returns. It needs no torch, so pages can hold it."""

from dataclasses import dataclass

CUT_OFF_MESSAGE = "The model did not end this sentence, so it was stopped at its length limit."


@dataclass(frozen=True, kw_only=True)
class Alternative:
    """A sentence that the search finished, with the model's log-probability for it."""

    tokens: tuple[str, ...]
    score: float


@dataclass(frozen=True, kw_only=True)
class Realization:
    """A tree's sentence. `nodes` and `probabilities` run parallel to `tokens`.

    A node is its id in the input tree. It is None for a word that the deep track supplied, and
    for every word of free decoding. `cut_off` marks free decoding that was stopped for length.
    `n_best` begins with this sentence, which need not have the highest score.
    """

    tokens: tuple[str, ...]
    text: str
    nodes: tuple[int | None, ...]
    probabilities: tuple[float, ...]
    n_best: tuple[Alternative, ...]
    signature: str
    cut_off: bool
