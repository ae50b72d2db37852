"""The lesson's sentences on which BLEU and people disagree, and a class's ratings of them."""

import random
import re
import threading
import tomllib
from pathlib import Path
from typing import NamedTuple

from srdemo.scoring.metrics import score_tokens
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.reports.report import stored_ratings
from srdemo.studies.store.studies import StoredStudy, Studies
from srdemo.studies.study import Batch, BatchItem, Design, Segment, Study, System, unused_name
from srdemo.studies.wording import Wording

_SIGNATURE = "written for the lesson"
_LARGEST_CLASS = 100
_TOKEN = re.compile(r"\w+|\S")
_PAIRS: dict[str, list[tuple[str, str]]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)
_opening = threading.Lock()

CHANGES = ("one word added", "other words", "roles swapped", "another order")


class LessonSentence(NamedTuple):
    reference: str
    output: str
    change: str

    @property
    def bleu(self) -> float:
        said, wanted = (" ".join(_TOKEN.findall(text)) for text in (self.output, self.reference))
        return score_tokens([said], [wanted]).bleu


def lesson_sentences(language: str) -> list[LessonSentence]:
    """Return the four sentences in a language, or in English if the lesson lacks it."""
    pairs = _PAIRS.get(language, _PAIRS[FIRST_LANGUAGE])
    return [LessonSentence(*pair, change) for pair, change in zip(pairs, CHANGES, strict=True)]


def open_to_class(folder: Path, after: str | None, language: str = FIRST_LANGUAGE) -> None:
    """Close the class called `after`, and open a new one. If that is done already, do nothing."""
    with _opening:
        latest = next((stored.study.name for stored in classes(folder)), None)
        if latest == after:
            _add_class(Studies(folder), language if language in _PAIRS else FIRST_LANGUAGE)
            if after:
                Studies(folder).set_open(after, False)


def _add_class(studies: Studies, language: str) -> None:
    pairs = lesson_sentences(language)
    system = System("lesson", "", _SIGNATURE)
    segments = [
        Segment(n, str(n), p.reference, {system.name: p.output}) for n, p in enumerate(pairs, 1)
    ]
    items = [BatchItem(system.name, n, "SYSTEM", pair.output) for n, pair in enumerate(pairs, 1)]
    batch = Batch("meaning", tuple(random.Random(0).sample(items, len(items))))
    design = Design(criteria=("meaning",), segments=len(pairs), ratings_per_item=_LARGEST_CLASS)
    name = unused_name("lesson", studies.names())
    study = Study(name, design, {system.name: system}, tuple(segments), {"meaning-1": batch})
    studies.add(study, Wording(language=language), 0)


def classes(folder: Path) -> list[StoredStudy]:
    """Return the lesson's studies, newest first, even if they were renamed."""
    studies = Studies(folder)
    return [studies.get(name) for name in studies.names_with_signature(_SIGNATURE)]


def class_scores(folder: Path, name: str) -> list[list[float]]:
    """Return the class's scores so far, as one list for each sentence."""
    ratings = stored_ratings(folder, name)
    kept = ratings[~ratings["excluded"]]
    return [kept["score"][kept["segment"] == str(n)].tolist() for n in range(1, len(CHANGES) + 1)]
