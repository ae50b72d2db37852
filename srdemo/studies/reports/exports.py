"""Ratings for Appraise's scripts, and results as CSV."""

from collections.abc import Mapping

import pandas as pd

from srdemo.errors import InputError
from srdemo.files.spreadsheet import csv_lines
from srdemo.studies.analysis.rating_files import APPRAISE_TYPES
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.figures import Interval, Table
from srdemo.studies.methods.registry import method_named
from srdemo.studies.study import DEFAULT_METHOD, Study

_DECIMALS = 6


def as_appraise(ratings: pd.DataFrame, language: str = "eng") -> str:
    """Format one criterion's ratings as Appraise does, with `language` as source and target.

    Ratings with error spans get its twelve columns, in which each segment is a document.
    """
    of_spans = [ratings["segment"], ["False"] * len(ratings), ratings["spans"]]
    kinds = {ours: theirs for theirs, ours in APPRAISE_TYPES.items()}
    columns = [
        *(ratings[name] for name in ("rater", "system", "segment")),
        ratings["item_type"].map(kinds),
        *[[language] * len(ratings)] * 2,
        ratings["score"].round().astype(int),
        *(of_spans if (ratings["spans"] != "").any() else ()),
        *(_unix_seconds(ratings[name]) for name in ("started_at", "submitted_at")),
    ]
    return csv_lines(zip(*columns, strict=True))


def _unix_seconds(times: pd.Series) -> pd.Series:
    moments = pd.to_datetime(times, format="ISO8601", utc=True, errors="coerce")
    seconds = (moments - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return seconds.map("{:.3f}".format).where(seconds.notna(), "")


def ranking_csv(results: Mapping[str, Analysis]) -> str:
    """Write a row for each criterion and system. `cluster` is empty where there is no ranking."""
    method = next((analysis.method for analysis in results.values()), DEFAULT_METHOD)
    terms = method_named(method).terms
    figures = _with_interval(*(figure.column for figure in terms.figures))
    errors = ["major", "minor"] * any(analysis.errors for analysis in results.values())
    rows: list[list[object]] = [
        ["criterion", terms.system, "cluster", *figures, "n", f"{terms.segment}s", *errors]
    ]
    for criterion, analysis in results.items():
        for each in analysis.shown_systems:
            cells = _cells(each.raw, each.raw_interval) + _cells(*each.ranked_by)
            counts = each.n, each.segments, *(getattr(each, name) for name in errors)
            rows.append([criterion, each.system, each.cluster, *cells, *counts])
    return csv_lines(rows)


def table_csv(table: Table) -> str:
    return csv_lines([list(table.rows[0]), *(list(row.values()) for row in table.rows)])


def lists_csv(study: Study) -> str:
    """Write an experiment's lists, each in one of the orders that its raters may get."""
    if not method_named(study.design.method).has_lists:
        raise InputError(f"“{study.name}” is not an experiment, so it has no lists.")
    rows = [
        (number, position, study.segments[item.segment - 1].source_id, item.system, item.output)
        for number, batch in enumerate(study.batches.values(), start=1)
        for position, item in enumerate(batch.items, start=1)
    ]
    return csv_lines([("list", "position", "item", "condition", "sentence"), *rows])


def comparisons_csv(results: Mapping[str, Analysis]) -> str:
    """Write a row for each criterion and each comparison of a system with a lower one."""
    tests = ["p", "paired_p", "identical"]
    rows: list[list[object]] = [
        ["criterion", "system", "other", *tests, *_with_interval("difference", "whole_set")]
    ]
    for criterion, analysis in results.items():
        for each in analysis.downward_comparisons:
            cells = _cells(each.difference, each.difference_interval)
            cells += _cells(each.whole_set, each.whole_set_interval)
            names = criterion, each.system, each.other
            rows.append([*names, each.p, each.paired_p, each.identical, *cells])
    return csv_lines(rows)


def _with_interval(*figures: str) -> list[str]:
    return [figure + end for figure in figures for end in ("", "_low", "_high")]


def _cells(value: float | None, interval: Interval | None) -> list[float | None]:
    values = (value, *(interval or (None, None)))
    return [None if each is None else round(float(each), _DECIMALS) for each in values]
