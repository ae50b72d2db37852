"""Ratings for Appraise's scripts, and results for a paper."""

from itertools import pairwise

import pandas as pd

from srdemo.assess.analysis.rating_files import APPRAISE_TYPES
from srdemo.assess.analysis.results import Analysis
from srdemo.assess.reports.tables import number
from srdemo.formatting.latex import as_latex_text
from srdemo.formatting.spreadsheet import csv_lines
from srdemo.languages.registry import DEFAULT_LANGUAGE


def as_appraise(ratings: pd.DataFrame) -> str:
    """One criterion's ratings. The format wants languages, and is given the default one."""
    kinds = {ours: theirs for theirs, ours in APPRAISE_TYPES.items()}
    columns = [
        *(ratings[name] for name in ("rater", "system", "segment")),
        ratings["item_type"].map(kinds),
        *[[DEFAULT_LANGUAGE.three_letter_code] * len(ratings)] * 2,
        ratings["score"].round().astype(int),
        *(_unix_seconds(ratings[name]) for name in ("started_at", "submitted_at")),
    ]
    return csv_lines(zip(*columns, strict=True))


def _unix_seconds(times: pd.Series) -> pd.Series:
    moments = pd.to_datetime(times, format="ISO8601", utc=True, errors="coerce")
    seconds = (moments - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return seconds.map("{:.3f}".format).where(seconds.notna(), "")


def as_latex(criterion: str, analysis: Analysis) -> str:
    systems = analysis.shown_systems
    rows = []
    for above, each in pairwise([*systems[:1], *systems]):
        if each.cluster != above.cluster:
            rows.append(r"\midrule")
        z = "--" if each.z is None else f"${number(each.z, 3)}$"
        cells = (str(each.cluster or "--"), as_latex_text(each.system), f"{each.raw:.1f}", z)
        rows.append(f"{' & '.join(cells)} & {each.n} \\\\")
    about_clusters = (
        "A line ends a cluster: the system above it beats every system below (one-sided Wilcoxon "
        "rank-sum test, $p < 0.05$)."
        if analysis.is_ranked
        else "The systems are not ranked."
    )
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering",
        r"\begin{tabular}{rlrrr}",
        r"\toprule",
        r"Cluster & System & Raw & $z$ & $n$ \\",
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{Direct Assessment of {as_latex_text(criterion)}: mean raw and "
        f"standardised scores, and the number of ratings. {about_clusters}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
