"""A methods paragraph, which says only what the study and its ratings show to be so."""

from collections import Counter
from itertools import pairwise

from srdemo.assess.analysis.results import Analysis
from srdemo.assess.design.batches import outputs_in_two
from srdemo.assess.ratings import FEWEST_PAIRS, STATEMENTS
from srdemo.assess.study import JOINER, Study
from srdemo.formatting.counts import count_of
from srdemo.formatting.signatures import is_marked_as_parsed
from srdemo.version import __version__


def methods_paragraph(
    criterion: str, analysis: Analysis, study: Study | None, excluded: int
) -> str:
    """The paragraph. `study` is None for a file of ratings, which does not tell their design."""
    if not analysis.raters:
        return " ".join(analysis.notices)
    sentences = [
        *(_design(criterion, study) if study else []),
        f"{count_of(len(analysis.raters), 'rater')} gave {count_of(analysis.ratings, 'rating')} "
        f"of {criterion}"
        + (f", not counting {count_of(excluded, 'rater')} whom we excluded." if excluded else "."),
        _quality_control(analysis),
        *(_scores(analysis) if analysis.systems else []),
        f"The analysis was made with srdemo {__version__}.",
    ]
    return " ".join(sentences)


def _design(criterion: str, study: Study) -> list[str]:
    design = study.design
    batches = [batch for batch in study.batches.values() if batch.criterion == criterion]
    statement = STATEMENTS[batches[0].criterion]
    systems = {s for batch in batches for item in batch.items for s in item.system.split(JOINER)}
    makeups = [Counter(item.item_type for item in batch.items) for batch in batches]
    kinds, twice = makeups[0], outputs_in_two(batches)
    shares = (
        f"{count_of(kinds['SYSTEM'], 'output')}, {count_of(kinds['REPEAT'], 'repeat')}, "
        f"{count_of(kinds['BAD_REF'], 'damaged output')} and {count_of(kinds['REF'], 'reference')}"
    )
    about = "" if all(a == b for a, b in pairwise(makeups)) else "about "
    sentences = [
        f"We set up a Direct Assessment of {count_of(len(systems), 'system')} on "
        f"{count_of(len(study.segments), 'sentence')} of {design.min_words} to {design.max_words} "
        f"words (sampled with seed {design.seed}).",
        f"Raters marked their agreement with “{statement}” on a continuous scale from 0 to "
        "100, with no number shown and no system named.",
        f"A batch had {count_of(kinds.total(), 'item')}: {about}{shares}.",
        "Outputs that were identical, but for spacing and capitals, were rated as one item and "
        "credited to each of their systems.",
    ]
    if any(is_marked_as_parsed(system.signature) for system in study.systems.values()):
        sentences.insert(1, "The input trees were made or completed by an automatic parser.")
    if twice:
        sentences.append(f"To fill the last batch, two batches shared {count_of(twice, 'output')}.")
    return sentences


def _quality_control(analysis: Analysis) -> str:
    verdicts = Counter(each.verdict for each in analysis.raters)
    fate = "kept" if analysis.keeps_failed else "left out"
    outcomes = {
        "passed": "passed",
        "failed": f"failed ({fate})",
        "never varies": f"gave only one score ({fate})",
        "untested": f"rated fewer than {FEWEST_PAIRS} such pairs (kept untested)",
    }
    counts = ", ".join(f"{verdicts[key]} {text}" for key, text in outcomes.items() if verdicts[key])
    return (
        "Raters were required to score damaged outputs below their originals (one-sided paired "
        f"t-test, p ≤ 0.05): {counts}."
    )


def _scores(analysis: Analysis) -> list[str]:
    counts = sorted({system.segments for system in analysis.systems})
    covered = count_of(counts[-1], "sentence")
    if len(counts) > 1:
        covered = f"{counts[0]:,} to {covered}"
    sentences = [
        f"Scores were standardised within each rater, and the {count_of(analysis.used, 'rating')} "
        "of outputs and their repeats were averaged by sentence, then by system.",
        f"They covered {covered} for each system.",
        "Systems were compared by one-sided Wilcoxon rank-sum tests on the sentences' mean z "
        "scores, with no correction for multiple comparisons; a cluster ends at a system that "
        "beats every lower one at p < 0.05."
        if analysis.is_ranked
        else "There were too few ratings to rank the systems.",
    ]
    if analysis.alpha and analysis.alpha.z is not None:
        sentences.append(
            f"Krippendorff's interval alpha on z scores was {analysis.alpha.z:.2f}, over the "
            f"{analysis.alpha.outputs:,} outputs with more than one rater."
        )
    if analysis.median_seconds is not None:
        sentences.append(f"The median time for an item was {analysis.median_seconds:.1f} seconds.")
    return sentences
