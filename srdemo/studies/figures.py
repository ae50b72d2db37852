"""Figures as text, and the tables that hold them."""

from typing import NamedTuple

Interval = tuple[float, float]
Rows = list[dict[str, str]]


class Table(NamedTuple):
    """A table of one method's own results. `name` is that of its file in a bundle."""

    name: str
    title: str
    note: str
    rows: Rows


def number(value: float | None, decimals: int) -> str:
    return "–" if value is None else f"{value:z.{decimals}f}"


def p_text(p: float | None) -> str:
    return "< 0.001" if p is not None and p < 0.001 else number(p, 3)


def with_interval(value: float | None, interval: Interval | None, decimals: int) -> str:
    if interval is None:
        return number(value, decimals)
    middle, low, high = (number(each, decimals) for each in (value, *interval))
    return f"{middle} ({low} to {high})"


def listed(names: list[str]) -> str:
    """Join names as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
