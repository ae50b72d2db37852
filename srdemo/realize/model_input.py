"""The string that a model is given, made without loading its weights."""

from pathlib import Path

from srdemo.errors import InputError
from srdemo.locations import DEFAULT_MODEL
from srdemo.realize.folder import ModelFolder, open_folder
from srdemo.trees.linearize import Scheme, as_string, linearize_blind
from srdemo.trees.tracks import blind
from srdemo.trees.tree import Track, Tree


def linearize(
    tree: Tree, track: Track, *, scheme: Scheme | None = None, model: str | Path = DEFAULT_MODEL
) -> str:
    """The tree as one string, in the model's scheme unless one is named."""
    return linearize_for(open_folder(model), tree, track, scheme)


def linearize_for(folder: ModelFolder, tree: Tree, track: Track, scheme: Scheme | None) -> str:
    blind_tree, _ = blind(tree, track)
    return as_string(linearize_blind(blind_tree, checked_scheme(folder, scheme), folder.order))


def checked_scheme(folder: ModelFolder, scheme: Scheme | None) -> Scheme:
    if scheme == "tree" and folder.card.scheme != "tree":
        raise InputError(
            f"The tree scheme needs an order table, and the model “{folder.name}” has none."
        )
    return scheme or folder.card.scheme
