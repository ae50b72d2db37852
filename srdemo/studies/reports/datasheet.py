"""A draft of the Human Evaluation Datasheet 3.0, filled in only where the study has the answer."""

from collections.abc import Mapping

from srdemo.counts import count_of
from srdemo.studies.analysis.agreement import Alpha
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.design.power import power_of
from srdemo.studies.methods.method import Instrument
from srdemo.studies.methods.registry import method_named
from srdemo.studies.reports import citations, paragraph, tables
from srdemo.studies.study import HUMAN, Study
from srdemo.studies.wording import Wording
from srdemo.version import __version__

_UNKNOWN = "[TO FILL IN]"
_NOT_APPLICABLE = "N/A"
_NO_REPEATS = "Not assessed: no rater saw an item twice."

_Answers = dict[str, object]
"""Answers by question. One that is empty, None or False is left for the author to fill in."""


def datasheet(study: Study, wording: Wording, results: Mapping[str, Analysis]) -> str:
    sections = {
        "1 Main reference and resources": _unknown(
            "1.1.1 Link to the paper",
            "1.1.2 Which of its experiments this is",
            "1.2 Link to resources",
            "1.3.1 Who completed this sheet",
            "1.3.2 Contact author",
        ),
        "2 The systems": _systems(study),
        "3.1 The sample": _sample(study, results),
        "3.2 The evaluators": _evaluators(study, wording, results),
        "3.3 The design": _design(study, wording, results),
        **{
            f"4 The criterion “{name}”": _criterion(name, study, wording)
            | _results(results.get(name))
            for name in study.design.criteria_in_order
        },
        "5 Ethics": _unknown(
            "5.1 Ethical approval",
            "5.2 Personal data",
            "5.3 Special category data",
            "5.4 Impact assessments",
        ),
    }
    lines = [
        f"Human Evaluation Datasheet 3.0 ({citations.DATASHEET.cited_as}): a draft for "
        f"“{study.name}”",
        "",
        "The numbers are those of the form at https://nlp-heds.github.io, where the questions",
        f"stand in full. What srdemo cannot know is marked {_UNKNOWN}.",
    ]
    if any(analysis.simulated for analysis in results.values()):
        lines.append("This study has SIMULATED raters, which are counted here as evaluators.")
    for title, answers in sections.items():
        lines += ["", title, "=" * len(title)]
        lines += [f"{question}: {answer or _UNKNOWN}" for question, answer in answers.items()]
    return citations.with_references("\n".join(lines)) + "\n"


def _unknown(*questions: str) -> _Answers:
    return dict.fromkeys(questions)


def _systems(study: Study) -> _Answers:
    # Only a model has a track: a file of outputs does not tell what its system was given.
    tracks = {system.track for system in study.systems.values() if system.name != HUMAN}
    are_known = "" not in tracks
    inputs = " and ".join(f"{track} linguistic representation" for track in sorted(tracks))
    tasks = {"shallow": "surface realisation", "deep": "deep generation"}
    return {
        "2.1 Input type": are_known and inputs,
        "2.2 Output type": are_known and "text: sentence",
        "2.3 Task": are_known and " and ".join(tasks[track] for track in sorted(tracks)),
        **_unknown("2.4 Input language", "2.5 Output language"),
    }


def _sample(study: Study, results: Mapping[str, Analysis]) -> _Answers:
    design, power = study.design, power_of(study)
    own = method_named(design.method).describe_design(study, design.criteria[0])
    at_random = (
        f"At random (seed {design.seed}), among sentences of {design.min_words} to "
        f"{design.max_words} words. {study.screening or ''}"
    )
    rated = {each.segments for analysis in results.values() for each in analysis.systems}
    return {
        "3.1.1 Outputs for each system": rated
        and " to ".join(map(str, sorted({min(rated), max(rated)}))),
        "3.1.2 Selection": " ".join(own) or at_random.strip(),
        "3.1.3.1 Method of power analysis": power
        and "The power of a one-sided paired t-test, adjusted for the efficiency of the "
        f"signed-rank test. {_UNKNOWN}: whether it decided the size of the sample.",
        "3.1.3.2 Power of the sample": power,
        "3.1.3.3 Code of the power analysis": power and f"“srdemo study power”, {__version__}.",
    }


