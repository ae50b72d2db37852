"""The relation of each word that a model said, kept so that marked errors can be traced to it."""

from srdemo.model.inputs import model_input
from srdemo.realize.alignment import align
from srdemo.realize.realization import Realization
from srdemo.runtime.settings import Settings
from srdemo.trees.tree import Tree

Relations = tuple[tuple[str, str], ...]


def relations_in(realization: Realization, tree: Tree, settings: Settings) -> Relations:
    """Return a realization's pieces with their relations, or "(supplied)" or "(invented)"."""
    folder, relations = settings.folder, {node.id: node.relation for node in tree.nodes}
    words = align(realization, model_input(folder, tree, settings.track), folder).words
    return tuple((w.text, relations.get(w.node or 0, f"({w.origin})")) for w in words)
