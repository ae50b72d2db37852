"""A plot of the systems' or conditions' means with their intervals, for the page and a paper."""

import io
import threading
import warnings
from itertools import pairwise
from typing import Any, Literal

from srdemo.studies.analysis.results import Analysis
from srdemo.studies.methods.registry import method_named

PlotFormat = Literal["pdf", "svg", "png"]

_INK, _GRAY = "#0f766e", "#6b7280"
_INCHES_WIDE, _INCHES_A_ROW, _INCHES_OF_AXIS = 4.2, 0.32, 0.3
_STYLE: Any = {
    "font.size": 11,
    "text.parse_math": False,  # A system's name may hold dollar signs.
    "svg.fonttype": "none",  # The viewer's own fonts then draw any script.
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_drawing = threading.Lock()  # Matplotlib's style is global.


def plot(criterion: str, analysis: Analysis, file_format: PlotFormat) -> bytes:
    """Draw a row for each system, with a dashed line between ranks. It must have intervals."""
    import matplotlib
    from matplotlib.figure import Figure

    terms, systems = method_named(analysis.method).terms, analysis.shown_systems
    scale = analysis.experiment.scale if analysis.experiment else None
    with _drawing, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((_INCHES_WIDE, _INCHES_OF_AXIS + _INCHES_A_ROW * len(systems)))
        axes = figure.add_axes((0, 0, 1, 1))
        for row, each in enumerate(systems):
            value, interval = (each.raw, each.raw_interval) if scale else each.ranked_by
            axes.plot(interval or (), [row] * len(interval or ()), color=_INK, linewidth=2)
            axes.plot([value or 0], [row], "o", color=_INK, clip_on=False)
        for row, (above, below) in enumerate(pairwise(systems)):
            if above.cluster != below.cluster:
                axes.axhline(row + 0.5, color=_GRAY, linestyle="--", linewidth=0.8)
        axes.set_yticks(range(len(systems)), [each.system for each in systems])
        axes.set_ylim(len(systems) - 0.5, -0.5)
        axes.set_xlim(scale)
        axes.grid(axis="x", alpha=0.25)
        figure_name = terms.figures[0 if scale else 1].heading
        label = f"{criterion.capitalize()}: {figure_name.lower()}, with 95% intervals"
        axes.set_xlabel(label + "\n(includes simulated ratings)" * bool(analysis.simulated))
        drawn = io.BytesIO()
        figure.savefig(drawn, format=file_format, dpi=300, bbox_inches="tight", facecolor="white")
    return drawn.getvalue()
