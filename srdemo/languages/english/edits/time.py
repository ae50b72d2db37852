"""Tense and aspect."""

from srdemo.errors import InputError
from srdemo.languages.english.edits.clause import Clause
from srdemo.languages.grammar import Aspect, Tense, aspect_of

_STATES = (
    "be", "believe", "belong", "consist", "contain", "cost", "deserve", "exist", "hate", "have",
    "know", "like", "love", "matter", "mean", "need", "own", "prefer", "resemble", "seem",
    "suppose", "understand", "want",
)  # fmt: skip


def set_tense(clause: Clause, tense: Tense) -> None:
    if tense == clause.tense:
        return
    if clause.modal in ("can", "could") and tense != "future":
        clause.modal = "could" if tense == "past" else "can"
    elif clause.modal and clause.tense != "future":
        raise InputError(f"The modal “{clause.modal}” has no {tense} tense.")
    elif _is_used_to(clause) or (tense == "future" and _is_going_to(clause)):
        raise InputError(f"{clause.head.quoted} with “to” has a time of its own.")
    else:
        clause.modal = "will" if tense == "future" else None
    clause.tense = tense


def set_aspect(clause: Clause, aspect: Aspect) -> None:
    if aspect == aspect_of(clause.is_perfect, clause.is_progressive):
        return
    is_perfect, is_progressive = "perfect" in aspect, "progressive" in aspect
    if _is_used_to(clause) or _is_going_to(clause):
        raise InputError(f"{clause.head.quoted} with “to” has a time of its own.")
    if is_progressive and not clause.is_progressive and clause.verb.key in _STATES:
        raise InputError(f"{clause.verb.quoted} is a state, and has no progressive.")
    if is_perfect and clause.modal == "can":
        raise InputError("“Can” has no perfect.")
    clause.is_perfect, clause.is_progressive = is_perfect, is_progressive


def _is_going_to(clause: Clause) -> bool:
    return clause.head.key == "go" and clause.is_progressive and _has_infinitive(clause)


def _is_used_to(clause: Clause) -> bool:
    takes_object = clause.passive_auxiliary or clause.words.below(clause.head, "obj")
    return clause.head.key == "use" and not takes_object and _has_infinitive(clause)


def _has_infinitive(clause: Clause) -> bool:
    return any(
        clause.words.below(each, "mark") for each in clause.words.below(clause.head, "xcomp")
    )
