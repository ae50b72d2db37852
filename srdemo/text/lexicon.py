"""The forms that a node may take, and the words that the deep track may add."""

import re
from dataclasses import dataclass

from srdemo.text.inflections import inflections, is_base_form
from srdemo.trees.tracks import BlindNode
from srdemo.trees.tree import Track

_FEATURES_WITHOUT_FORM = ("ClauseType", "Definite", "ExtPos")
_ADDRESS_OR_NUMBER = re.compile(r"\d|@|://|^www\.|\w\.[a-z]{2,}")
_CONTRACTED_NOT = re.compile(r"n['’`]?t", re.IGNORECASE)
_HOSTS_OF_NOT = frozenset({
    "ai", "are", "ca", "could", "dare", "did", "do", "does", "had", "has", "have", "is", "might",
    "must", "need", "ought", "sha", "should", "was", "were", "wo", "would",
})  # fmt: skip


@dataclass(frozen=True)
class Lexicon:
    """`forms` maps an entry (see `entry_of`), then a tag, to the forms seen in training."""

    forms: dict[str, dict[str, list[str]]]
    free_words: list[str]
    longest_free_run: int
    final_words: list[str]
    longest_final_run: int

    def candidates(self, node: BlindNode, track: Track) -> list[str]:
        lemma = node.lemma
        is_plural = ("Number", "Plur") in node.feats and not _is_address(lemma)
        # A lemmatizer that meets "photo's" or "80's" as a plural takes off only the s.
        if is_plural and node.upos == "NOUN" and lemma.endswith("'") and not lemma.endswith("s'"):
            return [f"{lemma}s"] if is_verbatim(lemma) else with_capitals([f"{lemma}s"])
        if is_verbatim(lemma):
            return [lemma, f"{lemma}s"] if is_plural and not lemma.endswith("s") else [lemma]
        by_tag = self.forms.get(entry_of(node, track), {})
        tag = tag_of(node)
        regular = inflections(lemma, node.upos, node.feats, track)
        # Offered a rare word's bare lemma, a model tends to copy it, whatever its features say.
        must_inflect = track == "shallow" and regular and is_base_form(lemma, node.upos)
        seen = by_tag.get(tag) or [
            *([] if must_inflect else [lemma]),
            *(form for other, forms in by_tag.items() if _agree(tag, other) for form in forms),
        ]
        forms = [*seen, *regular]
        # Training may have seen a word only shouted or misspelt, which a model then balks at.
        if track == "deep" or lemma.lower() in map(str.lower, forms):
            forms.append(lemma)
        if lemma.islower():
            forms += [form.lower() for form in forms]
            # Lemmatizers fold acronyms, and a model that wants one balks at any other spelling.
            forms += [lemma.upper()] * (lemma in forms and node.upos in ("NOUN", "X"))
        return with_capitals(forms)


def with_capitals(words: list[str]) -> list[str]:
    return list(dict.fromkeys([*words, *(word[0].upper() + word[1:] for word in words)]))


def is_verbatim(lemma: str) -> bool:
    """URLs, addresses, numbers and names with inner capitals are said as they are spelt."""
    return bool(_ADDRESS_OR_NUMBER.search(lemma)) or any(map(str.isupper, lemma[1:]))


def needs_auxiliary(form: str) -> bool:
    return bool(_CONTRACTED_NOT.fullmatch(form))


def takes_contracted_not(word: str) -> bool:
    return word.lower() in _HOSTS_OF_NOT


def entry_of(node: BlindNode, track: Track) -> str:
    return f"{track} {node.upos} {node.lemma}"


def tag_of(node: BlindNode) -> str:
    return "|".join(f"{k}={v}" for k, v in node.feats if k not in _FEATURES_WITHOUT_FORM)


def _is_address(lemma: str) -> bool:
    return any(mark in lemma for mark in "@/.")


def _agree(tag: str, seen_tag: str) -> bool:
    """Whether a form seen with one tag could serve another. Misspellings serve no other."""
    wanted = dict(feature.partition("=")[::2] for feature in tag.split("|"))
    seen = dict(feature.partition("=")[::2] for feature in seen_tag.split("|"))
    if seen.keys() & {"Typo", "Abbr", "Style"}:
        return False
    return all(wanted.get(name, value) == value for name, value in seen.items())
