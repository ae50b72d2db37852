"""A study of the example trees, sized for a class."""

from itertools import count

from srdemo.assess.study import Design, System
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.locations import DEFAULT_MODEL
from srdemo.realize.folder import open_folder
from srdemo.runtime.messages import Settings
from srdemo.trees.linearize import linearize_blind, word_order
from srdemo.trees.tracks import blind
from srdemo.trees.tree import TRACKS, Tree
from srdemo.workflows.study_plan import GivenOutputs, StudyPlan
from srdemo.workflows.study_sources import read_source


def unused_name(stem: str, taken: list[str]) -> str:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in map(str.casefold, taken))


def demo_plan(name: str) -> StudyPlan:
    source = read_source(EXAMPLES_FILE.read_bytes(), None, None)
    # The model gets most examples right, so a rule gives raters something to mark down.
    lemmas = GivenOutputs(
        System("lemmas-shallow", "shallow", "rule:lemmas in the linearized order"),
        [_lemmas_in_order(tree) for tree in source.trees if tree],
    )
    design = Design(segments=len(source.ids), min_words=1, batch_size=20, ratings_per_item=20)
    models = [Settings.default_for(DEFAULT_MODEL, track) for track in TRACKS]
    return StudyPlan(name, design, source, models, [lemmas], rates_human=True)


def _lemmas_in_order(tree: Tree) -> str:
    blind_tree, _ = blind(tree, "shallow")
    pieces = linearize_blind(blind_tree, "tree", open_folder(DEFAULT_MODEL).order)
    return " ".join(blind_tree.nodes[index].lemma for index in word_order(pieces))
