"""The results page in Markdown, from the runs' outputs."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from itertools import product
from pathlib import Path

import srdemo
from benchmarks.results.runs import DEV, DEV_SAMPLE, PARTUT, TEST, Outputs, Run, Sentences
from srdemo.bart.device import choose_device, describe_hardware
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.model.card import PAPER_TITLE
from srdemo.model.folder import ModelFolder
from srdemo.scoring.report import Report, make_report, rounded
from srdemo.scoring.sentence_files import read_sentences
from srdemo.trees.tree import TRACKS, Track

_SURPLUS_WORDS = 5
_DEV_SETS = (DEV, PARTUT)
_METRICS = ("BLEU", "NIST", "DIST")
# The page's own figures count as one. Raise this whenever test is scored again.
_TIMES_TEST_WAS_SCORED = 6
_ADAPT = {
    "ADAPT, with extra parsed text": "adapt-sr20/augmented.tokens.txt",
    "ADAPT, EWT alone": "adapt-sr20/ewt-only.tokens.txt",
}
# Farahnak et al. (2020), Table 1, row 1. These alone are quoted, not measured.
_PUBLISHED = {
    "shallow": ("70.71", "12.70", "77.94"),
    "deep": ("58.44", "11.61", "73.66"),
}


def files_needed(data: Path) -> list[Path]:
    sets = (TEST, *_DEV_SETS)
    inputs = [each.inputs(data, track) for each, track in product(sets, TRACKS)]
    rivals = [data / path for path in _ADAPT.values()]
    return sorted({*inputs, *(each.treebank(data) for each in sets), *rivals})


def runs_needed(models: Sequence[ModelFolder]) -> list[Run]:
    on_test = [_usual_run(model, TEST, track) for model, track in product(_on_test(models), TRACKS)]
    on_dev = [_usual_run(*each) for each in _dev_rows(models)]
    compared = [Run(m.path, DEV_SAMPLE, t, c) for t, (m, c) in product(TRACKS, _decodings(models))]
    return list(dict.fromkeys([*on_dev, *compared, *on_test]))


def _on_test(models: Sequence[ModelFolder]) -> list[ModelFolder]:
    """Return the models to score on test. For the paper's scheme, dev is enough."""
    return [model for model in models if model.card.scheme == "tree" or model is models[0]]


def _dev_rows(models: Sequence[ModelFolder]) -> list[tuple[ModelFolder, Sentences, Track]]:
    """List the rows of the dev table. The other models' EWT dev scores are on their cards."""
    on_ewt = product(models[:1], [DEV], TRACKS)
    return [*on_ewt, *product(_on_test(models), [PARTUT], TRACKS)]


def _decodings(models: Sequence[ModelFolder]) -> list[tuple[ModelFolder, bool]]:
    free = [model for model in models if model is models[0] or model.card.scheme == "paper"]
    return [(models[0], True), *((model, False) for model in free)]


