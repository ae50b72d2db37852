"""Noticing text that is plainly not in the parser's language."""

from collections.abc import Sequence
from functools import lru_cache

from srdemo.languages.splitting import LETTERS
from srdemo.languages.typography import with_plain_marks
from srdemo.parsing.draft import Unparsed
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.sentences import Sentence
from srdemo.trees.formats.reader import where

_FEWEST_STRANGE_WORDS = 2
_MOST_STRANGE_SHARE = 0.67
_NAMES_AND_QUOTATIONS = ("PROPN ", "X ")


def foreign_notices(sentences: Sequence[Unparsed], folder: ParserFolder) -> list[str]:
    texts = ((s.line, s.text if isinstance(s, Sentence) else " ".join(s.words)) for s in sentences)
    if not (lines := [line for line, text in texts if _looks_foreign(text, folder)]):
        return []
    return [
        f"{where(lines)}: this does not look like the parser's language, which is "
        f"{folder.language.name}. Its tree is likely to be wrong."
    ]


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


@lru_cache(maxsize=4)
def _known(folder: ParserFolder) -> tuple[frozenset[str], frozenset[str]]:
    """The plain words of its training, and their letters."""
    vocabulary = frozenset(
        form.lower()
        for form, lemmas in folder.lemmas.seen.items()
        if not all(tag.startswith(_NAMES_AND_QUOTATIONS) or "Typo" in tag for tag in lemmas)
    )
    return vocabulary, frozenset("".join(vocabulary))
