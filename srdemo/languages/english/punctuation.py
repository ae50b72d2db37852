"""The marks on a word of running English text."""

import re

_PAIRED_MARK = re.compile(r"""["“”«»()\[\]{}]|^['‘]|['’]\W*$""")
_SENTENCE_END = re.compile(r"[.?!…]\W*$")


def ends_sentence(word: str) -> bool:
    return bool(_SENTENCE_END.search(word))


def has_paired_mark(word: str) -> bool:
    return bool(_PAIRED_MARK.search(word))


def bare_word(word: str) -> str:
    return word.rstrip(".,;:?!")
