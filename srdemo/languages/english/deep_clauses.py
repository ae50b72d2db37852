"""The rules that make a deep sentence show its tree's tense, aspect, mood, voice and roles.

The model supplies the auxiliaries, and nothing tells which clause one belongs to. So any auxiliary
that was said before a verb counts for that verb.
"""

from srdemo.languages.english.inflections import verb_tags_of
from srdemo.languages.language import PartialRealization
from srdemo.trees.tracks import BlindNode, BlindTree


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# The auxiliaries that show each feature.
_SHOWING = {
    ("Tense", "Past"): _words("was were did had got 'd"),
    ("Tense", "Pres"): _words("am is are ai do does has have get gets 'm 're 's 've"),
    ("Tense", "Fut"): _words("will would wo 'll 'd"),
    ("Mood", "Pot"): _words("can ca could may might"),
    ("Mood", "Nec"): _words("must shall sha should"),
}
FINITE_AUXILIARIES = frozenset[str]().union(*_SHOWING.values())
# These have other uses, so they prove no tense.
_AMBIGUOUS = _words("do have get got 'd 's 've")
_MODALS = _SHOWING["Mood", "Pot"] | _SHOWING["Mood", "Nec"]
_BE = _words("am is are ai was were be been being 'm 're 's")
_HAVE = _words("has have had having 've 's 'd")
_GET = _words("get gets got getting")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_VERBS = ("VERB", "AUX")


class DeepClauses:
    """The clause rules of one deep tree. `tags` are the Penn tags that a verb's form can have."""

    def __init__(self, tree: BlindTree) -> None:
        self._tree = tree
        self._features = {feature for node in tree.nodes for feature in node.feats}
        self._has_tenses = any(name == "Tense" for name, _ in self._features)
        self._arguments = {
            (node.head, node.relation): index
            for index, node in reversed(list(enumerate(tree.nodes)))
            if node.upos in _NOMINALS and not tree.is_silent(index)
        }

    def allows_last(self, said: PartialRealization) -> bool:
        word, index = said[-1]
        if index is None:
            return self._is_called_for(_normalized(word))
        node = self._tree.nodes[index]
        if node.upos in _VERBS and (tags := verb_tags_of(word, node.lemma)):
            heard = self._auxiliaries(said[:-1])
            return (
                _shows_tense(node, tags, heard)
                and _shows_aspect(node, tags, heard)
                and self._is_finite_if_it_must_be(index, tags)
                and self._shows_voice(index, tags, said, heard)
                and self._agrees(index, tags, heard)
            )
        return self._keeps_roles(index, said) and not self._is_unmarked_possessor(index, said)

    def may_end(self, said: PartialRealization) -> bool:
        """Require each predicate's auxiliary, which may come after it, as in “Attached is”."""
        heard = self._auxiliaries(said)
        present_passive = {("Voice", "Pass"), ("Tense", "Pres")}
        predicates = (
            n for n in self._tree.nodes if n.upos not in _VERBS or present_passive <= set(n.feats)
        )
        return all(not needed or needed & heard for needed in map(_auxiliaries_for, predicates))

    def _auxiliaries(self, said: PartialRealization) -> set[str]:
        """Return the supplied words and the auxiliaries that have been said, in lower case."""
        nodes = self._tree.nodes
        return {
            _normalized(word) for word, index in said if index is None or nodes[index].upos == "AUX"
        }

    def _is_called_for(self, supplied: str) -> bool:
        """Tell whether the tree has the tense or mood that a supplied word would show."""
        if supplied in _AMBIGUOUS or not self._has_tenses:
            return True
        return all(
            shown in self._features for shown, words in _SHOWING.items() if supplied in words
        )

    def _argument(self, verb: int, role: str) -> int | None:
        """Return the first spoken noun or pronoun that has a role with a verb, or None."""
        return self._arguments.get((verb, role))

    def _is_finite_if_it_must_be(self, verb: int, tags: set[str]) -> bool:
        """Forbid a participle as the main verb, unless it has an aspect or is passive."""
        feats = dict(self._tree.nodes[verb].feats)
        is_plain = "Tense" in feats and not feats.keys() & {"Aspect", "Voice"}
        if verb or not is_plain or self._argument(verb, "A1") is None:
            return True
        return bool(tags - {"VBG", "VBN"})

    def _shows_voice(
        self, verb: int, tags: set[str], said: PartialRealization, heard: set[str]
    ) -> bool:
        """Require “be” or “get” and a participle for a passive, and forbid them for an active."""
        if ("Voice", "Pass") in self._tree.nodes[verb].feats:
            is_clause = verb == 0 and any(n == self._argument(verb, "A2") for _, n in said if n)
            return "VBN" in tags and (not is_clause or bool(heard & (_BE | _GET)))
        follows_be = (
            len(said) > 1 and said[-2][1] is None and _normalized(said[-2][0]) in _BE - {"'s"}
        )
        return not (follows_be and "VBN" in tags and self._argument(verb, "A1"))

    def _agrees(self, verb: int, tags: set[str], heard: set[str]) -> bool:
        """Make a present verb with no auxiliary agree with its subject."""
        subject, feats = self._argument(verb, "A1"), dict(self._tree.nodes[verb].feats)
        has_helper = heard & (_SHOWING["Tense", "Pres"] | _MODALS)
        if subject is None or feats.get("Tense") != "Pres" or has_helper:
            return True
        # With “a lot of them” or “he and she”, the head's number is not the subject's.
        if any(
            self._tree.nodes[d].relation in ("AM", "LIST") for d in self._tree.dependents[subject]
        ):
            return True
        own = dict(self._tree.nodes[subject].feats)
        if own.get("Number") == "Sing" and own.get("Person", "3") == "3":
            return not tags & {"VB", "VBP"}
        return "VBZ" not in tags or not (own.get("Number") or own.get("Person"))

    def _keeps_roles(self, index: int, said: PartialRealization) -> bool:
        """Put the doer before its verb, and before the object unless that is asked about."""
        node = self._tree.nodes[index]
        if not index or self._tree.nodes[node.head].upos != "VERB":
            return True
        doer, undergoer = (self._argument(node.head, role) for role in ("A1", "A2"))
        if doer is None or undergoer is None or index != doer:
            return True
        earlier = {other for _, other in said}
        if node.head in earlier:
            return False
        phrase = (undergoer, *self._tree.dependents[undergoer])
        kinds = {dict(self._tree.nodes[each].feats).get("PronType") for each in phrase}
        return (
            undergoer not in earlier
            or bool(kinds & {"Int", "Rel"})
            or self._has_question_word(said)
        )

    def _is_unmarked_possessor(self, index: int, said: PartialRealization) -> bool:
        """Tell whether one name follows its plural head: “sisters Ada” for “Ada's sisters”."""
        node, nodes = self._tree.nodes[index], self._tree.nodes
        if (
            len(said) < 2
            or said[-2][1] != node.head
            or (node.upos, node.relation) != ("PROPN", "AM")
        ):
            return False
        is_alone = all(nodes[each].relation != "LIST" for each in self._tree.dependents[index])
        return (
            is_alone
            and ("Number", "Sing") in node.feats
            and ("Number", "Plur") in nodes[node.head].feats
        )

    def _has_question_word(self, said: PartialRealization) -> bool:
        nodes = self._tree.nodes
        return any(("PronType", "Int") in nodes[index].feats for _, index in said if index)


