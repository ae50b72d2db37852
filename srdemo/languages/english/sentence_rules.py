"""The rules of English that span words, which no single word's forms can see to.

Each rule is a function that tells whether the last word of a partial sentence may stand there.
A rule must be true of English, and needs a test of a right sentence that looks like its trigger.
"""

import re
from collections.abc import Callable
from functools import partial

from srdemo.languages.english.deep_clauses import DeepClauses
from srdemo.languages.english.inversion import Inversion
from srdemo.languages.english.word_forms import INDEPENDENT_POSSESSIVES
from srdemo.languages.language import PartialRealization
from srdemo.trees.tracks import NO_HEAD, BlindNode, BlindTree

# Spelling does not settle the rest, such as most words with h or u, acronyms and numbers.
_NEEDS_AN = re.compile(
    r"(?!on[ce]|eu|ewe)[aeio][a-z]|un[^ai]|u[^kn](?![aeiou])|hour|hono|honest|heir"
)
_NEEDS_A = re.compile(r"[bcdfgjklmnpqrstvwyz](?=[a-z]*[aeiouy])[a-z]{2}|eu|one$|us[eu]|unive")
_NUMBER_OF = {"this": "Sing", "that": "Sing", "these": "Plur", "those": "Plur"}
_DEGREE_WORDS = ("more", "most", "less", "least")
_TAKING_A_QUESTION = ("ask", "decide", "guess", "know", "remember", "say", "see", "tell")
_ARTICLES = ("a", "an", "the")
_NOUNS = ("NOUN", "PROPN")


class EnglishRules:
    """The `SentenceRules` of one English tree."""

    def __init__(self, tree: BlindTree) -> None:
        self._tree = tree
        self._rules = _RULES
        if tree.track == "deep":
            phrases = [each for each in range(len(tree.nodes)) if _is_adjective_phrase(tree, each)]
            self._rules = [*_RULES, *_DEEP_RULES, partial(_phrase_precedes_noun, phrases)]
        self._inversion = Inversion(tree)
        self._clauses = DeepClauses(tree) if tree.track == "deep" else None

    def allows_last(self, said: PartialRealization) -> bool:
        return (
            all(rule(self._tree, said) for rule in self._rules)
            and self._inversion.allows_last(said)
            and (not self._clauses or self._clauses.allows_last(said))
        )

    def may_end(self, said: PartialRealization) -> bool:
        return not self._clauses or self._clauses.may_end(said)


def article_before(word: str) -> str | None:
    """Return “a” or “an”, or None if the word's spelling does not show its first sound."""
    if not word[1:].islower():
        return None
    return "an" if _NEEDS_AN.match(word.lower()) else "a" if _NEEDS_A.match(word.lower()) else None


def _article_fits_sound(tree: BlindTree, said: PartialRealization) -> bool:
    """Require “an” before a vowel and “a” before a consonant, where spelling shows the sound."""
    if len(said) < 2:
        return True
    (article, node), (word, _) = said[-2:]
    if (node is not None and tree.nodes[node].upos != "DET") or article.lower() not in ("a", "an"):
        return True
    return article_before(word) in (None, article.lower())


def _possessive_fits(tree: BlindTree, said: PartialRealization) -> bool:
    """Require a noun or a gerund after “my”, and forbid “mine” before its noun."""
    word, index = said[-1]
    if index is None or ("Poss", "Yes") not in (node := tree.nodes[index]).feats:
        return True
    if node.relation in ("conj", "LIST", "nmod:poss", "det", "det:poss"):
        return True
    head_is_to_come = index > 0 and not _is_said(node.head, said)
    precedes_its_head = head_is_to_come and node.relation in ("AM", "A1INV", "nmod")
    if word.lower() in INDEPENDENT_POSSESSIVES:
        return precedes_its_head or (head_is_to_come and _may_be_gerund(tree, node.head))
    is_independent = word.lower() in INDEPENDENT_POSSESSIVES.values()
    return not (is_independent and precedes_its_head and tree.nodes[node.head].upos in _NOUNS)


def _may_be_gerund(tree: BlindTree, index: int) -> bool:
    """Tell whether a node is a verb that heads no finite clause, as in “about my leaving”."""
    verbs = (index, *(d for d in tree.dependents[index] if tree.nodes[d].upos == "AUX"))
    is_finite = any(("VerbForm", "Fin") in tree.nodes[each].feats for each in verbs)
    return index > 0 and tree.nodes[index].upos == "VERB" and not is_finite


def _question_word_is_in_front(tree: BlindTree, said: PartialRealization) -> bool:
    """Put an infinitive's question word before the verb above it: “what they want to buy”."""
    nodes, index = tree.nodes, said[-1][1]
    if not index or nodes[index].relation != "obj" or tree.dependents[index]:
        return True
    infinitive = nodes[nodes[index].head]
    if ("PronType", "Int") not in nodes[index].feats or infinitive.relation != "xcomp":
        return True
    # In “I don't want to say who”, the word is all that is left of a question of its own.
    is_statement = infinitive.head == 0 and all("?" not in node.lemma for node in nodes)
    if is_statement and infinitive.lemma in _TAKING_A_QUESTION:
        return True
    return not _is_said(infinitive.head, said)


