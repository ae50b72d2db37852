"""Negation and yes-no questions, with the words that change for them, as “some” to “any”."""

from srdemo.errors import InputError
from srdemo.languages.english.edits.clause import Clause
from srdemo.languages.english.edits.words import Word

_ANY_OF = {
    "some": "any",
    "something": "anything",
    "someone": "anyone",
    "somebody": "anybody",
    "somewhere": "anywhere",
    "already": "yet",
}
_SOME_OF = {negative: positive for positive, negative in _ANY_OF.items()}
_NEGATIVE = ("no", "nobody", "nothing", "none", "neither", "nowhere", "hardly", "scarcely")
_ONLY_NEGATIVE_OR_ASKED = ("ever", "either", "anymore")
_SUBORDINATE = ("ccomp", "advcl", "acl", "parataxis", "csubj")


def is_negated(clause: Clause) -> bool:
    return bool(clause.negation or _never(clause) or _negative_word(clause))


def set_negated(clause: Clause, negated: bool) -> None:
    if negated == is_negated(clause):
        return
    if negated:
        if clause.head.key == "let" and clause.is_imperative:
            raise InputError("“Let's” is negated inside its complement, which is left alone.")
        clause.negation = Word("not", "PART", "advmod", clause.head, {"Polarity": "Neg"})
        clause.words.put_before(clause.head, [clause.negation])
        _exchange(clause, _ANY_OF, subject_too=False)
    elif negation := clause.negation or _never(clause):
        clause.words.remove(negation)
        clause.negation = None
        if not clause.is_question:
            _make_assertive(clause)
    elif word := _negative_word(clause):
        raise InputError(f"The negation is in {word.quoted}, which cannot just be taken out.")


def set_question(clause: Clause, question: bool) -> None:
    words, head = clause.words, clause.head
    if question == clause.is_question:
        return
    if head.head:
        raise InputError("Only a main clause can be made a question or a statement.")
    if word := clause.question_word:
        raise InputError(f"With {word.quoted}, this is no yes-no question or plain statement.")
    if not clause.opener:
        raise InputError("The clause has no subject to put its auxiliary beside.")
    joined = [w for w in words.below(head, "conj") if words.below(w, "nsubj", "expl", "aux")]
    if words.order[-1].upos == "PUNCT" and words.order[-1].lemma in ('"', "”"):
        raise InputError("The sentence ends in a quotation, whose mark is not its own.")
    if question and (others := [*joined, *words.below(head, "parataxis", "discourse")]):
        raise InputError(f"The part with {others[0].quoted} would not fit a question.")
    clause.is_inverted = question
    for mark in words.final_marks:
        words.remove(mark)
    words.order.append(Word("?" if question else ".", "PUNCT", "punct", head))
    if not question and not is_negated(clause):
        _make_assertive(clause)


def _make_assertive(clause: Clause) -> None:
    for word in _own_words(clause):
        is_at_all = word.key == "all" and any(w.key == "at" for w in clause.words.below(word))
        if is_at_all or (word.key in _ONLY_NEGATIVE_OR_ASKED and word.upos == "ADV"):
            named = "“at all”" if is_at_all else word.quoted
            raise InputError(f"A plain statement has no place for {named}.")
    _exchange(clause, _SOME_OF, subject_too=True)


def _exchange(clause: Clause, lemmas: dict[str, str], subject_too: bool) -> None:
    opener = clause.opener
    kept = clause.words.phrase(opener) if opener and not subject_too else []
    for word in _own_words(clause):
        if word.key in lemmas and word not in kept and word.relation != "cc":
            word.lemma = lemmas[word.key]


def _never(clause: Clause) -> Word | None:
    return next((w for w in clause.words.below(clause.head, "advmod") if w.key == "never"), None)


def _negative_word(clause: Clause) -> Word | None:
    own = (word for word in _own_words(clause) if word.upos != "INTJ")
    return next((word for word in own if word.key in _NEGATIVE), None)


def _own_words(clause: Clause) -> list[Word]:
    """Those of the clause, and of no clause inside it or joined to it."""
    reached = [clause.head]
    for word in reached:
        for dependent in clause.words.below(word):
            is_joined = dependent.relation == "conj" and clause.words.below(dependent, "nsubj")
            if dependent.base_relation not in _SUBORDINATE and not is_joined:
                reached.append(dependent)
    return reached
