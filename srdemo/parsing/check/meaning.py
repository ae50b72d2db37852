"""Whether a realization still says what its tree does, judged by a parse of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from srdemo.languages.language import Language
from srdemo.parsing.analysis import Analysis
from srdemo.parsing.check.facts import NO_ROLE, Facts, facts_of
from srdemo.parsing.check.wording import Wording, compare_wording, is_word
from srdemo.trees.shallow import lemma_of
from srdemo.trees.tree import Node, Tree

# A parser's own mistakes are mostly among what it is less sure of than this.
SURE = 0.95
_ROLE_NAMES = {
    "A1": "its subject or doer",
    "A2": "its object",
    "A3": "its indirect object",
    NO_ROLE: "none of its arguments",
}
_VALUE_NAMES = {
    "Sing": "singular",
    "Plur": "plural",
    "Past": "past",
    "Pres": "present",
    "Fut": "future",
}


@dataclass(frozen=True)
class Difference:
    kind: Literal["roles", "number", "tense", "negation"]
    message: str


@dataclass(frozen=True)
class LeftOut:
    """Meaningful words that the model was not given, and what it put in their place, or ""."""

    words: str
    head: str
    replaced_by: str

    @property
    def came_back(self) -> bool:
        return self.words == self.replaced_by

    @property
    def message(self) -> str:
        fate = f"“{self.replaced_by}”" if self.replaced_by else "nothing"
        return f"The input left out “{self.words}” (with “{self.head}”), and the model put {fate}."


@dataclass(frozen=True)
class MeaningCheck:
    """How a realization differs from its tree, and from the sentence that the tree was made of.

    A parser finds the `differences`, so it can miss or mistake one. `wording` needs no parser, and
    is None for a tree with no sentence, such as an edited one.
    """

    differences: tuple[Difference, ...]
    left_out: tuple[LeftOut, ...]
    wording: Wording | None = None

    @property
    def messages(self) -> list[str]:
        """All that was found to be wrong, in words."""
        changed = [each for each in self.left_out if not each.came_back]
        messages = [each.message for each in self.differences] + [each.message for each in changed]
        if not self.wording:
            return messages
        named = " ".join(f"{each.words} {each.replaced_by}" for each in changed).split()
        words = (*self.wording.lost, *self.wording.added)
        is_told = all(word.lower() in named for word in words)
        return messages if is_told else [self.wording.message, *messages]

    @property
    def verdict(self) -> str:
        """The one thing to tell a person: the `messages`, or else just what is known to hold."""
        if self.messages:
            return " ".join(self.messages)
        if not self.wording:
            return (
                "A parser finds no change in roles, number, tense or negation. "
                "It does not judge the wording."
            )
        if self.wording.is_reordered:
            return "The same words came back in another order, which may not be a good one."
        return "The same words came back in the same order."


def check_meaning(
    tree: Tree, said: Analysis, nodes: Sequence[int | None], language: Language
) -> MeaningCheck:
    """Compare a parsed realization with its tree. `nodes` has each word's id there, if known."""
    source_of = _sources(tree, said.nodes, nodes)
    given = {node.id: node for node in tree.nodes}
    lemmas = {word: lemma_of(given[source]) for word, source in source_of.items()}
    wanted = facts_of(tree, language, {}, knows_agents=tree.format != "deep")
    found = facts_of(Tree(said.nodes, "ud", ""), language, lemmas, tree.format != "deep")
    pairs = _Pairs(wanted, found, said, source_of)
    differences = (*pairs.roles(), *pairs.numbers(), *pairs.tenses(), *pairs.negations())
    left_out = list(_left_out(tree, said.nodes, source_of, language))
    forms = [word.form for word in said.nodes]
    wording = compare_wording(tree.words, forms, language.orthography) if tree.words else None
    if wording and wording.is_same:  # Any difference is then the parser's own mistake.
        differences = ()
        # The wording passes over a mark that stands for a word, as in “2 - 3 days”.
        left_out = [
            replace(each, replaced_by=each.words)
            if is_word(each.words) or each.words in forms
            else each
            for each in left_out
        ]
    return MeaningCheck(tuple(dict.fromkeys(differences)), tuple(left_out), wording)


def _sources(tree: Tree, words: Sequence[Node], nodes: Sequence[int | None]) -> dict[int, int]:
    """Map each word to the node that it says. Free decoding names none, so lemmas are matched."""
    if any(nodes):
        return {word.id: node for word, node in zip(words, nodes, strict=True) if node}
    sources, unsaid = {}, list(tree.nodes)
    for word in words:
        spellings = (word.lemma.lower(), word.form.lower())
        if node := next((each for each in unsaid if lemma_of(each).lower() in spellings), None):
            unsaid.remove(node)
            sources[word.id] = node.id
    return sources


