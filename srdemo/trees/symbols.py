"""Telling symbols, which mean something by themselves, from punctuation."""

import unicodedata

# Unicode's classes for mathematics, currencies and pictures. It calls these others punctuation.
_CATEGORIES, _OTHERS = ("Sm", "Sc", "So"), "%‰&§"


def is_symbol(token: str) -> bool:
    return any(mark in _OTHERS or unicodedata.category(mark) in _CATEGORIES for mark in token)
