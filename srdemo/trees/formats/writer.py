"""Writing trees in the task's input format, or in their own."""

import random

from conllu import Metadata, Token, TokenList

from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.function_words import FunctionWords
from srdemo.trees.tracks import blind, convert
from srdemo.trees.tree import BLANK, Node, Track, Tree


def as_task_input(tree: Tree, track: Track, function_words: FunctionWords, seed: int) -> str:
    """The track's input for a tree: lemma in column 2, no forms, shuffled and renumbered."""
    converted = convert(tree, track, function_words)
    by_id = {node.id: node for node in converted.nodes}
    # Shuffling from the content's order, not the words', leaves the seed nothing to give away.
    generator = random.Random(seed)
    shuffled = sorted(blind(converted, track, function_words)[1], key=lambda _: generator.random())
    new_ids = {0: 0} | {old: new for new, old in enumerate(shuffled, start=1)}
    tokens = [_token(by_id[old], new_ids) for old in shuffled]
    return TokenList(tokens, metadata=Metadata(sent_id=tree.sent_id)).serialize()


def placeholder(sentence: BrokenSentence) -> str:
    """A sentence with no words, which keeps the place of one that could not be converted."""
    return f"# sent_id = {sentence.sent_id}\n\n"


def to_conllu(tree: Tree) -> str:
    """The tree in its own format, with its ids. DEPS, MISC and empty nodes are not kept."""
    same_ids = {0: 0} | {node.id: node.id for node in tree.nodes}
    multiwords = {first: ((first, "-", last), text) for first, last, text in tree.multiwords}
    tokens = []
    for node in tree.nodes:
        token = _token(node, same_ids)
        if tree.format == "ud":
            token = Token({"id": node.id, "form": BLANK} | token | {"form": node.form})
        if node.id in multiwords:
            ids, text = multiwords[node.id]
            tokens.append(Token(dict.fromkeys(token, BLANK) | {"id": ids, "form": text}))
        tokens.append(token)
    text = tree.text or ("" if tree.format == "ud" else " ".join(tree.words))
    metadata = Metadata({"sent_id": tree.sent_id} | ({"text": text} if text else {}))
    return TokenList(tokens, metadata=metadata).serialize()


def features_cell(node: Node) -> str:
    lin = [f"lin={node.lin:+d}"] if node.lin else []
    feats = [f"{name}={value}" if value else name for name, value in node.feats]
    return "|".join(lin + feats) or BLANK


def _token(node: Node, new_ids: dict[int, int]) -> Token:
    return Token(
        id=new_ids[node.id],
        lemma=node.lemma,
        form=BLANK,
        upos=node.upos,
        xpos=node.xpos,
        feats=features_cell(node),
        head=new_ids[node.head],
        deprel=node.relation,
        deps=BLANK,
        misc=BLANK,
    )
