"""The hooks by which a caller pauses, stops and counts a running search."""

from collections.abc import Callable
from dataclasses import dataclass, replace


def _do_nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Monitor:
    """The callbacks of a running search, which may be called on any thread."""

    before_step: Callable[[], object] = _do_nothing
    """Called before each step. It may block to let urgent work go first, or raise to stop."""
    after_sentence: Callable[[], object] = _do_nothing
    """Called once for each sentence, when its search ends."""
    after_batch: Callable[[int], object] = _do_nothing
    """Called on the caller's own thread, with the number of sentences that are searched so far."""

    def without_counting(self) -> "Monitor":
        """Return a monitor for later passes, whose sentences have been counted already."""
        return replace(self, after_sentence=_do_nothing, after_batch=_do_nothing)


UNMONITORED = Monitor()
