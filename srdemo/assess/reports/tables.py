"""An analysis as rows of text, which the page, the command and the exports all show."""

from srdemo.assess.analysis.ranking import Interval
from srdemo.assess.analysis.results import Analysis

Rows = list[dict[str, str]]


def system_rows(analysis: Analysis) -> Rows:
    rows = []
    for each in analysis.shown_systems:
        row = {"System": each.system}
        if each.cluster is not None:
            row["Cluster"] = str(each.cluster)
        row["Raw"] = _with_interval(each.raw, each.raw_interval, 1)
        if each.z is not None:
            row["z"] = _with_interval(each.z, each.z_interval, 3)
        rows.append(row | {"Ratings": f"{each.n:,}", "Segments": f"{each.segments:,}"})
    return rows


def comparison_rows(analysis: Analysis) -> Rows:
    """Each system against those below it."""
    order = [each.system for each in analysis.systems]
    return [
        {
            "System": each.system,
            "Above": each.other,
            "Rank-sum p": p_text(each.p),
            "Paired p": p_text(each.paired_p),
            "Identical": "–" if each.identical is None else f"{each.identical:.0%}",
        }
        for each in analysis.comparisons
        if order.index(each.system) < order.index(each.other)
    ]


def rater_rows(analysis: Analysis) -> Rows:
    return [
        {
            "Rater": each.rater,
            "Check": each.verdict,
            "p": p_text(each.p),
            "Ratings": f"{each.ratings:,}",
            "Damaged copies": str(each.pairs),
            "Their drop": number(each.drop, 1),
            "Gap on repeats": number(each.repeat_gap, 1),
            "References": number(each.reference_mean, 1),
            "Seconds an item": number(each.median_seconds, 1),
        }
        for each in analysis.raters
    ]


def metric_rows(analysis: Analysis) -> Rows:
    return [
        {
            "Metric": each.metric.upper(),
            "Pearson r": number(each.pearson, 2),
            "Kendall tau": number(each.kendall, 2),
            "Outputs": f"{each.outputs:,}",
        }
        for each in analysis.metrics
    ]


def summary(analysis: Analysis) -> list[str]:
    lines = [f"Ratings: {analysis.ratings:,}, of which {analysis.used:,} are in the means."]
    if (alpha := analysis.alpha) and alpha.z is not None:
        lines.append(
            f"Krippendorff's alpha: {number(alpha.z, 2)} on z scores and {number(alpha.raw, 2)} on "
            f"raw scores, over {alpha.outputs:,} outputs."
        )
    elif alpha:
        lines.append("Krippendorff's alpha needs outputs that several raters have rated.")
    if analysis.median_seconds is not None:
        lines.append(f"Median time for an item: {analysis.median_seconds:.1f} seconds.")
    elif analysis.alpha:
        lines.append("The ratings have no times that can be read.")
    return lines


def number(value: float | None, decimals: int) -> str:
    return "–" if value is None else f"{value:z.{decimals}f}"


def p_text(p: float | None) -> str:
    return "< 0.001" if p is not None and p < 0.001 else number(p, 3)


def _with_interval(value: float, interval: Interval | None, decimals: int) -> str:
    if interval is None:
        return number(value, decimals)
    middle, low, high = (number(each, decimals) for each in (value, *interval))
    return f"{middle} ({low} to {high})"
