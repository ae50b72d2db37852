"""An analysis as rows of text, which the page, the command and the exports all show."""

from srdemo.counts import count_of
from srdemo.studies.analysis.agreement import Alpha
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.figures import Rows, Table, number, p_text, with_interval
from srdemo.studies.methods.registry import method_named


def system_rows(analysis: Analysis) -> Rows:
    rows = []
    terms = method_named(analysis.method).terms
    raw, scaled = (figure.heading for figure in terms.figures)
    for each in analysis.shown_systems:
        row = {terms.system.capitalize(): each.system}
        if each.cluster is not None:
            row["Cluster"] = str(each.cluster)
        row[raw] = with_interval(each.raw, each.raw_interval, 2 if analysis.experiment else 1)
        if each.ranked_by[0] is not None:
            row[scaled] = with_interval(*each.ranked_by, 3)
        counts = {"Ratings": f"{each.n:,}", f"{terms.segment.capitalize()}s": f"{each.segments:,}"}
        rows.append(row | counts)
    return rows


def comparison_rows(analysis: Analysis) -> Rows:
    rows = []
    for each in analysis.downward_comparisons:
        row = {"System": each.system, "Above": each.other}
        row["Difference"] = with_interval(each.difference, each.difference_interval, 1)
        if analysis.screening:
            row["On the whole set"] = with_interval(each.whole_set, each.whole_set_interval, 1)
        if method_named(analysis.method).has_rank_sum_test:
            row["Rank-sum p"] = p_text(each.p)
        row["Paired p"] = p_text(each.paired_p)
        rows.append(row | {"Identical": "–" if each.identical is None else f"{each.identical:.0%}"})
    return rows


def own_tables(analysis: Analysis) -> list[Table]:
    """Return the tables that only the analysis's method has, and that have rows."""
    return [table for table in method_named(analysis.method).tables(analysis) if table.rows]


def conclusion(criterion: str, analysis: Analysis) -> str:
    sentence = method_named(analysis.method).conclude(criterion, analysis)
    return f"With simulated ratings: {sentence}" if analysis.simulated else sentence


def cluster_test(analysis: Analysis) -> str:
    """Name the test that made the clusters."""
    return f"Wilcoxon {'signed-rank' if analysis.options.paired else 'rank-sum'} test"


def rater_rows(analysis: Analysis) -> Rows:
    """Tabulate the raters' checks, without the figures that no rater has."""
    terms = method_named(analysis.method).terms
    rows = [
        {
            "Rater": each.rater,
            "Check": each.verdict,
            "p": p_text(each.p),
            "Ratings": f"{each.ratings:,}",
            terms.controls.partition(" with ")[0].capitalize(): str(each.pairs),
            terms.rater_figure: number(each.drop, 1),
            "Damage marked": "–" if each.found is None else f"{each.found:.0%}",
            "Gap on repeats": number(each.repeat_gap, 1),
            "References": number(each.reference_mean, 1),
            "Seconds an item": number(each.median_seconds, 1),
        }
        for each in analysis.raters
    ]
    filled = {column for row in rows for column, cell in row.items() if cell != "–"}
    return [{column: cell for column, cell in row.items() if column in filled} for row in rows]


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


def about_clusters(analysis: Analysis) -> str:
    """Say how far the clusters can be trusted, or return "" if there are none."""
    if not analysis.is_ranked or len(analysis.systems) < 2:
        return ""
    if analysis.options.holm:
        return "The clusters come from one-sided tests with Holm's correction."
    return (
        "As in WMT, the clusters come from one-sided tests that are not corrected, so they can "
        "part equal systems more than 5% of the time. Holm's correction holds that to 5%."
    )


def alpha_text(analysis: Analysis, alpha: Alpha | None) -> str:
    """Give an alpha's figures and how many items they cover, or "" if it was not measured."""
    if not alpha or alpha.z is None:
        return ""
    terms = method_named(analysis.method).terms
    figures = terms.alpha.format(z=number(alpha.z, 2), raw=number(alpha.raw, 2))
    return f"{figures}, over {count_of(alpha.outputs, terms.item)}"


def summary(analysis: Analysis) -> list[str]:
    """Return a sentence each on the number of ratings, the raters' agreement and their speed."""
    lines = [f"Ratings: {analysis.ratings:,}, of which {analysis.used:,} are in the means."]
    if between := alpha_text(analysis, analysis.alpha):
        lines.append(f"Krippendorff's alpha: {between}.")
    elif analysis.alpha:
        lines.append("Krippendorff's alpha needs outputs that several raters have rated.")
    if within := alpha_text(analysis, analysis.repeat_alpha):
        lines.append(f"Alpha within a rater, on repeats: {within}.")
    lines += method_named(analysis.method).describe_findings(analysis)
    if analysis.median_seconds is not None:
        lines.append(f"Median time for an item: {analysis.median_seconds:.1f} seconds.")
    elif analysis.alpha:
        lines.append("The ratings have no times that can be read.")
    return lines
