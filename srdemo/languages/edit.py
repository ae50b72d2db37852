"""Changing the grammar of a tree."""

from typing import get_args

from srdemo.errors import InputError
from srdemo.languages.grammar import Aspect, Grammar, Number, Tense, Voice
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.trees.tree import Tree


def edit(
    tree: Tree,
    *,
    tense: Tense | None = None,
    aspect: Aspect | None = None,
    voice: Voice | None = None,
    negated: bool | None = None,
    question: bool | None = None,
    number: Number | None = None,
    node: int | None = None,
) -> Tree:
    """The UD tree with its main clause changed, or the clause of the word whose id is `node`.

    `number` is the subject's, after any change of voice, or that of `node` if it is a noun or
    pronoun. The new tree has no forms and no text; one that is as asked already comes back as it
    is. Raises `InputError`, which says why, for an edit that does not apply.
    """
    given = {
        "tense": (tense, get_args(Tense)),
        "aspect": (aspect, get_args(Aspect)),
        "voice": (voice, get_args(Voice)),
        "number": (number, get_args(Number)),
        "negated": (negated, (True, False)),
        "question": (question, (True, False)),
    }
    for name, (value, known) in given.items():
        if value is not None and value not in known:
            raise InputError(f"Unknown {name} “{value}”: use {', '.join(map(str, known))}.")
    wanted = Grammar(
        tense=tense, aspect=aspect, voice=voice, negated=negated, question=question, number=number
    )
    return DEFAULT_LANGUAGE.edited(tree, wanted, node)
