"""A model folder, and all of it that can be read without torch."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from srdemo.errors import ModelError
from srdemo.languages.language import Language
from srdemo.languages.lexicon import Lexicon
from srdemo.languages.registry import language_called
from srdemo.locations import DEFAULT_MODEL, MODELS_FOLDER, own_models_folder
from srdemo.model.card import CARD_VERSION, Card
from srdemo.trees.order import OrderTable

CARD_FILE = "card.json"
ADAPTER_FILE = "adapter_model.safetensors"
LABEL_VECTORS_FILE = "labels.safetensors"
DIGEST_LENGTH = 12
_LABELS_FILE = "labels.json"
_ORDER_FILE = "order.json"
_LEXICON_FILE = "lexicon.json"

_Content = TypeVar("_Content")


def named_models() -> dict[str, Path]:
    """The shipped models, then the user's. One of theirs with a taken name is `own-NAME`."""
    models = _models_in(MODELS_FOLDER)
    for name, path in _models_in(own_models_folder()).items():
        while name in models:
            name = f"own-{name}"
        models[name] = path
    return models


def _models_in(folder: Path) -> dict[str, Path]:
    return {card.parent.name: card.parent for card in sorted(folder.glob(f"*/{CARD_FILE}"))}


class ModelFolder:
    """A realizer on disk: its card, its tables and its language."""

    def __init__(self, model: str | Path = DEFAULT_MODEL) -> None:
        """`model` is a shipped model's name, a folder, or a name in the data folder."""
        named = named_models()
        is_folder = (Path(model) / CARD_FILE).is_file() and model not in _models_in(MODELS_FOLDER)
        self.path = named[str(model)] if model in named and not is_folder else Path(model).resolve()
        if not (self.path / CARD_FILE).is_file():
            raise ModelError(
                f"There is no model “{model}”. Give a folder that holds a {CARD_FILE}, "
                f"or one of these names: {', '.join(named) or 'none is installed'}."
            )
        self.name = self.path.name
        version = self._read(CARD_FILE, dict).get("format_version")
        if version != CARD_VERSION:
            raise ModelError(
                f"The model in {self.path} has format version {version}, but this srdemo "
                f"reads version {CARD_VERSION}. Upgrade srdemo."
            )
        self.card = self._read(CARD_FILE, Card)
        self.language: Language = language_called(self.card.language)

    @property
    def is_constrained_by_default(self) -> bool:
        """The constraints need a language's word forms, and the paper's method has none."""
        return self.language.knows_word_forms and self.card.scheme == "tree"

    @cached_property
    def order(self) -> OrderTable:
        return self._read(_ORDER_FILE, dict[str, float])

    @cached_property
    def lexicon(self) -> Lexicon:
        return self._read(_LEXICON_FILE, Lexicon)

    @cached_property
    def labels(self) -> list[str]:
        return self._read(_LABELS_FILE, list[str])

    @cached_property
    def digest(self) -> str:
        """A short hash of the weights and of the tables that shape their input and output."""
        digest = hashlib.sha256(self.card.base.sha256.encode())
        for path in sorted(self.path.glob("*.safetensors")):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        # Hashed as parsed, since a checkout on Windows may change the line endings.
        digest.update(json.dumps([self.labels, self.order, asdict(self.lexicon)]).encode())
        return digest.hexdigest()[:DIGEST_LENGTH]

    def _read(self, name: str, kind: type[_Content]) -> _Content:
        path = self.path / name
        try:
            return TypeAdapter(kind).validate_json(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise ModelError(f"Cannot read {path}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise ModelError(f"{path} is damaged: it is not UTF-8.") from None
        except ValidationError as error:
            first = error.errors()[0]
            cause = " ".join([*map(str, first["loc"]), first["msg"]])
            raise ModelError(f"{path} is damaged: {cause}.") from None


def open_folder(model: str | Path) -> ModelFolder:
    """A folder whose tables are read once for as long as its card stays the same."""
    path = ModelFolder(model).path
    return _open_folder(path, (path / CARD_FILE).stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _open_folder(path: Path, _card_written: int) -> ModelFolder:
    return ModelFolder(path)


def write_tables(path: Path, labels: Sequence[str], order: OrderTable, lexicon: Lexicon) -> None:
    tables: dict[str, Any] = {
        _LABELS_FILE: labels,
        _ORDER_FILE: order,
        _LEXICON_FILE: asdict(lexicon),
    }
    for name, content in tables.items():
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        (path / name).write_text(text + "\n", encoding="utf-8")


def write_card(path: Path, card: Card) -> None:
    (path / CARD_FILE).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
    (path / "README.md").write_text(card.as_markdown(path.resolve().name), encoding="utf-8")
