"""Results as tables for a paper."""

from collections.abc import Mapping
from itertools import pairwise

from srdemo.files.latex import as_latex_text
from srdemo.studies.analysis.ranking import SystemScore
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.figures import Interval, number
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports.tables import cluster_test


def as_latex(criterion: str, analysis: Analysis) -> str:
    """Typeset one criterion's table, with a line between clusters."""
    if analysis.experiment:
        return _conditions_table(criterion, analysis)
    systems, terms = analysis.shown_systems, method_named(analysis.method).terms
    rows = []
    for above, each in pairwise([*systems[:1], *systems]):
        if each.cluster != above.cluster:
            rows.append(r"\midrule")
        cells = (as_latex_text(each.system), f"{each.raw:.1f}", _math(each.ranked_by[0], 3))
        rows.append(_row(str(each.cluster or "--"), *cells, str(each.n)))
    head = _row("Cluster", "System", *_figures(analysis), "$n$")
    caption = (
        f"{terms.title} of {as_latex_text(criterion)}: {terms.figures_in_latex}, and the number "
        f"of ratings. {_about_clusters([analysis])}"
    )
    return _table("table", "rlrrr", [head], rows, caption)


def as_one_table(results: Mapping[str, Analysis]) -> str:
    """Typeset all criteria side by side, in the first one's order, with intervals underneath."""
    if not (analyses := list(results.values())):
        return ""
    if analyses[0].experiment:
        return _conditions_table(next(iter(results)), analyses[0])
    by_criterion = [{each.system: each for each in a.shown_systems} for a in analyses]
    rows = []
    for system in dict.fromkeys(name for scores in by_criterion for name in scores):
        scores = [each.get(system) for each in by_criterion]
        rows.append(_row(as_latex_text(system), *(c for each in scores for c in _values(each))))
        if any(each and each.raw_interval for each in scores):
            rows.append(_row("", *(cell for each in scores for cell in _intervals(each))))
    head = [
        _row("", *(rf"\multicolumn{{3}}{{c}}{{{as_latex_text(c.capitalize())}}}" for c in results)),
        " ".join(rf"\cmidrule(lr){{{3 * n + 2}-{3 * n + 4}}}" for n in range(len(results))),
        _row("System", *(cell for each in analyses for cell in ("Cl.", *_figures(each)))),
    ]
    terms = method_named(analyses[0].method).terms
    over = terms.intervals_over
    intervals = rf", with 95\% intervals over {over}" if any(a.is_ranked for a in analyses) else ""
    caption = (
        f"{terms.title}: cluster (Cl.), and {terms.figures_in_latex}{intervals}. "
        f"{_about_clusters(analyses)}"
    )
    return _table("table*", "l" + "ccc" * len(results), head, rows, caption)


def _conditions_table(criterion: str, analysis: Analysis) -> str:
    """Typeset an experiment's means, with its effects under them."""
    rows = [
        _row(as_latex_text(each.system), _math(each.raw, 2), _interval(each.raw_interval, 2))
        for each in analysis.systems
    ]
    effects = [
        _row(
            as_latex_text(e.name.replace("−", "-").replace("×", "x")),
            _math(e.estimate, 2),
            _interval(e.interval, 2),
        )
        for e in analysis.effects
    ]
    caption = (
        rf"Mean {as_latex_text(criterion)} by condition, and its effects, with 95\% intervals over "
        "raters and items."
    ) + r" \textbf{Includes simulated ratings.}" * bool(analysis.simulated)
    head = [_row("Condition or effect", "Points", "Interval")]
    return _table("table*", "lrc", head, rows + [r"\midrule"] * bool(effects) + effects, caption)


def _values(score: SystemScore | None) -> list[str]:
    if not score:
        return ["--"] * 3
    return [str(score.cluster or "--"), _math(score.raw, 1), _math(score.ranked_by[0], 2)]


def _intervals(score: SystemScore | None) -> list[str]:
    if not score:
        return [""] * 3
    return ["", _interval(score.raw_interval, 1), _interval(score.ranked_by[1], 2)]


def _interval(interval: Interval | None, decimals: int) -> str:
    if interval is None:
        return ""
    return rf"{{\scriptsize $[{', '.join(number(end, decimals) for end in interval)}]$}}"


def _math(value: float | None, decimals: int) -> str:
    return "--" if value is None else f"${number(value, decimals)}$"


def _figures(analysis: Analysis) -> list[str]:
    return [figure.latex for figure in method_named(analysis.method).terms.figures]


def _about_clusters(analyses: list[Analysis]) -> str:
    text = "The systems are not ranked."
    if ranked := next((each for each in analyses if each.is_ranked), None):
        correction = " after Holm's correction" if ranked.options.holm else ", not corrected"
        text = (
            "A cluster ends at a system that beats every lower one (one-sided "
            f"{cluster_test(ranked)}, $p < 0.05${correction})."
        )
    if screening := analyses[0].screening:
        text += f" {as_latex_text(str(screening))}"
    if any(each.simulated for each in analyses):
        text += r" \textbf{Includes simulated ratings.}"
    return text


def _row(*cells: str) -> str:
    return rf"{' & '.join(cells)} \\"


def _table(kind: str, columns: str, head: list[str], rows: list[str], caption: str) -> str:
    lines = [
        r"% Needs \usepackage{booktabs}",
        rf"\begin{{{kind}}}",
        r"\centering",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        *head,
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{caption}}}",
        rf"\end{{{kind}}}",
    ]
    return "\n".join(lines) + "\n"
