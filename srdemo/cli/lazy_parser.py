"""A command's parser, which costs nothing, not even torch's start, until it is needed."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from srdemo.cli.console import shown_progress
from srdemo.languages.language import Language
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.model.limits import Precision
from srdemo.parsing.draft import Draft
from srdemo.parsing.folder import ParserFolder, parser_for
from srdemo.trees.formats.reader import Treebank

if TYPE_CHECKING:
    from srdemo.parsing.analyzer import Analyzer


@dataclass(frozen=True)
class LazyParser:
    """The parser in `folder`, or with none, the one that comes with the language."""

    language: Language = DEFAULT_LANGUAGE
    device: str = "auto"
    precision: Precision = "auto"
    folder: ParserFolder | None = None

    def finish(self, draft: Draft) -> Treebank:
        if not draft.unparsed:
            return draft.finished()
        analyzer = self.analyzer
        from srdemo.parsing.building import finish_draft

        with shown_progress() as progress:
            return finish_draft(draft, analyzer, progress)

    @cached_property
    def analyzer(self) -> "Analyzer":
        folder = self.folder or parser_for(self.language)
        with shown_progress() as progress:
            progress("Starting torch", 0, None)
            from srdemo.bart.device import choose_device
            from srdemo.parsing.analyzer import Analyzer

            return Analyzer(folder, choose_device(self.device), self.precision, progress)
