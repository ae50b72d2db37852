"""UD to the deep track: function words go, and relations become predicate-argument roles.

The organisers' rules are not public. These are inferred from their aligned ParTUT training file.
"""

from dataclasses import replace

from srdemo.trees.deep_features import deep_features, dummy_features, finite_verb
from srdemo.trees.deep_relations import PART_OF_A_VERB, deep_relations, relative_pronoun
from srdemo.trees.function_words import FunctionWords
from srdemo.trees.shallow import lemma_of, lin_ranks
from srdemo.trees.symbols import is_symbol
from srdemo.trees.tree import BLANK, Node, Tree, dependents_by_head


def ud_to_deep(tree: Tree, function_words: FunctionWords) -> Tree:
    """Convert a UD tree to the deep track. Nodes keep their ids; dummy subjects get new ones."""
    words = [replace(node, lemma=lemma_of(node)) for node in tree.nodes]
    by_id = {node.id: node for node in words}
    dependents = dependents_by_head(words)
    removed = {
        node.id
        for node in words
        if node.head
        and not dependents[node.id]
        and _is_function_word(node, by_id[node.head], dependents[node.head], function_words)
    }

    kept = [node for node in words if node.id not in removed]
    lins = lin_ranks([node for node in kept if node.relation != "punct"])
    relations = deep_relations(dependents)
    nodes = [
        replace(
            node,
            form=BLANK,
            xpos=BLANK,
            feats=deep_features(node, dependents[node.id], removed, function_words),
            relation=relations[node.id],
            lin=lins.get(node.id, 0),
        )
        for node in kept
    ]
    next_id = max(by_id) + 1
    for node in kept:
        if _lacks_subject(node, dependents[node.id]):
            feats = dummy_features(node, dependents[node.id])
            nodes.append(Node(next_id, BLANK, BLANK, "PRON", BLANK, feats, node.id, "A1"))
            next_id += 1
    return replace(tree, nodes=tuple(nodes), format="deep", edited=None)


def _is_function_word(
    node: Node, head: Node, siblings: list[Node], function_words: FunctionWords
) -> bool:
    relation = node.base_relation
    # No model can guess the sign in “p < 0.05”, as it can a preposition.
    if relation != "punct" and is_symbol(node.lemma):
        return False
    if relation in ("punct", "case", "aux", "cop", "expl"):
        return node.relation not in PART_OF_A_VERB
    if relation == "det":
        return function_words.definiteness(node) is not None
    if relation == "mark":
        return function_words.is_complementizer(node) or head.base_relation in (
            "xcomp",
            "ccomp",
            "csubj",
        )
    if relation == "fixed":
        return node.upos == "ADP" or function_words.is_complementizer(node)
    return head.relation == "acl:relcl" and node is relative_pronoun(siblings)


def _lacks_subject(node: Node, dependents: list[Node]) -> bool:
    return (
        node.base_relation not in ("acl", "aux", "cop", "fixed", "mark")
        and finite_verb(node, dependents) is not None
        and not any(d.base_relation in ("nsubj", "csubj") for d in dependents)
    )
