"""A tree as another treebank might have annotated it, so that a model learns not to lean on one."""

from dataclasses import replace

from srdemo.trees.tree import Node, Tree

# Every English treebank has these.
_COMMON_SUBTYPES = frozenset({"acl:relcl", "aux:pass", "compound:prt", "nmod:poss", "nsubj:pass"})


def restyled(tree: Tree) -> Tree:
    return replace(tree, nodes=tuple(replace(n, relation=_relation(n)) for n in tree.nodes))


def _relation(node: Node) -> str:
    # A noun before a noun is then known by its lack of a preposition alone, and has no `lin`.
    if node.relation == "compound" and node.upos in ("NOUN", "PROPN"):
        return "nmod"
    return node.relation if node.relation in _COMMON_SUBTYPES else node.base_relation
