"""A study of the example trees, sized for a class."""

from itertools import count

from srdemo.assess.study import Design, System
from srdemo.examples.catalogue import EXAMPLES_FILE
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import open_folder
from srdemo.model.inputs import model_input
from srdemo.runtime.settings import Settings
from srdemo.trees.formats.reader import read_file
from srdemo.trees.tree import TRACKS, Tree
from srdemo.workflows.study_material import read_material
from srdemo.workflows.study_plan import GivenOutputs, StudyPlan


def unused_name(stem: str, taken: list[str]) -> str:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in map(str.casefold, taken))


def demo_plan(name: str) -> StudyPlan:
    material = read_material(read_file(EXAMPLES_FILE), None, None)
    # The model gets most examples right, so a rule gives raters something to mark down.
    lemmas = GivenOutputs(
        System("lemmas-shallow", "shallow", "rule:lemmas in the linearized order"),
        [_lemmas_in_order(tree) for tree in material.trees if tree],
    )
    design = Design(segments=len(material.ids), min_words=1, batch_size=20, ratings_per_item=20)
    models = [Settings.default_for(DEFAULT_MODEL, track) for track in TRACKS]
    return StudyPlan(name, design, material, models, [lemmas], rates_human=True)


def _lemmas_in_order(tree: Tree) -> str:
    given = model_input(open_folder(DEFAULT_MODEL), tree, "shallow")
    return " ".join(given.tree.nodes[index].lemma for index in given.spoken_order)
