"""The files that the folders of realizers and of parsers have in common."""

import hashlib
import json
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from srdemo.errors import ModelError
from srdemo.model.card import Base, Card, ParserCard

CARD_FILE = "card.json"
ADAPTER_FILE = "adapter_model.safetensors"
CLASSIFIERS_FILE = "classifiers.safetensors"
DIGEST_LENGTH = 12

_Content = TypeVar("_Content")


def holds_parser(folder: Path) -> bool:
    return (folder / CLASSIFIERS_FILE).is_file()


def check_version(folder: Path, newest: int) -> None:
    version = read_json(folder / CARD_FILE, dict).get("format_version")
    if version not in range(1, newest + 1):
        raise ModelError(
            f"The model in {folder} has format version {version}, but this srdemo "
            f"reads up to version {newest}. Upgrade srdemo."
        )


def short_digest(folder: Path, base: Base, tables: object) -> str:
    digest = hashlib.sha256(base.sha256.encode())
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    # Hashed as parsed, since a checkout on Windows may change the line endings.
    digest.update(json.dumps(tables).encode())
    return digest.hexdigest()[:DIGEST_LENGTH]


def read_json(path: Path, kind: type[_Content]) -> _Content:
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


def write_json(path: Path, content: object) -> None:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text + "\n", encoding="utf-8")


def write_card(folder: Path, card: Card | ParserCard) -> None:
    (folder / CARD_FILE).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
    (folder / "README.md").write_text(card.as_markdown(folder.resolve().name), encoding="utf-8")
