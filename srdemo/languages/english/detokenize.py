"""Joining the tokens of UD's English treebanks into text for people to read."""

import re
from collections.abc import Mapping, Sequence

Joins = tuple[bool, bool]
"""A token's spacing: whether it is joined to the token before it, and to the one after."""

_JOINS_LEFT = re.compile(r"[.,;:!?…]+|[)\]}”»%]|n['’]?t|['’](s|d|m|ll|re|ve)|’", re.IGNORECASE)
_JOINS_RIGHT = re.compile(r"[(\[{“‘«$£€#]|``")
_SPLIT_WORDS = {
    ("can", "not"),
    ("gon", "na"),
    ("wan", "na"),
    ("got", "ta"),
    ("i", "m"),
    ("i", "ve"),
    ("it", "s"),
    ("that", "s"),
}


def detokenize(tokens: Sequence[str], known: Mapping[int, Joins] | None = None) -> str:
    """Join tokens into text. `known` has, by index, the spacing that a tree has settled."""
    text = ""
    open_quotes: set[str] = set()
    follows_opener = True
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else ""
        joins_left = bool(_JOINS_LEFT.fullmatch(token))
        joins_left |= (before.lower(), token.lower()) in _SPLIT_WORDS
        joins_right = bool(_JOINS_RIGHT.fullmatch(token))
        if known and index in known:
            joins_left, joins_right = known[index]
        elif token in ('"', "'"):
            closes = token in open_quotes or _closes_unopened(tokens, index)
            (open_quotes.discard if closes else open_quotes.add)(token)
            joins_left, joins_right = closes, not closes
        elif token == "<":  # Around one word, such as an address, the signs are brackets.
            joins_right = ">" in tokens[index + 2 : index + 3]
        elif token == ">":
            joins_left = index > 1 and tokens[index - 2] == "<"
        elif token in ("-", "/") and 0 < index < len(tokens) - 1:
            joins_left = joins_right = before[-1:].isalnum() and tokens[index + 1][:1].isalnum()
        text += token if joins_left or follows_opener else f" {token}"
        follows_opener = joins_right
    return text


def _closes_unopened(tokens: Sequence[str], index: int) -> bool:
    """Tell whether a lone quote is a plural's apostrophe or ends a quotation begun earlier."""
    if index == 0 or tokens[index] in tokens[index + 1 :]:
        return False
    if tokens[index] == "'" and tokens[index - 1].lower().endswith("s"):
        return True
    following = tokens[index + 1 : index + 2]
    return not following or not following[0][:1].isalnum()
