"""Typographic marks as a keyboard has them, which is how treebanks mostly do."""

# One character for one, so that a place in the plain text is the same place in the user's.
_KEYBOARD = str.maketrans("‘’‛ʼ“”„‟‐‑", "''''\"\"\"\"--")
_SPELT_OUT = str.maketrans({"—": "--", "–": "-", "…": "..."})


def with_plain_marks(text: str) -> str:
    return text.translate(_KEYBOARD)


def plain_word(form: str) -> str:
    return with_plain_marks(form).translate(_SPELT_OUT)
