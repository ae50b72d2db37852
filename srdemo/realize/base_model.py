"""Finding a BART checkpoint on disk or on the Hugging Face hub."""

import hashlib
import io
import json
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm

from srdemo.errors import ModelError
from srdemo.progress import Progress, no_progress
from srdemo.realize.folder import ModelFolder

_WEIGHT_PATTERNS = ("model*.safetensors", "pytorch_model*.bin")
_TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json", "vocab.json", "merges.txt")
_HUB_TIMEOUT_SECONDS = 30


def locate_base(name: str, revision: str | None = None, progress: Progress = no_progress) -> Path:
    """The checkpoint's folder. The hub is asked only when there is no copy on disk."""
    if Path(name).is_dir():
        return _checked(Path(name))
    try:
        return _checked(_cached(name, revision) or _download(name, revision, progress))
    except HFValidationError:
        raise ModelError(f"The base model {name} is neither a folder nor a hub name.") from None


def verified_base(folder: ModelFolder, progress: Progress) -> Path:
    base = folder.card.base
    path = locate_base(base.name, base.revision, progress)
    progress("Checking the base model", 0, None)
    if weights_hash(path) != base.sha256:
        raise ModelError(
            f"The weights in {path} are not the ones that the model “{folder.name}” was trained "
            "on: their SHA-256 differs from its card's. If they are a damaged download, "
            "delete them and try again."
        )
    return path


def weights_hash(folder: Path) -> str:
    """The SHA-256 of the weights file, or of its shards in order."""
    digest = hashlib.sha256()
    for name in _weight_files([path.name for path in folder.iterdir()]):
        with (folder / name).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def _weight_files(names: list[str]) -> list[str]:
    for pattern in _WEIGHT_PATTERNS:
        if matches := sorted(name for name in names if fnmatch(name, pattern)):
            return matches
    return []


def _checked(folder: Path) -> Path:
    try:
        model_type = json.loads((folder / "config.json").read_bytes()).get("model_type")
    except (OSError, ValueError):
        raise ModelError(f"{folder} is not a BART checkpoint: no readable config.json.") from None
    if model_type != "bart":
        raise ModelError(f"{folder} holds a {model_type} model, but BART is needed.")
    return folder


def _cached(name: str, revision: str | None) -> Path | None:
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    names = [path.name for path in folder.iterdir()]
    has_tokenizer = "tokenizer.json" in names or {"vocab.json", "merges.txt"} <= set(names)
    return folder if has_tokenizer and _weight_files(names) else None


def _download(name: str, revision: str | None, progress: Progress) -> Path:
    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.total and self.total > 10**7:
                progress(f"Downloading {name} (MB)", int(self.n) // 10**6, int(self.total) // 10**6)

    progress(f"Asking the Hugging Face hub for {name}", 0, None)
    try:
        listing = HfApi().model_info(name, revision=revision, timeout=_HUB_TIMEOUT_SECONDS)
        names = [file.rfilename for file in listing.siblings or []]
        small = [file for file in names if file in _TOKENIZER_FILES or file.endswith(".index.json")]
        # The config comes last, so that finding it in the cache means the download finished.
        for file in [*small, *_weight_files(names), "config.json"]:
            path = hf_hub_download(name, file, revision=revision, tqdm_class=Reporter)
    except HfHubHTTPError as error:
        status = error.response.status_code
        raise ModelError(f"The Hugging Face hub refused {name} (HTTP {status}).") from error
    except Exception as error:  # The hub's client raises its HTTP library's errors unwrapped.
        raise ModelError(
            f"The base model {name} is not on this computer yet, and it could not be downloaded "
            f"from the Hugging Face hub ({error}). Check the network and the free disk space; "
            "after one download, no network is needed."
        ) from error
    return Path(path).parent
