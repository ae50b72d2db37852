"""Analyzing error spans: where raters marked, how they agree, and each system's errors."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

import pandas as pd

from srdemo.studies.analysis.raters import RaterCheck
from srdemo.studies.ratings import FEWEST_PAIRS
from srdemo.studies.spans import (
    MISSING,
    NO_RELATION,
    SEVERITIES,
    Span,
    markable_words,
    overlap,
    read_spans,
)

_LEAST_FOUND = 0.5
# Marking nearly every word would find any damage.
_MOST_MARKED = 0.75
_WORST_SHOWN = 3


@dataclass(frozen=True)
class KindCount:
    """How many errors of one kind were marked in a system's outputs. `kind` is "" if unnamed."""

    system: str
    kind: str
    major: int
    minor: int


@dataclass(frozen=True)
class RelationCount:
    """How many of a model's words with one relation were `shown` to raters, and `marked`."""

    system: str
    relation: str
    marked: int
    shown: int


@dataclass(frozen=True)
class WorstSentence:
    """One of a system's lowest-scoring outputs, with its mean score and all its raters' spans."""

    system: str
    segment: str
    output: str
    reference: str
    score: float
    raters: int
    spans: list[Span]


@dataclass(frozen=True)
class SpanAgreement:
    """Agreement over `pairs` of raters of one output.

    `overlap` is the F1 of their marked characters, or None if none marked any. `on_any_error` is
    the share of pairs in which both marked something, or neither did.
    """

    overlap: float | None
    on_any_error: float
    pairs: int


@dataclass(frozen=True)
class ErrorReport:
    kinds: list[KindCount]
    relations: list[RelationCount]
    worst: list[WorstSentence]
    agreement: SpanAgreement | None

    def total(self, system: str, severity: str) -> int:
        return sum(getattr(each, severity) for each in self.kinds if each.system == system)


def with_damage_found(checks: list[RaterCheck], ratings: pd.DataFrame) -> list[RaterCheck]:
    """Also fail the raters who marked the damage in under half of their damaged copies."""
    damaged = ratings[(ratings["item_type"] == "BAD_REF") & (ratings["damage"] != "")]
    finds: dict[str, list[bool]] = defaultdict(list)
    for rater, output, spans, damage in damaged[["rater", "output", "spans", "damage"]].to_numpy():
        marked = _marked_words(output, read_spans(spans) or [])
        is_blanket = sum(marked) > _MOST_MARKED * len(marked)
        hits = (is_marked and str(n) in damage.split() for n, is_marked in enumerate(marked, 1))
        finds[rater].append(any(hits) and not is_blanket)
    checked = []
    for check in checks:
        if found := finds.get(check.rater):
            share = sum(found) / len(found)
            has_failed = len(found) >= FEWEST_PAIRS and share < _LEAST_FOUND
            check = replace(check, found=share, passed=False if has_failed else check.passed)
        checked.append(check)
    return checked


def report_on_errors(outputs: pd.DataFrame) -> ErrorReport:
    """Count the errors in ratings of outputs. A joined row counts for each of its systems."""
    outputs = outputs.assign(marks=outputs["spans"].map(read_spans))
    by_system = outputs.drop(columns="system").explode("systems", ignore_index=True)
    by_system = by_system.rename(columns={"systems": "system"})
    return ErrorReport(
        _kinds(by_system), _relations(by_system), _worst(by_system), _agreement(outputs)
    )


def _marked_words(output: str, spans: list[Span]) -> list[bool]:
    return [any(overlap(word, s.characters) for s in spans) for word in markable_words(output)]


def _kinds(ratings: pd.DataFrame) -> list[KindCount]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for system, spans in zip(ratings["system"], ratings["marks"], strict=True):
        for span in spans:
            if span.severity in SEVERITIES:
                counts[system, span.kind][span.severity] += 1
    return [KindCount(*key, each["major"], each["minor"]) for key, each in sorted(counts.items())]


def _relations(ratings: pd.DataFrame) -> list[RelationCount]:
    shown: Counter[tuple[str, str]] = Counter()
    marked: Counter[tuple[str, str]] = Counter()
    for system, output, spans, cell in ratings[
        ["system", "output", "marks", "relations"]
    ].to_numpy():
        # A joined row has the relations of each of its systems, as "a=det nsubj|b=A1 …".
        own = dict(part.rpartition("=")[::2] for part in cell.split("|")).get(system, "")
        for relation, is_marked in zip(own.split(), _marked_words(output, spans), strict=False):
            shown[system, relation] += 1
            marked[system, relation] += is_marked
    order = sorted(shown, key=lambda key: (key[0], -marked[key], key[1]))
    return [RelationCount(*key, marked[key], shown[key]) for key in order if key[1] != NO_RELATION]


def _worst(ratings: pd.DataFrame) -> list[WorstSentence]:
    with_text = ratings[(ratings["output"] != "") & (ratings["item_type"] == "SYSTEM")]
    if with_text.empty:
        return []
    sentences = with_text.groupby(["system", "segment"], as_index=False).agg(
        output=("output", "first"),
        reference=("reference", "first"),
        score=("score", "mean"),
        raters=("rater", "nunique"),
        spans=("marks", "sum"),
    )
    faulty = sentences[sentences["spans"].map(bool)].sort_values(["system", "score", "segment"])
    return [WorstSentence(*row) for row in faulty.groupby("system").head(_WORST_SHOWN).to_numpy()]


def _agreement(ratings: pd.DataFrame) -> SpanAgreement | None:
    marks: dict[tuple[str, str], list[set[int | str]]] = defaultdict(list)
    first = ratings.drop_duplicates(["system", "segment", "rater"])
    for system, segment, spans in first[["system", "segment", "marks"]].to_numpy():
        marks[system, segment].append({at for s in spans for at in s.characters or [MISSING]})
    if not (pairs := [pair for each in marks.values() for pair in combinations(each, 2)]):
        return None
    shared, marked = sum(len(a & b) for a, b in pairs), sum(len(a) + len(b) for a, b in pairs)
    alike = sum(bool(a) == bool(b) for a, b in pairs) / len(pairs)
    return SpanAgreement(2 * shared / marked if marked else None, alike, len(pairs))
