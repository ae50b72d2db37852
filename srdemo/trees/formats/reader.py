"""Reading UD files and the task's shallow and deep files."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from srdemo.errors import InputError
from srdemo.trees.formats.blocks import Block, decode, is_number, split_blocks
from srdemo.trees.formats.rows import (
    LineError,
    Row,
    is_split_on_spaces,
    multiword_tokens,
    parse_rows,
)
from srdemo.trees.tree import BLANK, InputFormat, Node, Tree

PROSE_MESSAGE = (
    "This looks like ordinary text, but a CoNLL-U tree is needed. To get one, open UDPipe at "
    "https://lindat.mff.cuni.cz/services/udpipe/ and pick an English model, paste your text, "
    "press Process Input and copy the output. Or install Stanza "
    "(https://stanfordnlp.github.io/stanza/) and run: "
    "print('{:C}'.format(stanza.Pipeline('en')(text)))"
)
FORMAT_NAMES: dict[InputFormat, str] = {
    "ud": "Universal Dependencies",
    "shallow": "the task's shallow format",
    "deep": "the task's deep format",
}
_ALIGNMENT_FEATURE = re.compile(r"original_id|id\d+")
_DEEP_RELATION = re.compile(r"A[1-6M](INV)?|LIST|NAME")
_LOOKS_LIKE_ROW = re.compile(r"\d[-.\d]*\t|([^\t]*\t){5}|\d[-.\d]*\s.*\s(_|0\s+root)(\s|$)")


@dataclass(frozen=True, slots=True)
class BrokenSentence:
    """A sentence that could not be read. It keeps its place among the others."""

    sent_id: str
    line: int
    cause: str

    @property
    def message(self) -> str:
        return f"Line {self.line}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Treebank:
    """A file's sentences in order, and notices of what the reader assumed."""

    sentences: tuple[Tree | BrokenSentence, ...]
    format: InputFormat
    notices: tuple[str, ...]

    @property
    def trees(self) -> list[Tree]:
        """All sentences as trees. Raises `InputError` if one is broken, so none is lost unseen."""
        for sentence in self.sentences:
            if isinstance(sentence, BrokenSentence):
                raise InputError(sentence.message)
        return [sentence for sentence in self.sentences if isinstance(sentence, Tree)]


def read_file(path: str | Path, input_format: InputFormat | None = None) -> Treebank:
    """Read the trees in a file."""
    return parse(read_bytes(path), input_format)


