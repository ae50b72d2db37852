"""How long a line and a field may be. Past these, a file is refused before it is read."""

import re

from srdemo.errors import InputError

MOST_CHARACTERS_IN_A_FIELD = 2_000
MOST_CHARACTERS_IN_A_LINE = 20_000

_LINE_END = re.compile(r"\r\n?|\n")


def check_line_lengths(text: str, most: int = MOST_CHARACTERS_IN_A_LINE) -> None:
    start = 0
    # A jump to the last line end within reach, so that lines are not looked at one by one.
    while len(text) - start > most:
        last_end = max(text.rfind(end, start, start + most + 1) for end in "\r\n")
        if last_end < 0:
            number = len(_LINE_END.findall(text, 0, start)) + 1
            raise InputError(f"Line {number}: a line may have {most:,} characters, and no more.")
        start = last_end + 1
