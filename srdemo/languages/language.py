"""The one interface to all that depends on a language."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from srdemo.languages.lexicon import Lexicon
from srdemo.trees.function_words import FunctionWords
from srdemo.trees.tracks import BlindNode
from srdemo.trees.tree import Node, Track, Tree


class Language(FunctionWords, Protocol):
    name: str
    """As it stands in a sentence on a page."""
    code: str
    three_letter_code: str
    knows_word_forms: bool
    """Whether `word_forms` is good enough for constrained decoding to be the default."""
    parser: str | None
    """The name of the shipped parser for it."""

    # Word forms

    def word_forms(self, node: BlindNode, track: Track, lexicon: Lexicon) -> list[str]:
        """The forms that a node may take in a realization."""

    def paradigm(self, node: BlindNode) -> tuple[str, ...]:
        """The regular forms of a node's lemma, whatever its features ask for."""

    def lemmas(self, word: str) -> frozenset[str]:
        """Every lemma that a word in lower case can have, itself included."""

    def dictionary_lemmas(self, node: Node) -> list[str]:
        """The listed lemmas that give an inflected word's form back, for its tag and features."""

    def is_in_dictionary(self, word: str) -> bool: ...

    def is_clitic(self, form: str) -> bool:
        """Whether a form needs a host before it."""

    def is_full_form_of_clitic(self, form: str) -> bool: ...

    def can_host_clitic(self, word: str) -> bool: ...

    # Text

    def tokenize(self, text: str) -> tuple[str, ...]:
        """A text's words, split much as the language's treebanks split them."""

    def detokenize(self, tokens: Sequence[str]) -> str: ...

    def capitalize(self, text: str) -> str:
        """The text as a sentence begins."""

    def readable(self, tokens: Sequence[str]) -> str:
        """Tokens as a sentence for people. Outputs and references that are rated all pass here."""
        return self.capitalize(self.detokenize(tokens))

    def ends_sentence(self, word: str) -> bool:
        """Whether a word of running text, with its marks, closes a sentence."""

    def has_paired_mark(self, word: str) -> bool:
        """Whether a word of running text has a quote or a bracket on it."""

    def bare_word(self, word: str) -> str:
        """A word of running text without the punctuation that follows it."""

    # Grammar

    def has_own_meaning(self, function_word: Node) -> bool:
        """Whether a word says more than the features that the deep track puts in its place."""

    def is_negation(self, node: Node) -> bool:
        """Whether a word denies its head, as “not”, “never” and “no” do."""

    def with_agreement(self, tree: Tree, before: Mapping[int, Node]) -> tuple[Tree, list[str]]:
        """An edited tree made to agree, and what was done. `before` has its nodes as they were."""