def _apostrophe_follows_sibilant(tree: BlindTree, said: PartialRealization) -> bool:
    """Allow a possessive with no s, as in “the girls' coats”, only after s, x or z."""
    word, index = said[-1]
    if word not in ("'", "’") or index is None or tree.nodes[index].upos != "PART":
        return True
    return len(said) > 1 and said[-2][0].lower().endswith(("s", "x", "z"))


def _degree_word_precedes_adjective(tree: BlindTree, said: PartialRealization) -> bool:
    """Allow only the adjective's own modifiers between “more” and its adjective."""
    if len(said) < 2 or not (before := said[-2][1]) or tree.dependents[before]:
        return True
    nodes, adverb, (word, index) = tree.nodes, tree.nodes[before], said[-1]
    if adverb.upos != "ADV" or adverb.lemma not in _DEGREE_WORDS:
        return True
    if nodes[adverb.head].upos != "ADJ" or _is_said(adverb.head, said):
        return True
    waiting = [each for each in tree.dependents[adverb.head] if not _is_said(each, said[:-1])]
    if word in ("-", "'", '"') or any(nodes[each].upos == "ADV" for each in waiting):
        return True
    if index is None or index not in waiting:
        return False
    # The first part of a compound, as in “the most cost effective plan”.
    is_subject = nodes[index].relation in ("nsubj", "A1")
    return nodes[index].upos in ("NOUN", "ADJ") and not is_subject


def _than_follows_comparative(tree: BlindTree, said: PartialRealization) -> bool:
    """Put “than” after the adjective or adverb that is compared."""
    nodes, (word, index) = tree.nodes, said[-1]
    if not index or word.lower() != "than" or nodes[index].relation not in ("case", "mark"):
        return True
    compared = nodes[nodes[index].head].head
    is_graded = compared != NO_HEAD and nodes[compared].upos in ("ADJ", "ADV")
    return not is_graded or _is_said(compared, said)


def _ends_once(tree: BlindTree, said: PartialRealization) -> bool:
    """Forbid a full stop after a quoted “!” or “?”. Such a quotation belongs in front."""
    ending = "".join(word for word, _ in said[-3:])
    return len(said) <= 3 or ending not in ('!".', '?".', "!”.", "?”.")


def _article_precedes_compound(tree: BlindTree, said: PartialRealization) -> bool:
    """Forbid a supplied article inside a compound, as in “road a map”."""
    if len(said) < 2 or said[-1][1] is not None or said[-1][0].lower() not in _ARTICLES:
        return True
    if not (before := said[-2][1]) or tree.nodes[before].relation != "NAME":
        return True
    is_whole = all(_is_said(each, said) for each in tree.dependents[before])
    return _is_said(tree.nodes[before].head, said) or not is_whole


def _phrase_precedes_noun(phrases: list[int], tree: BlindTree, said: PartialRealization) -> bool:
    """Keep a phrase that acts as an adjective between article and noun: “an up-to-date map”."""
    word, index = said[-1]
    for phrase in phrases:
        noun = tree.nodes[phrase].head
        if index == noun and not _is_said(phrase, said):
            return False
        if word.lower() in _ARTICLES and _is_said(phrase, said) and not _is_said(noun, said):
            return False
        needs_article = index == phrase and _has_article(tree.nodes[noun])
        if needs_article and all(earlier.lower() not in _ARTICLES for earlier, _ in said):
            return False
    return True


def _is_adjective_phrase(tree: BlindTree, index: int) -> bool:
    """Tell whether a node is such a phrase. One that may follow its noun has the role A1INV."""
    node, below = tree.nodes[index], tree.dependents[index]
    if node.relation != "AM" or node.upos not in ("ADV", "ADP") or len(below) != 1:
        return False
    inner = tree.nodes[below[0]]
    is_bare = not tree.dependents[below[0]] and "Definite" not in dict(inner.feats)
    return inner.upos == "NOUN" and is_bare and tree.nodes[node.head].upos in _NOUNS


def _has_article(noun: BlindNode) -> bool:
    """Tell whether a deep noun is said with an article, which an indefinite plural is not."""
    feats = dict(noun.feats)
    return "Definite" in feats and (feats["Definite"], feats.get("Number")) != ("Ind", "Plur")


def _demonstrative_agrees(tree: BlindTree, said: PartialRealization) -> bool:
    """Give “this” and “that” their noun's number, as the deep track removes their own."""
    word, index = said[-1]
    if not index or word.lower() not in _NUMBER_OF:
        return True
    node = tree.nodes[index]
    noun = tree.nodes[node.head]
    number = dict(noun.feats).get("Number")
    if (node.relation, noun.upos) != ("A1INV", "NOUN") or number not in ("Sing", "Plur"):
        return True
    return number == _NUMBER_OF[word.lower()]


def _is_said(node: int, said: PartialRealization) -> bool:
    return any(index == node for _, index in said)


_RULES: list[Callable[[BlindTree, PartialRealization], bool]] = [
    _article_fits_sound,
    _possessive_fits,
    _question_word_is_in_front,
    _apostrophe_follows_sibilant,
    _degree_word_precedes_adjective,
    _than_follows_comparative,
    _ends_once,
]
_DEEP_RULES = [_article_precedes_compound, _demonstrative_agrees]
