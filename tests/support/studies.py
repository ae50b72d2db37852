"""Studies of made-up sentences, and simulated raters for them."""

import csv
import json
import random
from dataclasses import replace

from srdemo.progress import no_progress
from srdemo.scoring.sentence_files import read_sentence_file
from srdemo.studies.design.presets import PRESETS
from srdemo.studies.making.experiment import ExperimentPlan
from srdemo.studies.making.items import read_items
from srdemo.studies.making.material import GivenOutputs, read_material
from srdemo.studies.making.plan import StudyPlan
from srdemo.studies.spans import markable_words
from srdemo.studies.store.rating_desk import Arrival, RatingDesk
from srdemo.studies.store.studies import Studies
from srdemo.studies.study import Design
from srdemo.studies.wording import Wording

_WORDS = (
    "quiet tall green early young tired",
    "farmer pilot baker nurse judge sailor",
    "carried painted found sold mended dropped",
    "ladder basket lantern kettle saddle barrel",
    "river market bridge station orchard harbor",
)


def sentences(count):
    generator = random.Random(0)
    drawn = ([generator.choice(kind.split()) for kind in _WORDS] for _ in range(count))
    return [
        "The {} {} {} a {} near the {} on day {} .".format(*words, number)
        for number, words in enumerate(drawn, start=1)
    ]


def system_outputs(count):
    """`good` and `twin` agree on two sentences in three, and `poor` loses every article."""
    human = sentences(count)
    good = [text.replace("near", "by") for text in human]
    twin = [text if n % 3 else text.replace(" by ", " at ") for n, text in enumerate(good)]
    poor = [text.replace(" a ", " ").replace(" the ", " ") for text in human]
    return {"good": good, "twin": twin, "poor": poor}


def lines(texts):
    return "".join(f"{text}\n" for text in texts).encode()


def file_of(texts):
    return read_sentence_file("file.txt", lines(texts))


def plan_of(count=30, name="trial", human=False, outputs=None, **design):
    material = read_material(None, file_of(sentences(count)), None)
    outputs = outputs or system_outputs(count)
    given = [
        GivenOutputs.of_file(system, file_of(texts), material) for system, texts in outputs.items()
    ]
    return StudyPlan(name, Design(**{"segments": count} | design), material, [], given, human)


def study_of(*arguments, **options):
    return plan_of(*arguments, **options).make(None, no_progress)[0]


def add_study(folder, wording=None, **options):
    study, pool = plan_of(**options).make(None, no_progress)
    Studies(folder).add(study, wording or Wording(), pool=pool.packed())
    return Studies(folder).get(study.name)


def join(folder, stored, ticket, answers=(), **arrival):
    desk = RatingDesk(folder)
    welcome = desk.first_view(stored.token).screen
    return desk.join(stored.token, welcome.id, str(ticket), Arrival(**arrival), answers)


def attentive(screen, generator):
    """Marks down missing articles, and further a text that has been damaged."""
    words = screen.output.lower().rstrip(".").split()
    kinds = [set(kind.split()) for kind in _WORDS]
    order = [index for word in words for index, kind in enumerate(kinds) if word in kind]
    foreign = set(words) - set(screen.reference.lower().rstrip(".").split()) - {"by", "at"}
    is_damaged = order != [0, 1, 2, 3, 4] or len(words) > 12 or (screen.reference and foreign)
    return (85 if "a" in words else 55) - 40 * bool(is_damaged) + generator.randint(-10, 10)


def choosing(screen, generator):
    """Picks the text of a pair that an attentive rater would mark clearly higher."""
    first, second = (
        attentive(replace(screen, output=t), generator) for t in (screen.output, screen.other)
    )
    return 50 if abs(first - second) < 10 else 100 * (first > second)


def careless(_screen, generator):
    return generator.randint(0, 100)


def scored(score):
    """The fields that the page sends for a score."""
    return {"score": str(score)}


def work(folder, token, items=10**6, scorer=attentive, seed=0):
    """Goes on until `items` are rated or the study ends. Returns the items' screens."""
    desk, generator, rated = RatingDesk(folder), random.Random(seed), []
    screen = desk.view(token).screen
    while screen.id and not (screen.kind == "item" and len(rated) == items):
        rated += [screen] * (screen.kind == "item")
        screen = desk.answer(token, screen.id, scored(scorer(screen, generator)))[0].screen
    return rated


def logged(folder, study="trial"):
    with (folder / "studies" / study / "ratings.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


CONDITIONS = {"active+plain": 6, "active+negative": 5, "passive+plain": 5, "passive+negative": 2}


def item_table(items=8, fillers=6):
    """A table whose sentences end in the score that a simulated rater would give them."""
    rows = ["item,condition,sentence,expected"]
    rows += [f"{n},{c},Item {n} gets {m}," for n in range(items) for c, m in CONDITIONS.items()]
    ends = ("7,good", "1,bad")
    return lines(rows + [f"{n},filler,Filler {n} gets {ends[n % 2]}" for n in range(fillers)])


def add_experiment(folder, name="trial", table=None, wording=None, **design):
    rows = read_items("items.csv", table or item_table())
    plan = ExperimentPlan(name, PRESETS["experiment"].design.changed(**design), rows)
    study, pool = plan.make(None, no_progress)
    Studies(folder).add(study, wording or Wording(), pool=pool.packed())
    return Studies(folder).get(name)


def judging(screen, generator):
    told = int(screen.output[-1]) if screen.kind == "item" else 4
    return min(7, max(1, told + generator.choice((-1, 0, 0, 1))))


def marks_of(screen):
    """Marks "by" as a minor error, a word that the gray text lacks as major, and lost articles."""
    words = [screen.output[w.start : w.stop] for w in markable_words(screen.output)]
    marks = [
        {"words": [n, n], "severity": "minor" if word == "by" else "major", "kind": "wrong word"}
        for n, word in enumerate(words)
        if word not in screen.reference.replace(".", " .").split()
    ]
    return marks + [{"words": None, "severity": "major", "kind": "missing"}] * ("a" not in words)


def mark_errors(folder, token, marker=marks_of, items=10**6, seed=0):
    desk, generator = RatingDesk(folder), random.Random(seed)
    while (screen := desk.view(token).screen).id and (
        items := items - (screen.kind == "item")
    ) >= 0:
        fields = scored(attentive(screen, generator)) | {"marks": json.dumps(marker(screen))}
        desk.answer(token, screen.id, fields)
