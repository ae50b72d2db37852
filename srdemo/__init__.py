"""Surface realization: from a Universal Dependencies tree to a sentence.

The names in `__all__` are the public interface. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from srdemo.errors import InputError, ModelError, SrdemoError
from srdemo.trees.reader import BrokenSentence, Treebank, parse, read_file
from srdemo.trees.tracks import convert
from srdemo.trees.tree import Node, Tree
from srdemo.trees.writer import to_task_format
from srdemo.version import __version__

if TYPE_CHECKING:
    from srdemo.realize.model_input import linearize
    from srdemo.realize.realization import Realization
    from srdemo.realize.realizer import Realizer
    from srdemo.scoring.metrics import Scores, score

__all__ = [
    "BrokenSentence",
    "InputError",
    "ModelError",
    "Node",
    "Realization",
    "Realizer",
    "Scores",
    "SrdemoError",
    "Tree",
    "Treebank",
    "__version__",
    "convert",
    "linearize",
    "parse",
    "read_file",
    "score",
    "to_task_format",
]

# Imported on first use, as torch and nltk take seconds to load.
_LAZY_MODULES = {
    "Realization": "srdemo.realize.realization",
    "Realizer": "srdemo.realize.realizer",
    "Scores": "srdemo.scoring.metrics",
    "linearize": "srdemo.realize.model_input",
    "score": "srdemo.scoring.metrics",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module 'srdemo' has no attribute '{name}'")
    return getattr(import_module(_LAZY_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