@dataclass(frozen=True)
class ResultsPage:
    """The first of `models` is the default one, which the others are tested against."""

    data: Path
    models: Sequence[ModelFolder]
    outputs: Mapping[Run, Outputs]

    def text(self) -> str:
        parts = (self._top, self._test, self._dev, self._decoding, self._detokenizing, self._method)
        return "\n\n".join(block for part in parts for block in part()) + "\n"

    def _top(self) -> Iterator[str]:
        yield "# Results"
        yield _paragraph(
            "One command measures these figures and writes this page. "
            "[Development](development.md#the-reference-data) says what goes in its folder, and "
            "[Evaluation](evaluation.md) defines the metrics, intervals and tests."
        )
        chosen = " ".join(f"--model {model.name}" for model in self.models)
        yield f"```sh\npython -m benchmarks.results DATA_FOLDER {chosen}\n```"

    def _test(self) -> Iterator[str]:
        references = TEST.references(self.data)
        yield f"## {TEST.name}"
        yield _paragraph(
            f"All {len(references):,} sentences, with each model's default settings. p is for the "
            f"difference in BLEU from {_label(self.models[0])}. ADAPT's rows are our scores of "
            "their SR'20 outputs. The rows of Farahnak et al. are quoted from their paper: their "
            "model is BART-large, and their deep inputs are the official ones, which we lack, so "
            "the deep rows do not compare directly."
        )
        yield _paragraph(
            "Nothing was chosen on test. srdemo's models have been scored on it "
            f"{_TIMES_TEST_WAS_SCORED} times, counting this one."
        )
        rows: list[Sequence[object]] = []
        for track in TRACKS:
            systems = {
                _label(m): self._said(_usual_run(m, TEST, track)) for m in _on_test(self.models)
            }
            for name, path in _ADAPT.items() if track == "shallow" else ():
                systems[name] = read_sentences((self.data / path).read_bytes())
            reports = [make_report(said, references) for said in systems.values()]
            for name, report in zip(systems, reports, strict=True):
                scores = [rounded(metric, value) for metric, value in report.values.items()]
                certainty = report.interval_text("bleu"), _p(report, reports[0])
                rows.append((_inputs(TEST, track), name, *scores, *certainty))
            rows.append((f"{track}, official", "Farahnak et al.", *_PUBLISHED[track], "", ""))
        yield _table(("Inputs", "System", *_METRICS, "BLEU, 95%", "p"), rows)

    def _dev(self) -> Iterator[str]:
        yield "## Dev sets"
        yield _paragraph(
            f"Decoding was tuned on {DEV.name}. No model was trained on ParTUT, but its dev errors "
            "led to the "
            "[restyled training trees](model.md#training), so expect less on other treebanks."
        )
        rows = []
        for model, sentences, track in _dev_rows(self.models):
            report = self._report(_usual_run(model, sentences, track))
            scores = [rounded(metric, value) for metric, value in report.values.items()]
            name = f"{sentences.name} ({report.scores.sentences:,})"
            interval = report.interval_text("bleu")
            rows.append((_label(model), name, _inputs(sentences, track), *scores, interval))
        yield _table(("Model", "Sentences", "Inputs", *_METRICS, "BLEU, 95%"), rows)

    def _decoding(self) -> Iterator[str]:
        has_both = len({model.card.scheme for model in self.models}) > 1
        on_schemes = (
            "The rows with constraints off compare the schemes, but also their models' "
            "[training](model.md#the-papers-linearization-on-bart-base), which is not equal."
            if has_both
            else "Only one scheme's model is scored here."
        )
        yield "## What the constraints and the scheme add"
        yield _paragraph(
            f"On {DEV_SAMPLE.name}. p is for the difference in BLEU from the track's first row. "
            "Errors are [counts of words](evaluation.md#error-counts) that differ from the "
            "reference, so another form or function word counts as dropped and added. The last "
            f"column counts outputs that run more than {_SURPLUS_WORDS} words past it. {on_schemes}"
        )
        references = DEV_SAMPLE.references(self.data)
        rows = []
        for track in TRACKS:
            first = None
            for model, constraints in _decodings(self.models):
                run = Run(model.path, DEV_SAMPLE, track, constraints)
                report = self._report(run)
                first = first or report
                too_long = sum(map(_is_too_long, self._said(run), references))
                setting = track, _label(model), "on" if constraints else "off"
                bleu = rounded("bleu", report.scores.bleu), _p(report, first)
                counts = (f"{count:,}" for count in (*astuple(report.errors), too_long))
                rows.append((*setting, *bleu, *counts))
        errors = ("Dropped", "Added", "Wrongly inflected", "Out of order", "Too long")
        yield _table(("Track", "Model", "Constraints", "BLEU", "p", *errors), rows)

    def _detokenizing(self) -> Iterator[str]:
        trees = srdemo.read_file(TEST.treebank(self.data)).trees
        matching = sum(
            DEFAULT_LANGUAGE.orthography.detokenize(tree.words) == tree.text for tree in trees
        )
        yield "## Detokenizing"
        yield _paragraph(
            f"From the tokens of {TEST.name}, the detokenizer gives the exact `# text` line for "
            f"{matching:,} of {len(trees):,} sentences ({matching / len(trees):.1%}). Those lines "
            "keep their writers' irregular spacing."
        )

    def _method(self) -> Iterator[str]:
        empty = sum(outputs.sentences.count("") for outputs in self.outputs.values())
        yield "## Method"
        yield _paragraph(
            f"Hardware: {describe_hardware(choose_device(None))}. Sentences that a model could "
            f"not take, and that are scored as empty: {empty:,}. The signatures:"
        )
        signatures = sorted({outputs.signature for outputs in self.outputs.values()})
        yield "\n".join(["```text", *signatures, "```"])

    def _said(self, run: Run) -> list[str]:
        return self.outputs[run].sentences

    def _report(self, run: Run) -> Report:
        return make_report(self._said(run), run.sentences.references(self.data))


def _is_too_long(output: str, reference: str) -> bool:
    return len(output.split()) > len(reference.split()) + _SURPLUS_WORDS


def _usual_run(model: ModelFolder, sentences: Sentences, track: Track) -> Run:
    return Run(model.path, sentences, track, model.is_constrained_by_default)


def _label(model: ModelFolder) -> str:
    label = PAPER_TITLE if model.name == "paper" else model.name
    return f"`{label}`" if label == model.name else label


def _inputs(sentences: Sentences, track: Track) -> str:
    return f"{track}, {'official' if track in sentences.official else 'own conversion'}"


def _p(report: Report, first: Report) -> str:
    return "" if report is first else f"{report.p_values(first)['bleu']:.3f}"


def _paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
