"""A parser's folder, and all of it that can be read without torch."""

from dataclasses import asdict
from functools import cache, cached_property
from pathlib import Path

from srdemo.errors import InputError, ModelError
from srdemo.languages.language import Language
from srdemo.languages.registry import language_called
from srdemo.locations import MODELS_FOLDER, own_models_folder
from srdemo.model.card import PARSER_CARD_VERSION, ParserCard
from srdemo.model.files import (
    CARD_FILE,
    check_version,
    holds_parser,
    read_json,
    short_digest,
    write_json,
)
from srdemo.parsing.labels import Labels
from srdemo.parsing.lemmas import LemmaTable
from srdemo.parsing.words import WordSplitter

_LABELS_FILE = "labels.json"
_LEMMAS_FILE = "lemmas.json"
_SPLITTER_FILE = "splitter.json"


class ParserFolder:
    """A parser on disk: its card, its tables and its language."""

    def __init__(self, model: str | Path) -> None:
        """`model` is a shipped parser's name, a folder, or a name in the data folder."""
        places = (MODELS_FOLDER / model, Path(model), own_models_folder() / model)
        if not (found := next(filter(holds_parser, places), None)):
            raise ModelError(
                f"There is no parser “{model}”. Give a folder that “srdemo train --parser” wrote."
            )
        self.path = found.resolve()
        self.name = self.path.name
        check_version(self.path, PARSER_CARD_VERSION)
        self.card = read_json(self.path / CARD_FILE, ParserCard)
        self.language = language_called(self.card.language)

    @cached_property
    def labels(self) -> Labels:
        return read_json(self.path / _LABELS_FILE, Labels)

    @cached_property
    def lemmas(self) -> LemmaTable:
        return read_json(self.path / _LEMMAS_FILE, LemmaTable)

    @cached_property
    def splitter(self) -> WordSplitter:
        return read_json(self.path / _SPLITTER_FILE, WordSplitter)

    @cached_property
    def signature(self) -> str:
        """Its name and a short hash of its weights and tables, which its trees carry."""
        names = (_LABELS_FILE, _LEMMAS_FILE, _SPLITTER_FILE)
        tables = [read_json(self.path / name, dict) for name in names]
        return f"srdemo {self.name} {short_digest(self.path, self.card.base, tables)}"


def parser_for(language: Language) -> ParserFolder:
    if not language.parser:
        raise InputError(
            f"No parser comes with srdemo for {language.name}. Give trees, or train one with "
            "“srdemo train --parser” and use it in “srdemo parse --model”."
        )
    return _shipped(language.parser)


_shipped = cache(ParserFolder)


def write_tables(path: Path, labels: Labels, lemmas: LemmaTable, splitter: WordSplitter) -> None:
    write_json(path / _LABELS_FILE, asdict(labels))
    write_json(path / _LEMMAS_FILE, asdict(lemmas))
    write_json(path / _SPLITTER_FILE, asdict(splitter))
