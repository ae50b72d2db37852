"""From what a file holds to what raters read, with no word split and no symbol changed."""

import re
from collections.abc import Sequence

from srdemo.languages.language import Language
from srdemo.languages.punctuation import with_first_capital
from srdemo.languages.scripts import is_unspaced, without_gaps

Written = str | tuple[str, ...]
"""Finished text, or tokens that are yet to be joined."""

# French sets a space before ! and ?, so those tell only when there are no others.
_TELLING_MARKS = (".,。，、،।", "!?！？؟")
_CLOSING = re.compile(r"[.,;:!?…،؛؟]+[”»]*|[)\]}”»]+[.,;:!?…]*")
_OPENING = re.compile(r"[(\[{“«¿¡]+")
_COMMA_WITH_NO_SPACE = re.compile(r"(?<=[^\W\d_][,;])(?=[^\W\d_])")
_ADDRESS = re.compile(r"[/@=]")
_LONGEST_TOKENS_UNSPACED = 6


def is_tokenized(lines: Sequence[str]) -> bool:
    """Tell whether a file's marks mostly stand apart from their words."""
    text = "\n".join(lines)
    for marks in _TELLING_MARKS:
        apart = len(re.findall(rf" [{marks}](?!\S)", text))
        joined = len(re.findall(rf"\w[{marks}](?!\S)", text))
        if apart or joined:
            return apart > joined
    # Thai has no such marks, and spaces only between clauses.
    tokens = text.split()
    return is_unspaced(text) and sum(map(len, tokens)) < _LONGEST_TOKENS_UNSPACED * len(tokens)


def finished(written: Written, language: Language) -> str:
    """Return text as it is, and join tokens into text."""
    if isinstance(written, str):
        return written
    return without_gaps(language.orthography.readable(written))


def evenly_spaced(text: str) -> str:
    """Give a text the usual spaces around its punctuation, and a first capital."""
    words = text.split()
    has_paired_quotes = text.count('"') % 2 == 0
    spaced, follows_opener, quotes = [], True, 0
    for word in words:
        is_quote = has_paired_quotes and word.rstrip(".,;:!?") == '"'
        closes = _CLOSING.fullmatch(word) or (is_quote and quotes % 2 == 1)
        if not _ADDRESS.search(word) and not is_unspaced(word):
            word = _COMMA_WITH_NO_SPACE.sub(" ", word)
        spaced.append(word if closes or follows_opener else f" {word}")
        follows_opener = bool(_OPENING.fullmatch(word)) or (is_quote and not closes)
        quotes += word.count('"')
    return with_first_capital("".join(spaced))
