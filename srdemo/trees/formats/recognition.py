"""Telling trees, and what is nearly a tree, from ordinary text."""

import re
from itertools import pairwise

from srdemo.errors import InputError
from srdemo.trees.tagset import RELATIONS, UPOS

_RELATION = "|".join(sorted(RELATIONS | {"dobj", "pobj", "prep", "attr", "nsubjpass"}))
_ROW = re.compile(
    r"\d[-.\d]*\t|([^\t]+\t+){5}|\d[-.\d]*\s.{0,2000}\s(_|0\s+root)(\s|$)"
    rf"|\d+(\s+\S+){{1,6}}\s+\d+\s+(?i:{_RELATION})(:\w+)?(\s+\S+){{0,2}}$"
)
# Labels that are also everyday words would take a list of words for a tree.
_EVERYDAY = {"case", "mark", "list", "flat", "fixed", "compound", "root", "cop", "orphan", "X"}
_LABELS = (RELATIONS | UPOS | {"ROOT", "dobj", "pobj"}) - _EVERYDAY - {"discourse", "PART"}
_FIELD = re.compile(r"[^\s,;|()\[\]:/]+")
_MOST_FIELDS_IN_A_ROW = 8
_SENTENCE_COMMENT = re.compile(r"#\s*(sent_id|text|global\.columns)\s*=")
_OTHER_FORMATS = {
    re.compile(r"\(\s*\(?\s*(ROOT|TOP|S|SBARQ|SQ|NP)\s*\([A-Z]"): (
        "a constituency tree in brackets, but a dependency tree is needed. Give its sentence as "
        "plain text instead"
    ),
    re.compile(r"[\[\s]*\{\s*[\"'][\w ]+[\"']\s*:"): (
        "JSON, which is not read. Export the tree as CoNLL-U, or give its sentence as plain text"
    ),
}


def looks_like_row(line: str) -> bool:
    return _ROW.match(line) is not None


def holds_trees(lines: list[str]) -> bool:
    """Whether these lines are meant as trees, even broken ones. One odd line in prose is not."""
    filled = [stripped for line in lines if (stripped := line.strip())]
    if any(map(_SENTENCE_COMMENT.match, filled)):
        return True
    content = [line for line in filled if not line.startswith("#")]
    is_row = list(map(looks_like_row, content))
    if any(first and second for first, second in pairwise(is_row)):
        return True
    labelled = sum(map(_is_labelled_word, content))
    return 2 * sum(is_row) >= len(content) > 0 or 2 * labelled > max(2, len(content))


def refuse_other_formats(text: str) -> None:
    for pattern, message in _OTHER_FORMATS.items():
        if pattern.match(text.lstrip()):
            raise InputError(f"This is {message}.")


def _is_labelled_word(line: str) -> bool:
    fields = _FIELD.findall(line)
    is_sentence = len(fields) > _MOST_FIELDS_IN_A_ROW or bool(re.search(r"\w[.?!]$", line))
    return len(fields) > 1 and not is_sentence and not _LABELS.isdisjoint(fields)