class _Pairs:
    """The words of the parse, each with the node of the tree that it says."""

    def __init__(
        self, wanted: Facts, found: Facts, said: Analysis, source_of: dict[int, int]
    ) -> None:
        self._wanted, self._found, self._said, self._source_of = wanted, found, said, source_of

    def roles(self) -> Iterator[Difference]:
        # By lemmas, as a decoder may take either of two nodes for a word that comes twice.
        expected = set(self._wanted.roles.values())
        parsed = set(self._found.roles.values())
        for word, source in self._source_of.items():
            was, now = self._wanted.roles.get(source), self._found.roles.get(word)
            if (
                not was
                or not now
                or now in expected
                or was in parsed
                or not self._arc_is_sure(word)
            ):
                continue
            if was.head == now.head:
                yield Difference(
                    "roles",
                    f"With “{now.head}”, “{now.word}” now reads as {_ROLE_NAMES[now.role]}; "
                    f"in the tree it is {_ROLE_NAMES[was.role]}.",
                )
            elif NO_ROLE not in (was.role, now.role) or now.head == was.word:
                yield Difference(
                    "roles",
                    f"“{now.word}” now goes with “{now.head}”; in the tree, with “{was.head}”.",
                )

    def numbers(self) -> Iterator[Difference]:
        for word, was, now in self._changed(self._wanted.numbers, self._found.numbers):
            if self._said.number_probabilities[word - 1] >= SURE:
                yield Difference("number", f"{self._quoted(word)} is {now}; the tree has {was}.")

    def tenses(self) -> Iterator[Difference]:
        for word, was, now in self._changed(self._wanted.tenses, self._found.tenses):
            helpers = [n.id for n in self._said.nodes if n.head == word and n.upos == "AUX"]
            chances = [self._said.tense_probabilities[each - 1] for each in helpers or [word]]
            if min(chances) >= SURE and all(map(self._arc_is_sure, helpers)):
                yield Difference(
                    "tense", f"The clause of {self._quoted(word)} is {now}; the tree has {was}."
                )

    def negations(self) -> Iterator[Difference]:
        was, now = Counter(self._wanted.negated.values()), Counter(self._found.negated.values())
        lost, gained = list(was - now), list(now - was)
        if was.total() > now.total():
            yield Difference("negation", f"The tree negates “{lost[0]}”; the sentence does not.")
        elif now.total() > was.total():
            yield Difference("negation", f"The sentence negates “{gained[0]}”; the tree does not.")
        elif lost and all(map(self._arc_is_sure, self._found.negated)):
            message = f"The negation is now of “{gained[0]}”; in the tree, of “{lost[0]}”."
            yield Difference("negation", message)

    def _changed(
        self, wanted: dict[int, str], found: dict[int, str]
    ) -> Iterator[tuple[int, str, str]]:
        lemmas = self._wanted.lemmas
        expected = {(lemmas[node], value) for node, value in wanted.items()}
        for word, source in self._source_of.items():
            was, now = (
                _VALUE_NAMES.get(wanted.get(source, "")),
                _VALUE_NAMES.get(found.get(word, "")),
            )
            if was and now and (lemmas[source], found[word]) not in expected:
                yield word, was, now

    def _arc_is_sure(self, word: int) -> bool:
        return self._said.arc_probabilities[word - 1] >= SURE

    def _quoted(self, word: int) -> str:
        return f"“{self._said.nodes[word - 1].form}”"


def _left_out(
    tree: Tree, words: Sequence[Node], source_of: dict[int, int], language: Language
) -> Iterator[LeftOut]:
    said = set(source_of.values())
    unsaid = [
        n for n in tree.nodes if n.id not in said and language.function_words.has_own_meaning(n)
    ]
    supplied = [word for word in words if word.id not in source_of]
    for head in tree.nodes:
        if not (gone := [lemma_of(node).lower() for node in unsaid if node.head == head.id]):
            continue
        put_in = [
            word.lemma.lower()
            for word in supplied
            if source_of.get(word.head) == head.id and language.function_words.has_own_meaning(word)
        ]
        # The parser may have attached it to another word.
        if not put_in and set(gone) <= {word.lemma.lower() for word in supplied}:
            put_in = gone
        yield LeftOut(" ".join(gone), lemma_of(head), " ".join(put_in))
