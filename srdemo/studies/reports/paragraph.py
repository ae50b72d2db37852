"""A paper's methods paragraph, which says only what the study and its ratings show."""

from collections import Counter
from itertools import pairwise

from srdemo.counts import count_of
from srdemo.signatures import is_marked_as_parsed
from srdemo.studies.analysis.results import Analysis
from srdemo.studies.batches.dealing import count_shared_items
from srdemo.studies.methods.registry import method_named
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.ratings import CRITERIA
from srdemo.studies.reports import citations
from srdemo.studies.reports.tables import alpha_text, cluster_test
from srdemo.studies.study import JOINER, Study
from srdemo.studies.wording import Wording
from srdemo.version import __version__


def methods_paragraph(
    criterion: str, analysis: Analysis, study: Study | None, wording: Wording, excluded: int
) -> str:
    """Write one criterion's paragraph. `study` is None for a bare file, which has no design."""
    if not analysis.raters:
        return " ".join(analysis.notices)
    sentences = [
        *(_design(criterion, study, wording) if study else []),
        f"{count_of(len(analysis.raters), 'rater')} gave {count_of(analysis.ratings, 'rating')} "
        f"of {criterion}"
        + (f", not counting {count_of(excluded, 'rater')} whom we excluded." if excluded else "."),
        quality_control(analysis),
    ]
    if analysis.systems:
        sentences += [aggregation(analysis), significance(analysis), _agreement(analysis)]
    if analysis.median_seconds is not None:
        sentences.append(f"The median time for an item was {analysis.median_seconds:.1f} seconds.")
    if analysis.simulated:
        sentences.insert(0, f"[This counts {count_of(analysis.simulated, 'SIMULATED rater')}.]")
    return " ".join([*filter(None, sentences), f"The analysis was made with srdemo {__version__}."])


def _design(criterion: str, study: Study, wording: Wording) -> list[str]:
    design, batches = study.design, study.batches_of(criterion).values()
    systems = {
        name
        for batch in batches
        for item in batch.items
        for name in JOINER.join(filter(None, (item.system, item.other_system))).split(JOINER)
    }
    method = method_named(design.method)
    if own := method.describe_design(study, criterion):
        return [*own, _task(criterion, study, wording), batch_makeup(criterion, study)]
    terms = method.terms
    sentences = [
        f"We set up a {terms.in_a_paper} of "
        f"{count_of(len(systems), 'system')} on {count_of(len(study.segments), 'sentence')} of "
        f"{design.min_words} to {design.max_words} words (sampled with seed {design.seed}).",
        str(study.screening or ""),
    ]
    if any(is_marked_as_parsed(system.signature) for system in study.systems.values()):
        sentences.append("The input trees were made or completed by an automatic parser.")
    sentences += [_task(criterion, study, wording), batch_makeup(criterion, study)]
    but = ", but for spacing and capitals," if design.spacing == "same" else ""
    sentences.append(
        f"Outputs that were identical{but} were {terms.identical_outputs} and credited to each of "
        "their systems."
    )
    if twice := count_shared_items(batches):
        shared = count_of(twice, terms.item)
        sentences.append(f"To fill the last batch, two batches shared {shared}.")
    return sentences


def _task(criterion: str, study: Study, wording: Wording) -> str:
    asked, book = wording.criterion(study.design, criterion), wording.phrasebook
    statement = f"“{asked.statement}”"
    if criterion in CRITERIA and not wording.own_phrases:
        source = "" if book.code == FIRST_LANGUAGE else "model-translated from "
        statement += f" ({source}{citations.SHARED_TASK.cited_as})"
    return method_named(study.design.method).describe_task(statement, asked, study.design)


def batch_makeup(criterion: str, study: Study) -> str:
    """Say how many items of each type one of the criterion's batches had."""
    batches = study.batches_of(criterion).values()
    makeups = [Counter(item.item_type for item in batch.items) for batch in batches]
    shares = method_named(study.design.method).describe_batch(makeups[0])
    about = "" if all(a == b for a, b in pairwise(makeups)) else "about "
    batch = "list" if method_named(study.design.method).has_lists else "batch"
    return f"A {batch} had {count_of(makeups[0].total(), 'item')}: {about}{shares}."


def quality_control(analysis: Analysis) -> str:
    """Say how the raters were tested, and how many passed."""
    verdicts = Counter(each.verdict for each in analysis.raters)
    terms = method_named(analysis.method).terms
    controls = terms.controls.replace("copies", "outputs")
    fate = "kept" if analysis.options.keep_failed else "left out"
    outcomes = {
        "passed": "passed",
        "failed": f"failed ({fate})",
        "never varies": f"gave only one score ({fate})",
        "untested": f"had fewer than {terms.fewest_controls} {controls} (kept untested)",
    }
    counts = ", ".join(f"{verdicts[key]} {text}" for key, text in outcomes.items() if verdicts[key])
    if not any(each.pairs for each in analysis.raters):
        return f"No {controls} were rated, so raters could not be tested: {counts}."
    return f"Raters were required to {terms.rater_test}: {counts}."


def aggregation(analysis: Analysis) -> str:
    """Say how the ratings became each system's figures."""
    counts = sorted({system.segments for system in analysis.systems})
    covered = count_of(counts[-1], "item" if analysis.experiment else "sentence")
    if len(counts) > 1:
        covered = f"{counts[0]:,} to {covered}"
    ratings = count_of(analysis.used, "rating")
    terms = method_named(analysis.method).terms
    how = terms.aggregation.format(ratings=ratings)
    return f"{how} They covered {covered} for each {terms.system}."


def significance(analysis: Analysis) -> str:
    """Say how the systems were tested and clustered."""
    if own := method_named(analysis.method).describe_tests(analysis):
        return own
    if not analysis.is_ranked:
        return "There were too few ratings to rank the systems."
    terms = method_named(analysis.method).terms
    correction = "no correction for multiple comparisons"
    if analysis.options.holm:
        correction = (
            f"Holm's correction ({citations.HOLM.cited_as}) over both directions of every pair"
        )
    text = (
        f"Systems were compared by one-sided {cluster_test(analysis)}s "
        f"({citations.WILCOXON.cited_as}) on the sentences' mean {terms.tested_values}, with "
        f"{correction}; a cluster ends at a system that beats every lower one at p < 0.05. "
        f"{terms.about_intervals}"
    ).strip()
    if analysis.screening:
        text += " A difference over the whole set is that on the sample times the differing share."
    return text


def _agreement(analysis: Analysis) -> str:
    sentences = []
    if between := alpha_text(analysis, analysis.alpha):
        sentences.append(f"Krippendorff's interval alpha between raters was {between}.")
    if within := alpha_text(analysis, analysis.repeat_alpha):
        sentences.append(f"Within a rater, on repeats, Krippendorff's interval alpha was {within}.")
    return " ".join(sentences + method_named(analysis.method).describe_findings(analysis))
