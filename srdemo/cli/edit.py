"""The `edit` command."""

from typing import Annotated

import typer

from srdemo.cli.lazy_parser import LazyParser
from srdemo.cli.options import InputFormatOption, LinesOption
from srdemo.cli.sentences import announced, read_input, readable_trees, write_results
from srdemo.errors import InputError
from srdemo.languages.grammar import Aspect, Grammar, Number, Tense, Voice
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.parsing.draft import read_draft
from srdemo.trees.formats.writer import placeholder, to_conllu
from srdemo.trees.tree import Tree


def edit(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Text or UD trees; - is standard input.")
    ],
    tense: Tense | None = None,
    aspect: Aspect | None = None,
    voice: Voice | None = None,
    negated: Annotated[bool | None, typer.Option("--negate/--affirm")] = None,
    question: Annotated[bool | None, typer.Option("--question/--statement")] = None,
    number: Annotated[
        Number | None, typer.Option(help="The subject's, after any change of voice.")
    ] = None,
    node: Annotated[
        int | None, typer.Option(min=1, help="The id of a noun, or of a word in another clause.")
    ] = None,
    input_format: InputFormatOption = None,
    lines: LinesOption = False,
) -> None:
    """Change the grammar of each sentence's main clause, and write CoNLL-U for realize."""
    wanted = Grammar(
        tense=tense, aspect=aspect, voice=voice, negated=negated, question=question, number=number
    )
    if wanted == Grammar():
        raise InputError("Name a change, such as --tense past or --negate.")
    draft = read_draft(read_input(file), DEFAULT_LANGUAGE, input_format, lines=lines)
    treebank = announced(LazyParser().finish(draft))

    def attempt(tree: Tree) -> Tree | InputError:
        try:
            return DEFAULT_LANGUAGE.edited(tree, wanted, node)
        except InputError as error:
            return error

    results = map(attempt, readable_trees(treebank))
    write_results(treebank, results, lambda _, edited: to_conllu(edited), placeholder)
