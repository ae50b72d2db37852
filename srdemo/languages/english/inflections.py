"""The regular English inflections that a node's features call for."""

import re
from functools import lru_cache
from os.path import commonprefix

from srdemo.trees.tree import Features, Track

_INFLECTABLE = re.compile(r"[A-Za-z]+(-[A-Za-z]+)*")
_ALL_VERB_TAGS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG")
_LONGEST_UNIT = 2  # Such as km, which takes no plural.
# Some treebanks call these determiners, and give them the pronoun as their lemma.
_POSSESSIVES = {
    "i": "my", "me": "my", "you": "your", "he": "his", "him": "his", "she": "her", "it": "its",
    "we": "our", "us": "our", "they": "their", "them": "their",
}  # fmt: skip


@lru_cache(maxsize=50_000)
def inflections(lemma: str, upos: str, feats: Features, track: Track) -> tuple[str, ...]:
    if not _INFLECTABLE.fullmatch(lemma):
        return ()
    if upos == "DET" and ("Poss", "Yes") in feats and lemma.lower() in _POSSESSIVES:
        return (_POSSESSIVES[lemma.lower()],)
    forms = (
        form for tag in _penn_tags(upos, dict(feats), track) for form in _forms(lemma.lower(), tag)
    )
    return tuple(dict.fromkeys(_cased_like(lemma, form) for form in forms if " " not in form))


@lru_cache(maxsize=50_000)
def is_base_form(lemma: str, upos: str) -> bool:
    """Whether a lemma is surely uninflected. Treebanks also have “fungi”, “based” and “larger”."""
    from lemminflect import getLemma

    word = lemma.lower()
    if upos == "DET":
        return word in _POSSESSIVES
    can_tell = upos in ("NOUN", "VERB", "AUX") and len(word) > _LONGEST_UNIT
    return can_tell and getLemma(word, upos) == (word,)


def _forms(word: str, tag: str) -> tuple[str, ...]:
    from lemminflect import getInflection  # Here, as it would slow down `import srdemo`.

    forms: tuple[str, ...] = getInflection(word, tag)
    # A noun that can be uncountable, such as "pie", is listed as a further plural of itself.
    return (*forms[:1], *(form for form in forms[1:] if (form, tag) != (word, "NNS")))


def _cased_like(lemma: str, form: str) -> str:
    shared = len(commonprefix([lemma.lower(), form]))  # noqa: RUF071 (letters, not paths)
    return lemma[:shared] + form[shared:]


def _penn_tags(upos: str, feats: dict[str, str], track: Track) -> tuple[str, ...]:
    if upos in ("NOUN", "PROPN"):
        return ("NNS",) if feats.get("Number") in ("Plur", "Ptan") else ()
    if upos in ("ADJ", "ADV"):
        return {"Cmp": ("JJR",), "Sup": ("JJS",)}.get(feats.get("Degree", ""), ())
    if upos in ("VERB", "AUX"):
        # A deep verb's tense may belong to an auxiliary that is gone, so any form can be right.
        return _ALL_VERB_TAGS if track == "deep" else _verb_tags(feats)
    return ()


def _verb_tags(feats: dict[str, str]) -> tuple[str, ...]:
    verb_form, tense = feats.get("VerbForm"), feats.get("Tense")
    mood = feats.get("Mood")
    if verb_form == "Inf" or mood == "Imp" or (mood, tense) == ("Sub", "Pres"):
        return ("VB",)
    if verb_form == "Ger" or (verb_form, tense) == ("Part", "Pres"):
        return ("VBG",)
    if tense == "Past":
        return ("VBN",) if verb_form == "Part" else ("VBD",) if verb_form else ("VBD", "VBN")
    if tense == "Pres":
        is_third_singular = (feats.get("Person"), feats.get("Number")) == ("3", "Sing")
        return ("VBZ",) if is_third_singular else ("VB", "VBP", "VBZ")
    return _ALL_VERB_TAGS
