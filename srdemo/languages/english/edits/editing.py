"""Carrying out an edit on a clause, and on the clauses that must follow it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace

from srdemo.errors import InputError
from srdemo.languages.english.edits.agreement import agreement_with, antecedent_of, subject_of
from srdemo.languages.english.edits.clause import Clause
from srdemo.languages.english.edits.number import number_of, set_number
from srdemo.languages.english.edits.polarity import is_negated, set_negated, set_question
from srdemo.languages.english.edits.time import set_aspect, set_tense
from srdemo.languages.english.edits.voice import make_active, make_passive
from srdemo.languages.english.edits.words import Word, Words
from srdemo.languages.grammar import Grammar, Number, Tense, aspect_of
from srdemo.trees.completeness import in_words
from srdemo.trees.tree import Tree

_NUMBERS: dict[str | None, Number] = {"Sing": "singular", "Plur": "plural"}
_TIME_CONJUNCTIONS = ("when", "whenever", "while", "before", "after", "until", "if", "unless", "as")
_WEATHER_AND_TIME = ("rain", "snow", "hail", "time", "late", "early", "dark", "sunny", "o'clock")


def grammar_of(tree: Tree) -> Grammar:
    """That of the main clause. A tree with none that can be edited has nothing."""
    try:
        words = _words_of(tree)
        return _grammar_of(Clause(words, words.root))
    except InputError:
        return Grammar()


def edited(tree: Tree, wanted: Grammar, node: int | None) -> Tree:
    words = _words_of(tree)
    if node is not None and node not in words.by_id:
        raise InputError(f"The tree has no word with the id {node}.")
    target = words.root if node is None else words.by_id[node]
    is_nominal = target.upos in ("NOUN", "PROPN", "PRON")
    noun = target if is_nominal and (node or not words.below(target, "cop")) else None
    has_changed = _edit_clause(words, target, replace(wanted, number=None))
    if wanted.number:
        noun = noun or _subject_of(Clause(words, _clause_head(words, target)))
        has_changed |= _edit_number(words, noun, wanted.number)
    return words.as_tree() if has_changed else tree


def _words_of(tree: Tree) -> Words:
    if tree.format != "ud":
        raise InputError(f"Edits need a UD tree, and this one is in the {tree.format} format.")
    if tree.lacks:
        raise InputError(f"The tree lacks its {in_words(tree.lacks)}: use Parser.complete first.")
    return Words(tree)


def _grammar_of(clause: Clause) -> Grammar:
    subject = clause.subject
    return Grammar(
        tense=None if clause.is_imperative else clause.tense,
        aspect=aspect_of(clause.is_perfect, clause.is_progressive),
        voice="passive" if clause.passive_auxiliary else "active",
        negated=is_negated(clause),
        question=clause.is_question,
        number=_NUMBERS.get(number_of(clause.words, subject)) if subject else None,
    )


def _clause_head(words: Words, word: Word) -> Word:
    while word.head and (
        word.base_relation in ("aux", "cop")
        or not (word.upos == "VERB" or words.below(word, "cop"))
    ):
        word = word.head
    return word


def _edit_clause(words: Words, target: Word, wanted: Grammar) -> bool:
    """Whether anything had to change."""
    if wanted == Grammar():
        return False
    clause = Clause(words, _clause_head(words, target))
    now = _grammar_of(clause)
    names = [each.name for each in fields(Grammar)]
    changes = {n for n in names if getattr(wanted, n) not in (None, getattr(now, n))}
    if not changes:
        return False
    _check_has_no_tag(words)
    if clause.is_imperative and changes != {"negated"}:
        raise InputError("A command can only be negated.")
    if not (clause.is_imperative or clause.subject or clause.opener):
        raise InputError(f"{clause.head.quoted} has no subject for its verbs to agree with.")
    if wanted.tense and "tense" in changes:
        followers = list(_in_step_with(clause))
        set_tense(clause, wanted.tense)
        for follower in followers:
            _follow_tense(follower, wanted.tense)
    if wanted.aspect:
        set_aspect(clause, wanted.aspect)
    # Questions and negation go first, as they may turn an object's “any” into “some”.
    if wanted.question is not None:
        set_question(clause, wanted.question)
    if wanted.negated is False:
        set_negated(clause, False)
    if "voice" in changes:
        (make_passive if wanted.voice == "passive" else make_active)(clause)
    if wanted.negated:
        set_negated(clause, True)
    clause.rebuild()
    return True


def _in_step_with(clause: Clause) -> Iterator[Clause]:
    """Clauses that are joined to this one, or that give its time or condition, in its tense."""
    words, sharing = clause.words, clause.sharing_verbs()
    for word in words.below(clause.head, "conj", "advcl"):
        is_joined = word.relation == "conj" and word not in sharing
        openers = words.below(word, "mark", "advmod") if word.relation == "advcl" else []
        if is_joined or any(each.key in _TIME_CONJUNCTIONS for each in openers):
            with suppress(InputError):
                other = Clause(words, word)
                if other.tense == _tense_beside(other, clause.tense) and not other.is_imperative:
                    yield other


def _tense_beside(follower: Clause, tense: Tense) -> Tense:
    """The future is said in the present after “when” and “if”."""
    return "present" if tense == "future" and follower.head.relation == "advcl" else tense


def _follow_tense(follower: Clause, tense: Tense) -> None:
    with suppress(InputError):  # One with a modal stays as it is.
        set_tense(follower, _tense_beside(follower, tense))
        follower.rebuild()


def _subject_of(clause: Clause) -> Word:
    subject = clause.subject
    if not subject or subject.base_relation != "nsubj":
        raise InputError("The clause has no noun or pronoun as its subject.")
    if subject.key == "it" and clause.head.key in _WEATHER_AND_TIME:
        raise InputError("This “it” stands for nothing, so it has no plural.")
    return subject


def _edit_number(words: Words, noun: Word, number: Number) -> bool:
    if _NUMBERS.get(number_of(words, noun)) == number:
        return False
    _check_has_no_tag(words)
    before = {word: dict(word.feats) for word in words.order}
    set_number(words, noun, "Plur" if number == "plural" else "Sing")
    changed = [word for word in words.order if word.feats != before.get(word)]
    for head in list(words.order):
        if head.base_relation not in ("aux", "cop"):
            _agree_again(words, head, changed)
    return True


def _agree_again(words: Words, head: Word, changed: list[Word]) -> None:
    verbs = (head, *words.below(head, "aux", "cop"))
    finite = next(
        (verb for verb in verbs if "Tense" in verb.feats and verb.feats.get("VerbForm") == "Fin"),
        None,
    )
    subject = subject_of(words, head)
    if finite and subject and (subject in changed or antecedent_of(subject) in changed):
        finite.feats |= agreement_with(words, subject)


def _check_has_no_tag(words: Words) -> None:
    ending = [word for word in words.order if word.key not in ("not", "n't")][-4:]
    shape = [word.lemma if word.upos == "PUNCT" else word.upos for word in ending]
    if shape in ([",", "AUX", "PRON", "?"], [",", "VERB", "PRON", "?"]):
        raise InputError("The tag at the end would have to change too, and edits leave it.")
