"""Weights in int8, kept on disk so that a later start needs neither BART nor transformers.

A file is named for all that made it. Any may be deleted, and is then made again.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from srdemo.bart.weights import Arithmetic, Description, Weights
from srdemo.locations import cache_folder
from srdemo.version import __version__

# Raised with any change to what a file holds, or to how that is worked out.
_FORMAT = 1
_MOST_BYTES = 2 * 10**9
_DESCRIPTION = TypeAdapter(Description)


def cached_weights(
    folder: Path, arithmetic: Arithmetic, prepare: Callable[[], Weights], *made_with: object
) -> Weights:
    """A model folder's weights, by `prepare` unless they are kept."""
    if not arithmetic.kernel:
        return prepare()
    key = _key(folder, arithmetic.kernel.weight_range, *made_with)
    path = cache_folder() / "weights" / f"{key}.safetensors"
    with suppress(OSError, SafetensorError, ValueError, KeyError):
        return _read(path, arithmetic)
    weights = prepare()
    # A full or read-only disk costs only time.
    with suppress(OSError, SafetensorError):
        _write(weights, path)
        return _read(path, arithmetic)
    return weights


def _key(folder: Path, *made_with: object) -> str:
    """The card among the folder's files holds the hash of the base."""
    digest = hashlib.sha256(repr((_FORMAT, __version__, torch.__version__, *made_with)).encode())
    for path in sorted([*folder.glob("*.json"), *folder.glob("*.safetensors")]):
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()[:32]


def _read(path: Path, arithmetic: Arithmetic) -> Weights:
    with safe_open(path, framework="pt") as file:
        description = _DESCRIPTION.validate_json((file.metadata() or {})["description"])
        tensors = file.get_tensors()
    with suppress(OSError):
        os.utime(path)
    return Weights(description, tensors, arithmetic)


def _write(weights: Weights, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"description": _DESCRIPTION.dump_json(weights.description).decode()}
    with TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        save_file(weights.tensors, unfinished, metadata)
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())  # Or a power cut could leave a whole file of zeros.
        unfinished.replace(path)
    _forget_the_least_used(path.parent)


def _forget_the_least_used(folder: Path) -> None:
    """Also what a killed process left unfinished, once it is old enough."""
    files = sorted(filter(Path.is_file, folder.rglob("*")), key=lambda each: -each.stat().st_mtime)
    total = files[0].stat().st_size
    for path in files[1:]:
        total += path.stat().st_size
        if total > _MOST_BYTES:
            with suppress(OSError):  # Windows keeps a file that is in use.
                path.unlink()
