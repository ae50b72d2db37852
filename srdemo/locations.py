"""The folders of srdemo's own files, of the user's data, and of the cache."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

_PACKAGE = Path(__file__).resolve().parent
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
MODELS_FOLDER = APP_FOLDER / "models"
DEFAULT_MODEL = "everyday"
DATA_FOLDER_VARIABLE = "SRDEMO_DATA_DIR"
CACHE_FOLDER_VARIABLE = "SRDEMO_CACHE_DIR"
DEVICE_VARIABLE = "SRDEMO_DEVICE"
"""The environment variable that names the device for the models, where none is given."""


def data_folder() -> Path:
    chosen = os.environ.get(DATA_FOLDER_VARIABLE) or user_data_path("srdemo", appauthor=False)
    return Path(chosen).expanduser().resolve()


def own_models_folder() -> Path:
    return data_folder() / "models"


def cache_folder() -> Path:
    chosen = os.environ.get(CACHE_FOLDER_VARIABLE) or user_cache_path("srdemo", appauthor=False)
    return Path(chosen).expanduser().resolve()


def make_private(*paths: Path) -> None:
    """Take from all other users their access to these files and folders.

    A folder that is marked as everyone's, as /tmp is, stays open. So does a path that is missing,
    is another user's, or lies on a disk with no permissions.
    """
    for path in paths:
        with suppress(OSError):
            mode = stat.S_IMODE(path.stat().st_mode)
            if mode & 0o077 and not mode & stat.S_ISVTX:
                path.chmod(mode & ~0o077)
