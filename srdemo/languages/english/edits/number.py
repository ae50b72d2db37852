"""Making a noun or pronoun singular or plural, with its determiners and what refers to it."""

from srdemo.errors import InputError
from srdemo.languages.english.edits.agreement import is_joined_by_and
from srdemo.languages.english.edits.words import Word, Words


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PLURAL_OF = {
    "i": "we", "he": "they", "she": "they", "it": "they", "you": "you",
    "my": "our", "his": "their", "her": "their", "its": "their", "your": "your",
    "myself": "ourselves", "himself": "themselves", "herself": "themselves",
    "itself": "themselves", "yourself": "yourselves",
}  # fmt: skip
# Of he, she and it, the first: a plural does not say which.
_SINGULAR_OF = {plural: singular for singular, plural in reversed(_PLURAL_OF.items())} | {"we": "I"}
DEMONSTRATIVES = {"this": "this", "these": "this", "that": "that", "those": "that"}
_GOES_ONLY_WITH = {
    "Sing": _listed("every each another either neither much"),
    "Plur": _listed("many few several both all various most more numerous"),
}
_UNCOUNTABLE = _listed(
    "advice air baggage bread clothing courage electricity equipment evidence food fun furniture "
    "hair happiness health help homework information knowledge luck luggage meat milk money music "
    "news patience progress rain research rice safety snow software stuff traffic trouble water "
    "weather work sugar salt coffee tea"
)
_ONLY_PLURAL = _listed("police cattle clothes pants jeans trousers scissors thanks folk")


def number_of(words: Words, noun: Word) -> str | None:
    """Sing or Plur."""
    if is_joined_by_and(words, noun):
        return "Plur"
    number = noun.feats.get("Number", "Sing" if noun.key == "you" else None)
    return "Plur" if number == "Ptan" else number


def set_number(words: Words, noun: Word, number: str) -> None:
    if number_of(words, noun) == number:
        return
    if words.below(noun, "conj"):
        raise InputError(f"{noun.quoted} is joined to another word, so its number is not its own.")
    if noun.upos == "NOUN":
        _set_nouns_number(words, noun, number)
    elif noun.key in DEMONSTRATIVES:
        noun.lemma, noun.feats["Number"] = DEMONSTRATIVES[noun.key], number
    elif noun.upos == "PRON" and noun.key in (*_PLURAL_OF, *_SINGULAR_OF):
        for word in _same_referent(words, noun):
            _set_pronouns_number(word, number)
    else:
        kind = "is a name, and has" if noun.upos == "PROPN" else "has"
        raise InputError(f"{noun.quoted} {kind} no {_named(number)}.")
    if noun.base_relation == "nsubj" and noun.head:
        _follow_subject(words, noun.head, number)


def _set_nouns_number(words: Words, noun: Word, number: str) -> None:
    modifiers = words.below(noun, "det", "amod", "nummod")
    other = "Sing" if number == "Plur" else "Plur"
    for word in modifiers:
        if word.relation == "nummod" or word.key in _GOES_ONLY_WITH[other]:
            raise InputError(f"{word.quoted} keeps {noun.quoted} from being {_named(number)}.")
    determiners = words.below(noun, "det", "nmod:poss")
    is_mass = noun.key in _UNCOUNTABLE or all(word.key == "some" for word in determiners)
    is_fixed = noun.key in _ONLY_PLURAL or noun.feats.get("Number") == "Ptan"
    if is_mass if number == "Plur" else is_fixed:
        raise InputError(f"{noun.quoted} has no {_named(number)} here.")
    noun.feats["Number"] = number
    if noun.key == "people":
        noun.lemma = "person"
    for word in determiners:
        if word.key in DEMONSTRATIVES:
            word.lemma, word.feats["Number"] = DEMONSTRATIVES[word.key], number
        elif word.key in (("a", "an") if number == "Plur" else ("some",)):
            words.remove(word)
    if number == "Sing" and not words.below(noun, "det", "nmod:poss"):
        article = Word("a", "DET", "det", noun, {"Definite": "Ind", "PronType": "Art"})
        own = words.below(noun, "amod", "compound")
        phrase = [word for each in own for word in words.phrase(each)]
        words.put_before(min([noun, *phrase], key=words.order.index), [article])


def _same_referent(words: Words, pronoun: Word) -> list[Word]:
    """Every “I” is the speaker. Of the third person, only a subject's possessives are taken."""
    person = pronoun.feats.get("Person")
    like = [
        word
        for word in words.order
        if word.upos == "PRON"
        and all(
            word.feats.get(name) == pronoun.feats.get(name)
            for name in ("Person", "Number", "Gender")
        )
    ]
    if person == "1":
        return like
    is_subject = pronoun.base_relation == "nsubj"
    return [word for word in like if word is pronoun or (is_subject and "Poss" in word.feats)]


def _set_pronouns_number(pronoun: Word, number: str) -> None:
    lemma = (_PLURAL_OF if number == "Plur" else _SINGULAR_OF).get(pronoun.key)
    if lemma:
        pronoun.lemma, pronoun.feats["Number"] = lemma, number
        pronoun.feats.pop("Gender", None)
        if number == "Sing" and pronoun.feats.get("Person") == "3":
            pronoun.feats["Gender"] = "Masc"


def _follow_subject(words: Words, clause: Word, number: str) -> None:
    """A clause's reflexives, and its noun after “be”."""
    for word in words.phrase(clause):
        if word.feats.get("Reflex") and not _is_in_other_clause(words, word, clause):
            _set_pronouns_number(word, number)
        elif number == "Sing" and word.head is clause and word.key in ("both", "all", "together"):
            raise InputError(f"{word.quoted} needs a plural subject.")
        elif number == "Sing" and word.feats.get("PronType") == "Rcp":
            raise InputError("“Each other” needs a plural subject.")
    if not words.below(clause, "cop") or words.below(clause, "case"):
        return
    if clause.upos == "PROPN":
        raise InputError(f"The subject is named {clause.quoted}, so its number cannot change.")
    is_counted = number == "Sing" or words.below(clause, "det", "nmod:poss")
    if clause.upos == "NOUN" and is_counted and clause.key not in _UNCOUNTABLE:
        set_number(words, clause, number)


def _is_in_other_clause(words: Words, word: Word, clause: Word) -> bool:
    above = word.head
    while above and above is not clause:
        if words.below(above, "nsubj"):
            return True
        above = above.head
    return False


def _named(number: str) -> str:
    return "plural" if number == "Plur" else "singular"
