"""The checks of one sentence's lines and tree shape, which `conllu` does not make."""

import re
from functools import lru_cache
from typing import NamedTuple

from conllu.parser import parse_dict_value

from srdemo.errors import InputError
from srdemo.trees.formats.blocks import COLUMNS, Block, is_number
from srdemo.trees.tree import BLANK, Features

_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


class LineError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line, self.cause = line, cause


class Row(NamedTuple):
    """A word's line. Columns 2 and 3 are form and lemma in UD, and the reverse in the task."""

    line: int
    id: int
    second: str
    third: str
    upos: str
    xpos: str
    feats: Features
    head: int
    relation: str


def parse_rows(block: Block) -> list[Row]:
    """The words of a block, which form a tree, or a `LineError`."""
    split_on_spaces = is_split_on_spaces(block)
    rows = []
    for line, text in block.rows:
        cells = block.cells(text)
        if cells and _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]) and len(cells) <= len(block.columns):
            continue
        if "\t" not in text and not split_on_spaces:
            raise LineError(line, "this line has no tabs between its columns, but others do.")
        if len(cells) != len(block.columns):
            raise LineError(line, _column_count_cause(len(cells), block, split_on_spaces))
        if block.columns != COLUMNS:
            named = dict(zip(block.columns, cells, strict=True))
            cells = [named.get(column, BLANK) for column in COLUMNS]
        rows.append(_parse_row(line, cells if all(cells) else [cell or BLANK for cell in cells]))
    if not rows:
        raise LineError(block.line, "the sentence has no words.")
    check_shape(rows)
    return rows


def multiword_tokens(block: Block) -> tuple[tuple[int, int, str], ...]:
    if "FORM" not in block.columns:
        return ()
    form = block.columns.index("FORM")
    rows = (block.cells(text) for _, text in block.rows if _RANGE.match(text))
    ranges = ((_RANGE.fullmatch(cells[0]), cells[form]) for cells in rows if len(cells) > form)
    return tuple((int(ids[1]), int(ids[2]), text) for ids, text in ranges if ids)


def is_split_on_spaces(block: Block) -> bool:
    return bool(block.rows) and not any("\t" in text for _, text in block.rows)


def _column_count_cause(count: int, block: Block, split_on_spaces: bool) -> str:
    cause = f"expected {len(block.columns)} columns, found {count}."
    if split_on_spaces:
        cause += " The sentence has no tabs, so spaces were taken to separate the columns."
    return cause


def _parse_row(line: int, cells: list[str]) -> Row:
    word_id, second, third, upos, xpos, feats, head, relation = cells[:8]
    if not is_number(word_id) or int(word_id) == 0:
        raise LineError(line, f"the id “{word_id}” is not a whole number from 1 up.")
    if head == BLANK:
        raise LineError(line, "HEAD is “_”: the sentence was tagged, but not parsed.")
    if not is_number(head):
        raise LineError(line, f"the head “{head}” is not the id of a word, or 0 for the root.")
    return Row(
        line, int(word_id), second, third, upos, xpos, parse_features(feats), int(head), relation
    )


@lru_cache(maxsize=4096)
def parse_features(cell: str) -> Features:
    parsed = parse_dict_value(cell) or {}
    return tuple(
        sorted(
            (name.strip(), ",".join(sorted(part.strip() for part in (value or "").split(","))))
            for name, value in parsed.items()
        )
    )


def check_shape(rows: list[Row]) -> None:
    by_id: dict[int, Row] = {}
    for row in rows:
        if by_id.setdefault(row.id, row) is not row:
            raise LineError(row.line, f"the id {row.id} comes twice in this sentence.")
    for row in rows:
        if row.head and row.head not in by_id:
            cause = f"the head of “{row.second}” is out of range: no word has the id {row.head}."
            raise LineError(row.line, cause)
    roots = [row for row in rows if row.head == 0]
    if len(roots) > 1:
        words = ", ".join(f"“{row.second}”" for row in roots)
        raise LineError(roots[1].line, f"several roots ({words}); only one word may have head 0.")
    if cycle := _find_cycle(by_id):
        words = " → ".join(f"“{row.second}”" for row in [*cycle, cycle[0]])
        no_root = "" if roots else "there is no root (no word has head 0), and "
        raise LineError(cycle[0].line, f"{no_root}the heads form a cycle: {words}.")


def _find_cycle(by_id: dict[int, Row]) -> list[Row]:
    rooted = {0}
    for start in by_id:
        path: dict[int, Row] = {}
        current = start
        while current not in rooted:
            if current in path:
                return list(path.values())[list(path).index(current) :]
            path[current] = by_id[current]
            current = by_id[current].head
        rooted.update(path)
    return []
