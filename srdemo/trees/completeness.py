"""What a tree lacks that a parser can tell from its words."""

from collections.abc import Collection

from srdemo.trees.tagset import UPOS
from srdemo.trees.tree import BLANK, COLUMNS, Column, Node, Tree

_INFLECTED = ("NOUN", "VERB", "AUX")


def missing_columns(tree: Tree) -> tuple[Column, ...]:
    """Nothing for a tree without its forms in order, as a parser could not read it."""
    if tree.format != "ud" or not tree.words:
        return ()
    nodes = tree.nodes
    lacks_tags = has_other_tagset(tree) or any(node.upos == BLANK for node in nodes)
    may_inflect = lacks_tags or any(node.upos in _INFLECTED for node in nodes)
    is_missing = {
        "lemmas": any(map(lacks_lemma, nodes)),
        "tags": lacks_tags,
        "features": may_inflect and not any(node.feats for node in nodes),
    }
    return tuple(column for column in COLUMNS if is_missing.get(column))


def has_other_tagset(tree: Tree) -> bool:
    """Whether most of its tags are not UD's, as with the Penn Treebank's."""
    return 2 * sum(node.upos not in UPOS for node in tree.nodes) > len(tree.nodes)


def lacks_lemma(node: Node) -> bool:
    """Whether a word needs a lemma and has none. UD gives none to the rest of a split word."""
    return node.lemma == BLANK and node.form != BLANK and node.upos != "X"


def in_words(columns: Collection[Column]) -> str:
    *others, last = (column for column in COLUMNS if column in columns)
    return f"{', '.join(others)} and {last}" if others else last
