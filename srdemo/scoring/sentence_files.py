"""Reading outputs and references: CoNLL-U, the task's output format, or one sentence a line."""

import re

from srdemo.errors import InputError
from srdemo.trees.formats.blocks import PARSER_COMMENT
from srdemo.trees.formats.decoding import decode, split_lines
from srdemo.trees.formats.reader import EMPTY_LINE, BrokenSentence, parse
from srdemo.trees.formats.recognition import looks_like_row
from srdemo.trees.tree import Tree

_SUSPICIOUS_SHARE = 0.2
_PARSER_LINE = re.compile(rf"^# {PARSER_COMMENT} = ", re.MULTILINE)
_TASK_LINE = re.compile(r"#\s*(sent_id|text)\s*=(.*)")


def read_sentences(data: bytes | str) -> list[str]:
    """Tokenized sentences in order. A missing one is an empty string, and keeps its place."""
    sentences, broken = read_around_broken(data)
    if broken:
        raise InputError(broken[min(broken)])
    return sentences


def read_around_broken(data: bytes | str) -> tuple[list[str], dict[int, str]]:
    """The sentences, with a broken tree as an empty string, and its message under its index."""
    text = decode(data)
    lines = [line.strip() for line in split_lines(text)]
    if not lines[-1]:
        lines.pop()
    if not lines:
        raise InputError("There are no sentences in this input.")
    content = [line for line in lines if line and not line.startswith("#")]
    if 2 * sum(map(looks_like_row, content)) > len(content):
        return _from_trees(text)
    if any(map(_TASK_LINE.match, lines)):
        return _from_task_output(lines), {}
    if content and all(line.startswith('{"sent_id":') for line in content):
        raise InputError("JSON lines cannot be scored. Realize with --format tokens or sr.")
    return lines, {}


def holds_parsed_trees(data: bytes) -> bool:
    return _PARSER_LINE.search(decode(data)) is not None


def read_outputs(
    name: str, data: bytes | str, count: int, than: str = "the reference"
) -> list[str]:
    try:
        outputs = read_sentences(data)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return as_many_as_references(name, outputs, count, than)


def as_many_as_references(
    name: str, outputs: list[str], count: int, than: str = "the reference"
) -> list[str]:
    outputs = without_surplus_blanks(outputs, count)
    if len(outputs) != count:
        given = f"{len(outputs):,} sentence{'' if len(outputs) == 1 else 's'}"
        raise InputError(f"{name} has {given}, but {than} has {count:,}.")
    return outputs


def as_task_output(sent_id: str, sentence: str) -> str:
    return f"# sent_id = {sent_id}\n# text = {sentence}".rstrip() + "\n\n"


def without_surplus_blanks(sentences: list[str], count: int) -> list[str]:
    """Blank lines past the expected count are an editor's, not missing outputs."""
    return sentences if any(sentences[count:]) else sentences[:count]


def tokenization_warning(name: str, outputs: list[str], references: list[str]) -> str | None:
    if _looks_detokenized(outputs, references):
        return (
            f"{name} does not look tokenized like the reference, which lowers its scores. "
            "Give its tokens, as “srdemo realize --format tokens” writes them."
        )
    if _looks_detokenized(references, outputs):
        return (
            f"The reference does not look tokenized like {name}, which lowers the scores. "
            "Give the UD file as the reference."
        )
    return None


def _looks_detokenized(outputs: list[str], references: list[str]) -> bool:
    """Whether far more outputs than references have their last mark joined to a word."""

    def joined(sentences: list[str]) -> int:
        return sum(bool(re.search(r"\w[.?!]$", sentence)) for sentence in sentences)

    return joined(outputs) - joined(references) > _SUSPICIOUS_SHARE * len(references)


def _from_trees(text: str) -> tuple[list[str], dict[int, str]]:
    sentences = parse(text).sentences
    broken = {
        index: each.message
        for index, each in enumerate(sentences)
        if isinstance(each, BrokenSentence) and each.cause != EMPTY_LINE
    }
    if len(broken) == len(sentences):
        raise InputError(broken[0])
    for tree in sentences:
        if isinstance(tree, Tree) and not tree.words:
            raise InputError(
                f"Line {tree.line}: this tree has no word forms in order, so it gives no sentence. "
                "Use the UD file that it was made from."
            )
    return [" ".join(each.words) if isinstance(each, Tree) else "" for each in sentences], broken


def _from_task_output(lines: list[str]) -> list[str]:
    sentences: list[str] = []
    seen: set[str] = set()
    for number, line in enumerate(lines, start=1):
        if match := _TASK_LINE.match(line):
            if not sentences or match[1] in seen:
                sentences.append("")
                seen.clear()
            seen.add(match[1])
            if match[1] == "text":
                sentences[-1] = match[2].strip()
        elif line and not line.startswith("#"):
            raise InputError(f"Line {number}: expected “# sent_id = …” or “# text = …”.")
    return sentences
