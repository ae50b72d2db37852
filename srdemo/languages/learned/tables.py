"""All that is learned of a language, as a model's `language.json` holds it."""

from dataclasses import dataclass

from srdemo.languages.language import Breaks
from srdemo.languages.learned.elision import Elision
from srdemo.languages.learned.inflection import Inflection
from srdemo.languages.learned.spacing import Spacing
from srdemo.languages.splitting import WordSplitter


@dataclass(frozen=True)
class LanguageTables:
    inflection: Inflection
    elision: Elision
    spacing: Spacing
    splitter: WordSplitter
    breaks: Breaks


NO_TABLES = LanguageTables(
    Inflection({}, {}), Elision({}), Spacing({}, {}), WordSplitter({}, {}, [], {}), Breaks()
)
"""For a parser, and for a realizer that is yet to be trained."""
