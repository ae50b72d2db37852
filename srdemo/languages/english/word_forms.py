"""The forms that an English node may take in a realization."""

import re

from srdemo.languages.english.inflections import inflections, is_base_form
from srdemo.languages.lexicon import (
    Lexicon,
    entry_of,
    is_verbatim,
    tag_of,
    tags_agree,
    with_capitals,
)
from srdemo.trees.tracks import BlindNode
from srdemo.trees.tree import Track

_CONTRACTED_NOT = re.compile(r"n['’`]?t", re.IGNORECASE)
_HOSTS_OF_NOT = frozenset({
    "ai", "are", "ca", "could", "dare", "did", "do", "does", "had", "has", "have", "is", "might",
    "must", "need", "ought", "sha", "should", "was", "were", "wo", "would",
})  # fmt: skip


def word_forms(node: BlindNode, track: Track, lexicon: Lexicon) -> list[str]:
    lemma = node.lemma
    is_plural = ("Number", "Plur") in node.feats and not _is_address(lemma)
    # A lemmatizer that meets "photo's" or "80's" as a plural takes off only the s.
    if is_plural and node.upos == "NOUN" and lemma.endswith("'") and not lemma.endswith("s'"):
        return [f"{lemma}s"] if is_verbatim(lemma) else with_capitals([f"{lemma}s"])
    if is_verbatim(lemma):
        return [lemma, f"{lemma}s"] if is_plural and not lemma.endswith("s") else [lemma]
    by_tag = lexicon.forms.get(entry_of(node, track), {})
    tag = tag_of(node)
    regular = inflections(lemma, node.upos, node.feats, track)
    # Offered a rare word's bare lemma, a model tends to copy it, whatever its features say.
    must_inflect = track == "shallow" and regular and is_base_form(lemma, node.upos)
    seen = by_tag.get(tag) or [
        *([] if must_inflect else [lemma]),
        *(form for other, forms in by_tag.items() if tags_agree(tag, other) for form in forms),
    ]
    forms = [*seen, *regular]
    # Training may have seen a word only shouted or misspelt, which a model then balks at.
    if track == "deep" or lemma.lower() in map(str.lower, forms):
        forms.append(lemma)
    if lemma.islower():
        forms += [form.lower() for form in forms]
        # Lemmatizers fold acronyms, and a model that wants one balks at any other spelling.
        if lemma in forms and node.upos in ("NOUN", "X"):
            forms.append(lemma.upper())
    return with_capitals(forms)


def paradigm(node: BlindNode) -> tuple[str, ...]:
    return inflections(node.lemma, node.upos, (("Number", "Plur"),), "deep")


def is_clitic(form: str) -> bool:
    return bool(_CONTRACTED_NOT.fullmatch(form))


def is_full_form_of_clitic(form: str) -> bool:
    return form == "not"


def can_host_clitic(word: str) -> bool:
    return word.lower() in _HOSTS_OF_NOT


def _is_address(lemma: str) -> bool:
    return any(mark in lemma for mark in "@/.")
