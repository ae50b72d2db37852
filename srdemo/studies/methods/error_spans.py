"""Error Span Annotation: a rater marks the errors in a text, and then scores it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, NonNegativeInt, TypeAdapter, ValidationError

from srdemo.counts import count_of
from srdemo.errors import InputError
from srdemo.studies.criteria import Criterion
from srdemo.studies.figures import Table
from srdemo.studies.methods.direct import DirectAssessment
from srdemo.studies.methods.method import Instrument, Phrases, Work
from srdemo.studies.phrasebook import Phrasebook
from srdemo.studies.ratings import Response, read_score
from srdemo.studies.spans import (
    ERROR_KINDS,
    MISSING,
    SEVERITIES,
    Span,
    damage_in,
    markable_words,
    overlap,
    relations_by_word,
    write_spans,
)
from srdemo.studies.study import JOINER, BatchItem, Design, Study

if TYPE_CHECKING:
    import pandas as pd

    from srdemo.studies.analysis.raters import RaterCheck
    from srdemo.studies.analysis.results import Analysis, Ranking

_KOCMI = Work(
    "Kocmi et al., 2024",
    "Kocmi, T. and Zouhar, V. and Avramidis, E. and Grundkiewicz, R. and Karpinska, M. and "
    "Popović, M. and Sachan, M. and Shmatova, M.",
    "Error Span Annotation: A Balanced Approach for Human Evaluation of Machine Translation",
    "Proceedings of the Ninth Conference on Machine Translation",
    pages="1440–1453",
)
_SCRIPTS_PHRASES = (
    *SEVERITIES,
    "words_to_mark",
    "something_missing",
    "kind_of_error",
    "remove_mark",
    "kind_first",
    "practice_mark_this",
    "practice_mark_missing",
)
_RELATIONS_SHOWN = 8


class _Mark(BaseModel):
    """An error as the page sends it: its first and last word, or none if something is missing."""

    words: tuple[NonNegativeInt, NonNegativeInt] | None
    severity: Literal["major", "minor"]
    kind: str


_MARKS = TypeAdapter(list[_Mark])


class ErrorSpans(DirectAssessment):
    name = "error-spans"
    terms = replace(
        DirectAssessment.terms,
        title="Error Span Annotation",
        in_a_paper=f"study by Error Span Annotation ({_KOCMI.cited_as})",
        in_the_form="Errors to mark, then a scale",
        how_rated="marked for errors and rated",
        rater_test=f"{DirectAssessment.terms.rater_test} and, where the damaged words were on "
        "record, to mark one of them in at least half of those outputs",
        about_raters="Damaged copies must score below their originals, and half must be marked "
        "on their damage.",
        works=(_KOCMI,),
    )
    seconds_an_item = 25
    practice_texts = ("output", "mark")
    needs_practice = True
    rates_human_text = False
    keeps_relations = True

    def phrases(self, design: Design) -> Phrases:
        tasks = "about_spans", "about_spans_in_black"
        return Phrases("instructions_for_spans", *tasks, "how_to_mark_errors")

    def script_data(
        self, design: Design, book: Phrasebook, output: str, practice_mark: str
    ) -> dict[str, object]:
        words = markable_words(output)
        start = output.find(practice_mark) if practice_mark else -1
        wanted = range(start, start + len(practice_mark) if start >= 0 else 0)
        gaps = zip((0, *(word.stop for word in words)), words, strict=False)
        kinds = {
            kind: book.say(f"kind_{kind.replace(' ', '_')}") if kind in ERROR_KINDS else kind
            for kind in design.all_error_kinds
            if kind != MISSING
        }
        return {
            "marking": {
                "words": [(output[end : w.start], output[w.start : w.stop]) for end, w in gaps],
                "kinds": list(kinds.items()),
                "wanted": [n for n, word in enumerate(words) if overlap(word, wanted)],
                "wants_missing": practice_mark == MISSING and start < 0,
                "phrases": {name: book.say(name, words="$words") for name in _SCRIPTS_PHRASES},
            }
        }

    def read_response(self, study: Study, item: BatchItem, fields: Mapping[str, str]) -> Response:
        spans = _read_marks(fields.get("marks", "[]"), item.output, study.design)
        segment, systems = study.segments[item.segment - 1], item.system.split(JOINER)
        damage, relations = [], {}
        if item.item_type == "BAD_REF":
            damage = damage_in(item.output, segment.outputs[systems[0]])
        elif item.item_type != "REF":
            pieces = ((name, segment.relations.get(name, ())) for name in systems)
            relations = {name: relations_by_word(item.output, each) for name, each in pieces}
        return Response(
            score=read_score(fields),
            spans=write_spans(spans),
            damage=" ".join(str(word + 1) for word in damage),
            relations="|".join(f"{name}={' '.join(own)}" for name, own in relations.items() if own),
        )

    def recognizes(self, ratings: pd.DataFrame) -> bool:
        return bool((ratings["spans"] != "").any())

    def check_raters(self, ratings: pd.DataFrame) -> list[RaterCheck]:
        from srdemo.studies.analysis.errors import with_damage_found

        return with_damage_found(super().check_raters(ratings), ratings)

    def rank(self, outputs: pd.DataFrame) -> Ranking:
        from srdemo.studies.analysis.errors import report_on_errors

        ranking, errors = super().rank(outputs), report_on_errors(outputs)
        systems = [
            replace(s, major=errors.total(s.system, "major"), minor=errors.total(s.system, "minor"))
            for s in ranking.systems
        ]
        return replace(ranking, systems=systems, errors=errors)

    def tables(self, analysis: Analysis) -> list[Table]:
        if not (errors := analysis.errors):
            return []
        kinds = sorted({each.kind for each in errors.kinds if each.kind}, key=_usual_first)
        counts = {(each.system, each.kind): f"{each.major} / {each.minor}" for each in errors.kinds}
        by_system = [
            {"System": each.system, "Major": f"{each.major:,}", "Minor": f"{each.minor:,}"}
            | {"In 100 ratings": f"{100 * ((each.major or 0) + (each.minor or 0)) / each.n:.0f}"}
            | {kind.capitalize(): counts.get((each.system, kind), "0 / 0") for kind in kinds}
            for each in analysis.shown_systems
        ]
        by_relation = [
            {"System": each.system, "Relation": each.relation, "Words marked": f"{each.marked:,}"}
            | {"Words shown": f"{each.shown:,}", "Share": f"{each.marked / each.shown:.0%}"}
            for system in analysis.shown_systems
            for each in [r for r in errors.relations if r.system == system.system][
                :_RELATIONS_SHOWN
            ]
            if each.marked
        ]
        about_relations = f"Each model’s {_RELATIONS_SHOWN} relations with the most marked words."
        return [
            Table("errors", "Errors", "Each kind is given as major / minor.", by_system),
            Table("errors-by-relation", "Errors by relation", about_relations, by_relation),
        ]

    def describe_findings(self, analysis: Analysis) -> list[str]:
        if not (analysis.errors and (agreement := analysis.errors.agreement)):
            return []
        sentence = (
            f"Two raters of one output agreed on whether it had an error in "
            f"{agreement.on_any_error:.0%} of {count_of(agreement.pairs, 'such pair')}"
        )
        if agreement.overlap is not None:
            sentence += f", and their marked characters had an F1 of {agreement.overlap:.2f}"
        return [f"{sentence}."]

    def describe_task(self, statement: str, criterion: Criterion, design: Design) -> str:
        scoring = super().describe_task(statement, criterion, design)
        return (
            "After a practice that required given errors to be marked, raters first marked each "
            "wrong stretch of words, or something as missing, as a minor or a major error of one "
            f"kind ({', '.join(design.all_error_kinds)}). {scoring}"
        )

    def instrument(self, criterion: Criterion, book: Phrasebook, design: Design) -> Instrument:
        scale = super().instrument(criterion, book, design)
        return scale._replace(
            presentation="Words to mark as minor or major errors "
            f"({', '.join(design.all_error_kinds)}), then a slider with no number shown",
        )


def _read_marks(text: str, output: str, design: Design) -> list[Span]:
    """Turn the page's marks on words into spans of characters, or raise `InputError`."""
    unreadable = InputError("The marks could not be read. Load the page again.")
    try:
        marks = _MARKS.validate_json(text)
    except ValidationError:
        raise unreadable from None
    words, spans, end = markable_words(output), [], -1
    for mark in sorted(marks, key=lambda each: each.words or (len(words), 0)):
        first, last = mark.words or (len(words), len(words))
        is_in_text = last < len(words) or not mark.words
        if not (is_in_text and end < first <= last and mark.kind in design.all_error_kinds):
            raise unreadable
        if mark.words:
            spans.append(Span(words[first].start, words[last][-1], mark.severity, mark.kind))
        else:
            spans.append(Span(MISSING, MISSING, mark.severity, MISSING))
        end = last
    return spans


def _usual_first(kind: str) -> tuple[int, str]:
    return (ERROR_KINDS.index(kind) if kind in ERROR_KINDS else len(ERROR_KINDS)), kind
