"""A file of ratings, analyzed into pandas frames."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import pandas as pd

from srdemo.studies.analysis.agreement import MetricAgreement
from srdemo.studies.analysis.conditions import Effect
from srdemo.studies.analysis.errors import KindCount
from srdemo.studies.analysis.ranking import Comparison, SystemScore
from srdemo.studies.analysis.raters import RaterCheck
from srdemo.studies.analysis.results import Options
from srdemo.studies.reports.report import report_on_file
from srdemo.trees.formats.reader import read_bytes


def analyze(
    path: str | Path,
    *,
    study: str | None = None,
    criterion: str | None = None,
    keep_failed: bool = False,
    exclude: Iterable[str] = (),
    paired: bool = False,
    holm: bool = False,
) -> dict[str, pd.DataFrame]:
    """Analyze a ratings file or a bundle as `srdemo analyze` does, and return pandas frames.

    The frames are `systems`, `comparisons`, `raters`, `metrics`, `notices`, an experiment's
    `effects` and the `errors` of error spans. Each one's first column is the criterion.
    """
    options = Options(keep_failed, paired, holm)
    report = report_on_file(read_bytes(path), Path(path), study, criterion, options, exclude)

    def frame(kind: Any, part: str) -> pd.DataFrame:
        rows = [
            {"criterion": name} | asdict(row)
            for name, analysis in report.results.items()
            for row in getattr(analysis, part)
        ]
        return pd.DataFrame(rows, columns=["criterion", *(each.name for each in fields(kind))])

    notices = [(name, notice) for name in report.results for notice in report.notices(name)]
    return {
        "systems": frame(SystemScore, "shown_systems"),
        "comparisons": frame(Comparison, "comparisons"),
        "raters": frame(RaterCheck, "raters"),
        "metrics": frame(MetricAgreement, "metrics"),
        "effects": frame(Effect, "effects"),
        "errors": frame(KindCount, "error_kinds"),
        "notices": pd.DataFrame(notices, columns=["criterion", "notice"]),
    }