def _evaluators(study: Study, wording: Wording, results: Mapping[str, Analysis]) -> _Answers:
    counted = {each.rater for analysis in results.values() for each in analysis.kept_raters}
    practice = ", ".join(
        f"{count_of(len(wording.criterion(study.design, name).practice), 'item')} for {name}"
        for name in study.design.criteria_in_order
    )
    asked = "; ".join(question.text for question in wording.questions)
    return {
        "3.2.1 Number of evaluators whose ratings count": len(counted),
        **_unknown(
            "3.2.2.1 Domain experts",
            "3.2.2.2 Payment",
            "3.2.2.3 Known to the authors",
            "3.2.2.4 Authors among the evaluators",
            "3.2.3 Recruitment",
        ),
        "3.2.4 Training and practice": f"Written instructions, then practice: {practice}.",
        "3.2.5 Other characteristics": asked and f"{_UNKNOWN} from the questionnaire: {asked}",
    }


def _design(study: Study, wording: Wording, results: Mapping[str, Analysis]) -> _Answers:
    checks = (
        f"{name}: {paragraph.batch_makeup(name, study)} {paragraph.quality_control(analysis)}"
        for name, analysis in results.items()
    )
    is_tested = any(r.pairs and r.passed is not None for a in results.values() for r in a.raters)
    shown = _instrument(study.design.criteria[0], study, wording).what_is_shown
    return {
        "3.3.1 Preregistration": None,
        "3.3.2 Collection of responses": f"In a web browser, with srdemo {__version__}.",
        "3.3.3.1 Types of quality assurance": is_tested
        and "Automatic checks of each evaluator, on hidden control items.",
        "3.3.3.2 Methods of quality assurance": " ".join(checks),
        "3.3.4.1 Link to the interface": None,
        "3.3.4.2 What evaluators see": f"A page in {wording.phrasebook.name}, with {shown} at a "
        "time, the statement, and the reference in gray if the criterion has one. No system is "
        "named.",
        "3.3.5 Time constraints": "srdemo sets none, and lets a rater stop and go on later.",
        "3.3.6 Questions and feedback": wording.takes_comments
        and "Raters could comment on each item, and at the end.",
        **_unknown("3.3.7 Setting", "3.3.8 Conditions"),
    }


def _instrument(name: str, study: Study, wording: Wording) -> Instrument:
    criterion = wording.criterion(study.design, name)
    return method_named(study.design.method).instrument(criterion, wording.phrasebook, study.design)


def _criterion(name: str, study: Study, wording: Wording) -> _Answers:
    asked, instrument = wording.criterion(study.design, name), _instrument(name, study, wording)
    return {
        **_unknown("4.1.1 Type of quality", "4.1.2 Aspect of the output"),
        "4.1.3 Frame of reference": "Relative to a human reference, which is shown"
        if study.design.shows_reference(name)
        else "The output in its own right",
        "4.2.1 Objective or subjective": "Subjective",
        "4.2.2 Absolute or relative": instrument.absolute_or_relative,
        "4.2.3 Intrinsic or extrinsic": "Intrinsic",
        "4.3.1.1 Name shown": asked.title,
        "4.3.1.2 Standardised name": None,
        "4.3.2 Definition shown": asked.statement,
        "4.3.3 Size of the scale": instrument.size,
        "4.3.4 Values": instrument.values,
        "4.3.5 Presentation": instrument.presentation,
        "4.3.6 Task with no instrument": _NOT_APPLICABLE,
        "4.3.7 Verbatim prompt": instrument.prompt,
        "4.3.8 Form of response": instrument.form_of_response,
    }


def _results(analysis: Analysis | None) -> _Answers:
    scored = analysis if analysis and analysis.systems else None

    def figures(alpha: Alpha | None) -> str | None:
        if scored is None:
            return None
        return tables.alpha_text(scored, alpha) or "Not assessed: too few ratings."

    has_repeats = not (analysis and analysis.experiment)
    within = (
        "Krippendorff's interval alpha between a rater's ratings of an item that came twice, "
        "pooled over raters."
    )
    return {
        "4.3.9 Aggregation": scored and paragraph.aggregation(scored),
        "4.3.10 Effect size and significance": scored and paragraph.significance(scored),
        "4.3.11.1 Inter-annotator agreement, method": "Krippendorff's interval alpha, over the "
        "items that several raters rated." + " A rater's repeat is averaged in." * has_repeats,
        "4.3.11.2 Inter-annotator agreement, score": figures(scored.alpha if scored else None),
        "4.3.12.1 Intra-annotator agreement, method": within if has_repeats else _NO_REPEATS,
        "4.3.12.2 Intra-annotator agreement, score": figures(
            scored.repeat_alpha if scored else None
        )
        if has_repeats
        else _NOT_APPLICABLE,
    }
