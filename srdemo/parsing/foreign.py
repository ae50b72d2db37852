"""Noticing text and trees that are plainly not in the chosen language."""

from collections.abc import Sequence
from functools import lru_cache, partial

from srdemo.languages.language import Language
from srdemo.languages.splitting import LETTERS
from srdemo.languages.typography import with_plain_marks
from srdemo.model.folder import models_of
from srdemo.parsing.draft import Unparsed
from srdemo.parsing.folder import ParserFolder, find_parser, parsers
from srdemo.parsing.sentences import Sentence
from srdemo.trees.formats.reader import where
from srdemo.trees.tree import Tree

_FEWEST_STRANGE_WORDS = 2
_MOST_STRANGE_SHARE = 0.67
_NAMES_AND_QUOTATIONS = ("PROPN ", "X ")
_TREES_READ = 20
# As shares of the words. Chosen on the three dev sets.
_LEAD_OF_ANOTHER_LANGUAGE, _MOST_UNKNOWN_AT_HOME = 0.3, 0.34


def foreign_notices(sentences: Sequence[Unparsed], folder: ParserFolder) -> list[str]:
    texts = ((s.line, s.text if isinstance(s, Sentence) else " ".join(s.words)) for s in sentences)
    if not (lines := [line for line, text in texts if _looks_foreign(text, folder)]):
        return []
    return [
        f"{where(lines)}: this does not look like the parser's language, which is "
        f"{folder.language.name}. Its tree is likely to be wrong."
    ]


def likelier_model(trees: Sequence[Tree], language: Language) -> str | None:
    """The name of a model of another language, if the trees' words are plainly in that one."""
    words = [word for tree in trees[:_TREES_READ] for word in _plain_words(tree)]
    if not (own := find_parser(language)) or not words:
        return None
    unknown = _unknown_count(words, own)
    least_lead = max(_FEWEST_STRANGE_WORDS, _LEAD_OF_ANOTHER_LANGUAGE * len(words))
    if unknown < least_lead:
        return None
    best = min(parsers(), key=partial(_unknown_count, words))
    left = _unknown_count(words, best)
    if unknown - left < least_lead or left > _MOST_UNKNOWN_AT_HOME * len(words):
        return None
    return next(iter(models_of(best.language)), None)


def _plain_words(tree: Tree) -> list[str]:
    words = tree.words or [node.lemma for node in tree.nodes]
    return [
        word.lower()
        for at, word in enumerate(words)
        if len(word) > 1 and word.isalpha() and (word.islower() or at == 0)
    ]


def _unknown_count(words: list[str], folder: ParserFolder) -> int:
    vocabulary, _ = _known(folder)
    return sum(word not in vocabulary for word in words)


def _looks_foreign(text: str, folder: ParserFolder) -> bool:
    vocabulary, alphabet = _known(folder)
    letters = [letter for letter in text.lower() if letter.isalpha()]
    if sum(letter not in alphabet for letter in letters) > _MOST_STRANGE_SHARE * len(letters):
        return True
    chunks = [chunk for chunk in with_plain_marks(text).split() if not set(chunk) & set("@/_")]
    words = [run[0].partition("'")[0] for chunk in chunks if (run := LETTERS.search(chunk))]
    # Names are strange in any language, and a single letter is at home in all.
    plain = [word.lower() for at, word in enumerate(words) if word.islower() or at == 0]
    plain = [word for word in plain if len(word) > 1]
    strange = [word for word in plain if word not in vocabulary]
    fewest = max(_FEWEST_STRANGE_WORDS, int(_MOST_STRANGE_SHARE * len(plain)) + 1)
    if len(strange) < fewest:
        return False
    return sum(not folder.language.is_in_dictionary(word) for word in strange) >= fewest


@lru_cache(maxsize=16)
def _known(folder: ParserFolder) -> tuple[frozenset[str], frozenset[str]]:
    """The plain words of its training with their lemmas and contractions, and their letters."""
    seen = (
        word.lower()
        for form, lemmas in folder.lemmas.seen.items()
        for tag, lemma in lemmas.items()
        if not tag.startswith(_NAMES_AND_QUOTATIONS) and "Typo" not in tag
        for word in (form, lemma)
    )
    vocabulary = frozenset((*seen, *folder.splitter.expansions))
    return vocabulary, frozenset("".join(vocabulary))
