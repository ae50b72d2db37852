"""How long work reports to whichever front started it."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much of it is done, and how much there is, if known."""


def no_progress(task: str, done: int, total: int | None) -> None:
    pass
