"""Parsing realizations, to compare them with their trees."""

from collections.abc import Sequence

from srdemo.errors import InputError
from srdemo.parsing.analyzer import Analyzer, bare_words
from srdemo.parsing.meaning import MeaningCheck, check_meaning
from srdemo.realize.realization import Realization
from srdemo.trees.tree import Tree


def check_realizations(
    analyzer: Analyzer, pairs: Sequence[tuple[Tree, Realization]]
) -> list[MeaningCheck | InputError]:
    analyses = analyzer.analyze([bare_words(realization.tokens) for _, realization in pairs])
    return [
        analysis
        if isinstance(analysis, InputError)
        else check_meaning(tree, analysis, realization.nodes, analyzer.folder.language)
        for (tree, realization), analysis in zip(pairs, analyses, strict=True)
    ]
