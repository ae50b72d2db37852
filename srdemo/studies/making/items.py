"""Reading an experiment's table of items, conditions and sentences."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from srdemo.errors import InputError
from srdemo.files.decoding import decode, split_lines
from srdemo.files.spreadsheet import DELIMITERS, as_typed, cells_of, guess_delimiter, read_rows
from srdemo.studies.study import FILLER

_NEEDED = ("item", "condition", "sentence")
_OTHER_NAMES = {
    "content": "sentence",  # L-Rex's name.
    "text": "sentence",
    "expected answer": "expected",
    "answer": "expected",
}
_GOOD = ("good", "acceptable", "grammatical", "high", "yes", "true", "5", "6", "7")
_BAD = ("bad", "unacceptable", "ungrammatical", "low", "no", "false", "1", "2", "3")
_EXPECTED = {"": ""} | dict.fromkeys(_GOOD, "good") | dict.fromkeys(_BAD, "bad")
_LINES_SEARCHED = 50
_FAULTS_NAMED = 5


@dataclass(frozen=True)
class ItemRow:
    """One sentence of an experiment. `number` is its row as a spreadsheet shows it."""

    number: int
    item: str
    condition: str
    sentence: str
    expected: str = ""
    factors: dict[str, str] = field(default_factory=dict)


def read_items(name: str, data: bytes) -> list[ItemRow]:
    """Read the file called `name`, or raise an `InputError` that names each fault's row."""
    try:
        rows = _rows(split_lines(decode(data, save_as="CSV UTF-8")))
        _check_is_complete([row for row in rows if row.condition != FILLER])
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return rows


def is_item_table(data: bytes) -> bool:
    """Tell whether a file has an experiment's header, and so is no list of sentences."""
    try:
        return bool(_delimiter(split_lines(decode(data))))
    except InputError:
        return False


def _names(cells: list[str]) -> list[str]:
    names = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
    return [n if _OTHER_NAMES.get(n, n) in names else _OTHER_NAMES[n] for n in names]


def _is_header(cells: list[str]) -> bool:
    return set(_NEEDED) <= set(_names(cells))


def _delimiter(lines: list[str]) -> str | None:
    return guess_delimiter(lines[:_LINES_SEARCHED], _is_header)


def _rows(lines: list[str]) -> list[ItemRow]:
    if not (delimiter := _delimiter(lines)):
        headers = (
            _names(cells_of(line, d)) for line in lines[:_LINES_SEARCHED] for d in DELIMITERS
        )
        lacking = min(([n for n in _NEEDED if n not in h] for h in headers), key=len, default=[])
        raise InputError(
            f"The header needs the columns item, condition and sentence. It lacks: "
            f"{', '.join(lacking or _NEEDED)}."
        )
    filled = [row for row in read_rows(lines, delimiter) if any(row.cells)]
    start = next((n for n, row in enumerate(filled) if _is_header(row.cells)), None)
    if start is None:
        raise InputError("A quote above the header is not closed.")
    names = _names(filled[start].cells)
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"Two columns are called “{twice[0]}”. Rename or remove one.")
    rows = []
    for number, cells, held_by in filled[start + 1 :]:
        if sum(line.count(delimiter) >= len(names) - 1 for line in held_by) > 1:
            raise InputError(f"Row {number}: a quote is not closed, so later rows would be lost.")
        if any(cell for n, cell in enumerate(cells) if n >= len(names) or not names[n]):
            raise InputError(
                f"Row {number} has a cell under no heading. If its sentence holds a "
                f"“{delimiter}”, put it in double quotes."
            )
        if not _is_header(cells):
            texts = (" ".join(as_typed(cell).split()) for cell in cells)
            rows.append(_row(number, dict(zip(names, texts, strict=False))))
    # A spreadsheet may give a typed name a capital.
    spellings = {row.condition.casefold(): row.condition for row in reversed(rows)}
    return [replace(row, condition=spellings[row.condition.casefold()]) for row in rows]


def _row(number: int, cells: dict[str, str]) -> ItemRow:
    item, condition, sentence = (cells.pop(name, "") for name in _NEEDED)
    is_filler = condition.lower() in (FILLER, f"{FILLER}s")
    needed = {"condition": condition, "sentence": sentence, "item": item or is_filler}
    if empty := [name for name, cell in needed.items() if not cell]:
        raise InputError(f"Row {number}: the {empty[0]} is empty.")
    expected = cells.pop("expected", "")
    if (side := _EXPECTED.get(re.sub(r"[.,]0+$", "", expected.lower()))) is None:
        raise InputError(
            f"Row {number}: the expected answer “{expected}” is not clearly good or bad. Write "
            "one of those two words, or leave it empty. If it is the rest of the sentence, put "
            "that in double quotes."
        )
    if not is_filler:
        factors = {name: level for name, level in cells.items() if level}
        return ItemRow(number, item, condition, sentence, "", factors)
    return ItemRow(number, item or f"row {number}", FILLER, sentence, side)


def _check_is_complete(rows: list[ItemRow]) -> None:
    """Check that every item has every condition once."""
    items: dict[str, dict[str, ItemRow]] = defaultdict(dict)
    faults = []
    for row in rows:
        if (first := items[row.item].setdefault(row.condition, row)) is not row:
            faults.append(
                f"Row {row.number}: item {row.item} has “{row.condition}” already, in row "
                f"{first.number}."
            )
    counts = Counter(condition for each in items.values() for condition in each)
    # A condition that few items have is more likely mistyped there than missing from the rest.
    usual = [name for name, count in counts.items() if 2 * count >= len(items)] or list(counts)
    for item, own in items.items():
        faults += [
            f"Row {row.number}: item {item} has the condition “{name}”, which most items lack."
            for name, row in own.items()
            if name not in usual
        ]
        first_row = min(row.number for row in own.values())
        faults += [
            f"Row {first_row}: item {item} lacks the condition “{name}”."
            for name in usual
            if name not in own
        ]
    if faults:
        rest = len(faults) - _FAULTS_NAMED
        raise InputError(" ".join(faults[:_FAULTS_NAMED]) + f" And {rest:,} more." * (rest > 0))
    if len(counts) < 2:
        raise InputError("An experiment needs items in two conditions or more.")
