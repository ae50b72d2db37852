"""The things that an exercise can ask a student to do with a sentence."""

import random
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from srdemo.errors import InputError
from srdemo.languages.editing.transforms import Value
from srdemo.languages.language import Language
from srdemo.trees.tree import Tree

_PUNCTUATION = '.,;:!?…¿¡"“”«»()[]'


class Task(NamedTuple):
    """A kind of exercise. One with no changes asks for the sentence itself.

    `also` are changes that give a second right answer, where they apply.
    """

    label: str
    instruction: str
    changes: Mapping[str, Value]
    also: Mapping[str, Value] | None = None


ORDER = Task("Word order", "Put the words in order.", {})
_TASKS = (
    Task(
        "Passive",
        "Make it passive.",
        {"voice": "passive"},
        {"voice": "passive", "dative": "prepositional"},
    ),
    Task("Active", "Make it active.", {"voice": "active"}),
    Task("Past", "Put it in the past.", {"tense": "past"}),
    Task("Imperfect", "Put it in the imperfect.", {"tense": "imperfect"}),
    Task("Present", "Put it in the present.", {"tense": "present"}),
    Task("Future", "Put it in the future.", {"tense": "future"}),
    Task("Progressive", "Make it progressive.", {"aspect": "progressive"}),
    Task("Perfect", "Make it perfect.", {"aspect": "perfect"}),
    Task("Negative", "Make it negative.", {"negated": True}),
    Task("Question", "Make it a yes-or-no question.", {"question": True}),
    Task("Ask for the subject", "Ask for the subject.", {"ask": "subject"}),
    Task("Ask for the object", "Ask for the object.", {"ask": "object"}),
    Task("Tag question", "Write it again with a question tag.", {"tag": True}),
    Task("Plural", "Make the subject plural.", {"number": "plural"}),
    Task("Singular", "Make the subject singular.", {"number": "singular"}),
    ORDER,
)


def tasks_for(language: Language) -> dict[str, Task]:
    """Return the tasks that a language has the edits for, by their labels."""
    possible = {(each.name, value) for each in language.editor.transforms for value in each.values}
    return {task.label: task for task in _TASKS if possible.issuperset(task.changes.items())}


def changed_for(task: Task, tree: Tree, language: Language) -> list[Tree]:
    """Return the trees of a task's answers. Raises `InputError` if there is nothing to do."""
    changed = [language.editor.apply(tree, task.changes)]
    if changed[0] is tree:
        raise InputError("It is so already.")
    if task.also:
        with suppress(InputError):
            changed.append(language.editor.apply(tree, task.also))
    return changed


def instruction_for(task: Task, given: str, answer: str) -> str:
    """Return the instruction. If the key only puts a phrase in front, as French may, name it."""
    start = answer.lower().find(given.lower().rstrip(_PUNCTUATION + " "))
    opening = answer[: max(0, start)].strip()
    return task.instruction + f" Begin with “{opening}”." * (" " in opening)


def shuffled_words(tree: Tree) -> str:
    """Return a sentence's words in another order, with no capital or stop that gives it away."""
    text = tree.text or ""
    words = [word for piece in text.split() if (word := piece.strip(_PUNCTUATION))]
    if len(set(map(str.lower, words))) < 2:
        raise InputError("It has too few words.")
    first = next((node for node in tree.nodes if node.upos != "PUNCT"), tree.nodes[0])
    if first.lemma.islower() and first.form[1:] == first.form[1:].lower():
        words[0] = words[0][0].lower() + words[0][1:]
    generator, shuffled = random.Random(text), words
    while shuffled == words:
        shuffled = generator.sample(words, len(words))
    return " / ".join(shuffled)
