"""From the active to the passive, and back."""

from srdemo.errors import InputError
from srdemo.languages.english.edits.clause import Clause
from srdemo.languages.english.edits.words import Word, Words

_WITHOUT_PASSIVE = (
    "have", "be", "become", "cost", "fit", "get", "lack", "let", "mean", "resemble", "suit",
    "want", "weigh",
)  # fmt: skip
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}


def make_passive(clause: Clause) -> None:
    words, verb = clause.words, clause.head
    doer = words.first_below(verb, "nsubj")
    undergoer = words.first_below(verb, "iobj") or words.first_below(verb, "obj")
    if clause.verb is not verb or not undergoer:
        raise InputError(f"{clause.verb.quoted} has no object here, so it has no passive.")
    if verb.key in _WITHOUT_PASSIVE:
        raise InputError(f"{verb.quoted} has no passive.")
    if not doer or words.below(verb, "expl"):
        raise InputError(f"{verb.quoted} has no subject of its own to put after “by”.")
    if undergoer.feats.get("Reflex") or undergoer.feats.get("PronType") == "Rcp":
        raise InputError("The object refers to the subject, so it cannot become the subject.")
    if any(word.key.startswith("any") for word in (undergoer, *words.below(undergoer, "det"))):
        raise InputError("An object with “any” cannot stand before the word that allows it.")
    _check_can_turn(clause, doer, undergoer)
    object_phrase, subject_phrase = words.phrase(undergoer), words.phrase(doer)
    words.put_before(subject_phrase[0], object_phrase)
    complements = words.below(verb, "obj", "compound:prt")
    last = [w for each in complements if each is not undergoer for w in words.phrase(each)]
    by = Word("by", "ADP", "case", doer)
    words.put_after(max([verb, *last], key=words.order.index), [by, *subject_phrase])
    _give_role(words, undergoer, "nsubj:pass", "Nom")
    _give_role(words, doer, "obl:agent", "Acc")
    clause.passive_auxiliary = "be"
    # “Make” takes a bare infinitive only in the active.
    for complement in words.below(verb, "xcomp"):
        if complement.feats.get("VerbForm") == "Inf" and not words.below(complement, "mark"):
            words.put_before(complement, [Word("to", "PART", "mark", complement)])


def make_active(clause: Clause) -> None:
    words, verb = clause.words, clause.head
    undergoer = words.first_below(verb, "nsubj")
    obliques = words.below(verb, "obl:agent") or words.below(verb, "obl")
    marked = ((each, case) for each in obliques for case in words.below(each, "case"))
    doer, by = next(((each, case) for each, case in marked if case.key == "by"), (None, None))
    if not doer or not by or doer.feats.get("Reflex"):
        raise InputError("The passive names no doer with “by”, so an active would have no subject.")
    if not undergoer:
        raise InputError(f"{verb.quoted} has no noun as its own subject.")
    _check_can_turn(clause, doer, undergoer)
    words.remove(by)
    subject_phrase = words.phrase(undergoer)
    words.put_before(subject_phrase[0], words.phrase(doer))
    words.put_after(verb, subject_phrase)
    _give_role(words, undergoer, "iobj" if words.below(verb, "obj") else "obj", "Acc")
    _give_role(words, doer, "nsubj", "Nom")
    clause.passive_auxiliary = None
    for complement in words.below(verb, "xcomp") if verb.key in ("make", "see", "hear") else ():
        for mark in words.below(complement, "mark"):
            words.remove(mark)


def _check_can_turn(clause: Clause, *arguments: Word) -> None:
    if clause.sharing_verbs():
        raise InputError("Another verb shares the subject, and would be left with the wrong one.")
    if clause.is_question and clause.question_word:
        raise InputError(
            f"The voice of a question with {clause.question_word.quoted} is left alone."
        )
    if any(word.feats.get("PronType") == "Rel" for word in arguments):
        raise InputError("The voice of a clause with a relative pronoun is left alone.")


def _give_role(words: Words, noun: Word, relation: str, case: str) -> None:
    noun.relation = relation
    for word in (noun, *words.below(noun, "conj")):
        is_personal = word.feats.get("PronType") == "Prs" and "Poss" not in word.feats
        if is_personal and not word.feats.get("Reflex"):
            word.lemma = _SUBJECT_FORMS.get(word.key, word.lemma)
            word.feats["Case"] = case
