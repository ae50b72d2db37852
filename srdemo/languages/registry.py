"""From a language's code to its rules."""

import re

from srdemo.languages.english.language import BorrowingFromEnglish, English
from srdemo.languages.language import Language

DEFAULT_LANGUAGE: Language = English()
"""For text and trees that come with no model to name their language."""

_LANGUAGES: dict[str, Language] = dict.fromkeys(("en", "eng", "english"), DEFAULT_LANGUAGE)
_ANY_OTHER: Language = BorrowingFromEnglish()


def language_called(code: str) -> Language:
    """The language of a model card's code. A region, as in en-GB, makes no difference."""
    return _LANGUAGES.get(re.split("[-_ ]", code.strip().lower())[0], _ANY_OTHER)
