"""Stanford's notation, with a line such as `nsubj(slept-3, cats-2)` for each word."""

import re

from srdemo.errors import InputError

_DEPENDENCY = re.compile(r"\s*([\w:]+)\((\S+?)-(\d{1,9})'*, ?(\S+)-(\d{1,9})'*\)\s*")


def without_stanford_notation(lines: list[str]) -> list[str]:
    """The lines with each dependency as a row, in the order of the words."""
    plain = list(lines)
    sentence: dict[int, str] = {}
    for index, line in enumerate([*lines, ""]):
        if match := _DEPENDENCY.fullmatch(line):
            relation, _, head, word, word_id = match.groups()
            if int(word_id) in sentence:
                raise InputError(
                    f"Line {index + 1}: in this Stanford notation “{word}” has two heads. Ask for "
                    "basic dependencies, with a blank line after each sentence, or give the "
                    "sentence as plain text."
                )
            sentence[int(word_id)] = f"{word_id}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_"
        elif sentence:
            plain[index - len(sentence) : index] = [sentence[each] for each in sorted(sentence)]
            sentence = {}
    return plain
