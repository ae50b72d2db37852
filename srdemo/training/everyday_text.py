"""The plain text that the default model learned from, downloaded into the data folder."""

import hashlib
import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from srdemo.errors import InputError
from srdemo.locations import data_folder
from srdemo.progress import Progress

MIRROR_VARIABLE = "SRDEMO_TEXT_URL"
CREDIT = (
    "Also learned from model-labelled trees, which srdemo's parser made of: sentences by "
    "Tatoeba's contributors, CC BY 2.0 FR, https://tatoeba.org; and the OneStopEnglish corpus of "
    "Sowmya Vajjala and Ivana Lučić, CC BY-SA 4.0, "
    "https://github.com/nishkalavallabhi/OneStopEnglishCorpus"
)
# By a line's SHA-1 modulo this, 0 is kept for testing and 1 for choosing.
_TATOEBA_SPLITS = 40


@dataclass(frozen=True)
class Source:
    """The files that match `pattern` in one commit of a repository on GitHub."""

    repository: str
    commit: str
    pattern: str


TATOEBA = Source(
    "facebookresearch/LASER", "74bc6ae7ffb7cba670fe0f428d0ede9f666fb821", "*/data/tatoeba/v1/*.eng"
)
ONE_STOP = Source(
    "nishkalavallabhi/OneStopEnglishCorpus",
    "37f8db3945cd2f3cc0caafe45674147b224349be",
    "*/Texts-SeparatedByReadingLevel/Adv-Txt/*.txt",
)


def text_files(progress: Progress) -> dict[str, Path]:
    """`tatoeba-train`, `tatoeba-dev` and `onestop`. The network is used only if one is missing."""
    folder = data_folder() / "texts"
    paths = {name: folder / f"{name}.txt" for name in ("tatoeba-train", "tatoeba-dev", "onestop")}
    if not all(path.exists() for path in paths.values()):
        sentences = list(dict.fromkeys(_lines(TATOEBA, progress)))
        contents = {
            "tatoeba-train": [each for each in sentences if _split_of(each) > 1],
            "tatoeba-dev": [each for each in sentences if _split_of(each) == 1],
            "onestop": list(_lines(ONE_STOP, progress)),
        }
        folder.mkdir(parents=True, exist_ok=True)
        for name, lines in contents.items():
            paths[name].write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return paths


def _split_of(sentence: str) -> int:
    return int(hashlib.sha1(sentence.encode()).hexdigest(), 16) % _TATOEBA_SPLITS


def _lines(source: Source, progress: Progress) -> Iterator[str]:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    host = (os.environ.get(MIRROR_VARIABLE) or "https://github.com").rstrip("/")
    url = f"{host}/{source.repository}/archive/{source.commit}.zip"
    progress(f"Getting {source.repository}", 0, None)
    # The commit pins the files. The bytes of GitHub's archives are not promised to stay the same.
    try:
        with (
            TemporaryDirectory() as folder,
            zipfile.ZipFile(pooch.retrieve(url, None, path=folder)) as archive,
        ):
            names = sorted(name for name in archive.namelist() if fnmatch(name, source.pattern))
            texts = [archive.read(name).decode("utf-8-sig") for name in names]
    except (OSError, zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise InputError(f"{url} could not be fetched ({error}). Check the network.") from None
    return (line.strip() for text in texts for line in text.split("\n") if line.strip())