def _normalized(word: str) -> str:
    return word.lower().replace("’", "'")


def _auxiliaries_for(node: BlindNode) -> frozenset[str]:
    """Return the auxiliaries that can show the node's mood or, if it has none, its tense."""
    shown = [words for feature, words in _SHOWING.items() if feature in node.feats]
    return shown[-1] if shown else frozenset()


def _shows_tense(verb: BlindNode, tags: set[str], heard: set[str]) -> bool:
    feats, needed = dict(verb.feats), _auxiliaries_for(verb)
    if not needed:
        return True
    if feats.get("Tense") == "Fut" or feats.get("Mood") in ("Pot", "Nec"):
        return bool(needed & heard)
    if feats["Tense"] == "Past":
        if tags & {"VBD", "VBN"}:
            return True
        return "did" in heard if "VB" in tags else "VBG" in tags and bool(needed & heard)
    may_be_participle = feats.get("Voice") == "Pass" or bool(needed & heard)
    return bool(tags & {"VB", "VBP", "VBZ", "VBG"}) or ("VBN" in tags and may_be_participle)


def _shows_aspect(verb: BlindNode, tags: set[str], heard: set[str]) -> bool:
    feats = dict(verb.feats)
    aspect, is_passive = feats.get("Aspect", ""), feats.get("Voice") == "Pass"
    if "Perf" in aspect and not heard & _HAVE:
        return False
    if "Prog" in aspect:
        return "being" in heard if is_passive else "VBG" in tags and bool(heard & _BE)
    return "Perf" not in aspect or bool(tags & {"VBN", "VBD"})
