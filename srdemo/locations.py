"""Where srdemo's own files are, in a checkout and in an installed wheel, and where the user's."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

_PACKAGE = Path(__file__).resolve().parent
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
MODELS_FOLDER = APP_FOLDER / "models"
DEFAULT_MODEL = "everyday"
DATA_FOLDER_VARIABLE = "SRDEMO_DATA_DIR"
CACHE_FOLDER_VARIABLE = "SRDEMO_CACHE_DIR"
DEVICE_VARIABLE = "SRDEMO_DEVICE"
"""Where the app's models run."""


def data_folder() -> Path:
    chosen = os.environ.get(DATA_FOLDER_VARIABLE) or user_data_path("srdemo", appauthor=False)
    return Path(chosen).expanduser().resolve()


def own_models_folder() -> Path:
    return data_folder() / "models"


def cache_folder() -> Path:
    chosen = os.environ.get(CACHE_FOLDER_VARIABLE) or user_cache_path("srdemo", appauthor=False)
    return Path(chosen).expanduser().resolve()
