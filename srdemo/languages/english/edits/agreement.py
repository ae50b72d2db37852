"""The person and number that a subject asks of its verb."""

from srdemo.languages.english.edits.words import Word, Words

_PLURAL_QUANTIFIERS = ("both", "many", "few", "several")
_TRANSPARENT = ("lot", "number", "half", "some", "all", "most", "none", "any", "plenty", "couple")
_RELATIVE_PRONOUNS = ("who", "which", "that")


def subject_of(words: Words, clause: Word) -> Word | None:
    """Its own, or that of the clause that it is joined to."""
    own = words.first_below(clause, "nsubj", "csubj")
    if not own and clause.relation == "conj" and clause.head:
        return subject_of(words, clause.head)
    return own


def antecedent_of(subject: Word) -> Word | None:
    clause = subject.head
    is_relative = clause and clause.relation == "acl:relcl" and subject.key in _RELATIVE_PRONOUNS
    return clause.head if clause and is_relative else None


def agreement_with(words: Words, subject: Word | None) -> dict[str, str]:
    """Nothing if the subject does not tell."""
    if not subject:
        return {}
    subject = antecedent_of(subject) or subject
    person, number = subject.feats.get("Person", "3"), subject.feats.get("Number")
    if is_joined_by_and(words, subject) or subject.key in _PLURAL_QUANTIFIERS:
        person, number = "3", "Plur"
    elif subject.key in _TRANSPARENT and (whole := words.first_below(subject, "nmod")):
        number = whole.feats.get("Number")
    elif subject.upos == "NUM":
        number = "Sing" if subject.key in ("one", "1") else "Plur"
    elif subject.key == "you" or subject.base_relation == "csubj":
        number = number or "Sing"
    if not number:
        return {}
    return {"Number": "Sing" if number == "Sing" else "Plur", "Person": person}


def is_joined_by_and(words: Words, noun: Word) -> bool:
    conjunctions = (cc for other in words.below(noun, "conj") for cc in words.below(other, "cc"))
    return any(word.key in ("and", "&") for word in conjunctions)
