"""The secret that opens the owner's pages, made on first start and kept in the data folder."""

import secrets
from pathlib import Path

from srdemo.errors import StoreError

KEY_FILE = "owner-key.txt"


def owner_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        if not (key := path.read_text(encoding="utf-8-sig").strip()):
            key = secrets.token_urlsafe(24)
            path.write_text(f"{key}\n", encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise StoreError(f"The owner's key cannot be kept in {path}: {error}.") from None
    return key