def read_bytes(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes a million objects and no cycles, so looking for cycles is a third wasted."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_without_collecting()
def parse(data: str | bytes, input_format: InputFormat | None = None) -> Treebank:
    """Read the trees in a text. Raises `InputError` only if it holds no sentence at all."""
    if input_format not in (None, *get_args(InputFormat)):
        raise InputError(f"Unknown input format “{input_format}”: use ud, shallow or deep.")
    content = decode(data)
    blocks = split_blocks(content)
    if not any(block.rows for block in blocks):
        message = "There are no sentences in this input."
        if "#" in content:
            message += " It has only comments: each word needs a line of its own."
        raise InputError(message)
    if not any(looks_like_row(text) for block in blocks for _, text in block.rows):
        raise InputError(PROSE_MESSAGE)

    parsed = [_parse_block(block, position) for position, block in enumerate(blocks, start=1)]
    rows = [row for entry in parsed if isinstance(entry, list) for row in entry]
    readable = [b for b, entry in zip(blocks, parsed, strict=True) if isinstance(entry, list)]
    notices = _layout_notices(readable)
    if input_format is None:
        has_text = any("text" in block.metadata for block in blocks)
        input_format, certain = _detect_format(rows, has_text)
        if rows and not certain:
            notices.append(
                f"Nothing in the input names its format; it was read as "
                f"{FORMAT_NAMES[input_format]}. Set the input format if that is wrong."
            )
    if input_format == "ud" and 2 * sum(row.third == BLANK for row in rows) > len(rows):
        notices.append(
            "Most lemmas are missing, so the word forms stand in for them: "
            "the model is given words that are already inflected."
        )
    sentences = tuple(
        _build_tree(entry, block, position, input_format) if isinstance(entry, list) else entry
        for position, (block, entry) in enumerate(zip(blocks, parsed, strict=True), start=1)
    )
    return Treebank(sentences, input_format, tuple(notices))


def looks_like_row(line: str) -> bool:
    return _LOOKS_LIKE_ROW.match(line) is not None


def _sent_id(block: Block, position: int) -> str:
    return block.metadata.get("sent_id", str(position))


def _parse_block(block: Block, position: int) -> list[Row] | BrokenSentence:
    try:
        return parse_rows(block)
    except LineError as error:
        return BrokenSentence(_sent_id(block, position), error.line, error.cause)


def _layout_notices(blocks: list[Block]) -> list[str]:
    notices = []
    if spaced := [block.line for block in blocks if is_split_on_spaces(block)]:
        notices.append(f"{_where(spaced)}: no tabs were found, so columns were split on spaces.")
    if joined := [block.line for block in blocks if not block.follows_blank]:
        notices.append(f"{_where(joined)}: a new sentence starts with no blank line before it.")
    return notices


def _where(lines: list[int]) -> str:
    return f"Line {lines[0]}" + (f" and {len(lines) - 1} more" if len(lines) > 1 else "")


def _detect_format(rows: list[Row], has_text: bool) -> tuple[InputFormat, bool]:
    """The format, and whether the file says so itself."""
    relations = {row.relation for row in rows}
    feature_names = {name for feats in {row.feats for row in rows} for name, _ in feats}
    third_is_blank = all(row.third == BLANK for row in rows)
    # CoNLL-X files and some parsers write ROOT too, but over lower-case relations.
    has_deep_relations = any(_DEEP_RELATION.fullmatch(relation) for relation in relations)
    only_capitals = all(relation.isupper() for relation in relations)
    if third_is_blank and (has_deep_relations or ("ROOT" in relations and only_capitals)):
        return "deep", True
    if feature_names & {"original_id", "lin"}:
        return ("deep" if has_deep_relations else "shallow"), True
    if has_text:
        return "ud", True
    if "ROOT" in relations and has_deep_relations:
        return "deep", True
    return ("shallow" if rows and third_is_blank else "ud"), False


def _build_tree(rows: list[Row], block: Block, position: int, input_format: InputFormat) -> Tree:
    if input_format == "ud":
        nodes = tuple(_ud_node(row) for row in sorted(rows, key=lambda row: row.id))
        words = tuple(node.form for node in nodes) if _has_forms(nodes) else ()
    else:
        nodes = tuple(_task_node(row) for row in rows)
        words = _aligned_words(rows) if input_format == "shallow" else ()
    text = block.metadata.get("text")
    sent_id = _sent_id(block, position)
    return Tree(nodes, input_format, sent_id, block.line, words, text, multiword_tokens(block))


def _has_forms(nodes: tuple[Node, ...]) -> bool:
    return any(node.form != BLANK for node in nodes) or all(node.lemma == BLANK for node in nodes)


def _ud_node(row: Row) -> Node:
    relation = row.relation.lower()
    return Node(row.id, row.second, row.third, row.upos, row.xpos, row.feats, row.head, relation)


def _task_node(row: Row) -> Node:
    feats = tuple(
        (name, value)
        for name, value in row.feats
        if name != "lin" and not _ALIGNMENT_FEATURE.fullmatch(name)
    )
    written_lin = dict(row.feats).get("lin", "")
    lin = int(written_lin) if re.fullmatch(r"[-+]?[0-9]{1,9}", written_lin) else 0
    return Node(
        row.id, row.third, row.second, row.upos, row.xpos, feats, row.head, row.relation, lin
    )


def _aligned_words(rows: list[Row]) -> tuple[str, ...]:
    """The sentence that a shallow training file spells out with forms and `original_id`."""
    positions = [dict(row.feats).get("original_id", "") for row in rows]
    if not all(map(is_number, positions)) or all(row.third == BLANK for row in rows):
        return ()
    placed = sorted(zip(map(int, positions), (row.third for row in rows), strict=True))
    return tuple(form for _, form in placed)
