"""Changing a clause from the active to the passive, and back."""

from srdemo.errors import InputError
from srdemo.languages.editing.phrases import movable
from srdemo.languages.editing.transforms import Transform, Value
from srdemo.languages.english.clauses.clause import Clause, changer, reader
from srdemo.languages.english.clauses.nouns import MEASURES
from srdemo.trees.changing.mutable import MutableTree
from srdemo.trees.changing.word import Word

_WITHOUT_PASSIVE = (
    "have", "be", "become", "cost", "equal", "fit", "get", "lack", "last", "let", "mean",
    "resemble", "suit", "want", "weigh", "rain", "snow", "drizzle",
)  # fmt: skip
# Before an amount, these have no object: “Prices rose 4%”.
_WITH_AN_AMOUNT = (
    "add", "climb", "decline", "drive", "drop", "fall", "gain", "go", "grow", "increase", "jump",
    "live", "lose", "move", "rise", "run", "sleep", "slip", "stay", "take", "travel", "wait",
    "walk", "work",
)  # fmt: skip
_IDIOMS = (
    "take place",
    "take part",
    "make sense",
    "take care",
    "give birth",
    "go home",
    "take time",
)
_PREPOSITIONAL_VERBS = (
    "account for", "agree on", "approve of", "ask for", "attend to", "break into", "call for",
    "care for", "comment on", "count on", "deal with", "decide on", "depend on", "dispose of",
    "dream of", "focus on", "hope for", "insist on", "interfere with", "laugh at", "listen to",
    "look after", "look at", "look for", "look into", "object to", "operate on", "pay for",
    "refer to", "rely on", "reply to", "respond to", "run over", "search for", "send for",
    "shout at", "smile at", "speak to", "spy on", "stare at", "talk about", "talk to",
    "think about", "think of", "vote for", "vote on", "wait for", "work on", "write about",
    "yell at",
)  # fmt: skip
_LONGEST_GOAL, _MOST_AFTER_A_FREE_DOER = 5, 8
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}


def prepositional_object(tree: MutableTree, verb: Word) -> Word | None:
    """Return the object of a verb that takes it with a preposition, as “look after” does."""
    following = tree.after(verb)
    if not following or f"{verb.key} {following.key}" not in _PREPOSITIONAL_VERBS:
        return None
    noun = following.head
    return noun if noun and noun.head is verb and noun.key not in MEASURES else None


def _change_voice(clause: Clause, voice: Value) -> None:
    (_make_passive if voice == "passive" else _make_active)(clause)


def _make_passive(clause: Clause) -> None:
    tree, verb, last_verb = clause.tree, clause.head, _last_verb(clause)
    doer, undergoer = tree.dependent(verb, "nsubj"), _undergoer(clause, last_verb)
    if not doer or tree.dependents(verb, "expl"):
        raise InputError(f"{verb.quoted} has no subject of its own to put after “by”.")
    _check_can_turn(clause, doer, undergoer)
    stranded = tree.dependents(undergoer, "case") if undergoer.base_relation == "obl" else []
    for preposition in stranded:
        preposition.head, preposition.relation = verb, "obl"
    undergoer.head = verb
    object_phrase, subject_phrase = movable(tree, undergoer), movable(tree, doer)
    tree.put_before(subject_phrase[0], object_phrase)
    complements = [
        each
        for each in tree.dependents(last_verb, "obj", "compound:prt", "xcomp", "obl")
        if each.upos != "VERB" and each is not undergoer and _is_complement(tree, each, last_verb)
    ]
    last = [last_verb, *stranded, *(tree.span(each)[-1] for each in complements)]
    by = Word("by", "ADP", "case", doer)
    tree.put_after(max(last, key=tree.words.index), [by, *subject_phrase])
    _give_role(tree, undergoer, "nsubj:pass", "Nom")
    _give_role(tree, doer, "obl:agent", "Acc")
    doer.head, clause.passive_auxiliary = last_verb, "be"
    # Among a few plain phrases, any place of the doer is right, and the model finds the best.
    later = [w for w in tree.words[tree.words.index(by) :] if w not in tree.final_marks]
    doer.is_free = (
        len(later) <= _MOST_AFTER_A_FREE_DOER
        and all(
            word.upos not in ("PUNCT", "VERB")
            and (word.head is not verb or word.base_relation == "obl")
            for word in later
        )
        and len(tree.dependents(verb, "obl")) > 1
    )
    # “Make” takes a bare infinitive only in the active.
    for complement in tree.dependents(verb, "xcomp"):
        if complement.feats.get("VerbForm") == "Inf" and not tree.dependents(complement, "mark"):
            tree.put_before(complement, [Word("to", "PART", "mark", complement)])


def _last_verb(clause: Clause) -> Word:
    """Return the last of the verbs that share one object, as in “washed and chopped the leeks”."""
    tree, verbs = clause.tree, [clause.head, *clause.sharing_verbs()]
    between = tree.words[tree.words.index(verbs[0]) : tree.words.index(verbs[-1])]
    if any(word not in verbs and word.upos not in ("CCONJ", "PUNCT") for word in between):
        raise InputError(f"{verbs[1].quoted} shares the subject, and would get the wrong one.")
    return verbs[-1]


def _undergoer(clause: Clause, last_verb: Word) -> Word:
    """Return the object that a passive makes its subject, or raise `InputError` if none can be."""
    tree, verb = clause.tree, clause.head
    objects = [w for each in (verb, last_verb) for w in tree.dependents(each, "iobj", "obj")]
    undergoer = next(iter(objects), None) or prepositional_object(tree, verb)
    if clause.verb is not verb or not undergoer:
        raise InputError(f"{clause.verb.quoted} has no object here, so it has no passive.")
    if verb.key in _WITHOUT_PASSIVE:
        raise InputError(f"{verb.quoted} has no passive.")
    if verb.key in _WITH_AN_AMOUNT and (undergoer.key in MEASURES or undergoer.upos == "NUM"):
        raise InputError(
            f"After {verb.quoted} comes an amount, not an object, so it has no passive."
        )
    if (idiom := f"{verb.key} {undergoer.key}") in _IDIOMS:
        raise InputError(f"“{idiom}” is a set phrase, with no passive.")
    if undergoer.feats.get("Reflex") or undergoer.feats.get("PronType") == "Rcp":
        raise InputError("The object refers to the subject, so it cannot become the subject.")
    if any(word.key.startswith("any") for word in (undergoer, *tree.dependents(undergoer, "det"))):
        raise InputError("An object with “any” cannot stand before the word that allows it.")
    return undergoer


def _is_complement(tree: MutableTree, word: Word, verb: Word) -> bool:
    """Tell whether a phrase belongs closer to its verb than the doer: “given to her by Tom”."""
    prepositions = [each.key for each in tree.dependents(word, "case")]
    is_goal = prepositions in (["to"], ["into"], ["onto"]) or verb.key in ("put", "place")
    is_short = len(tree.phrase(word)) <= _LONGEST_GOAL
    return tree.precedes(verb, word) and (word.base_relation != "obl" or (is_goal and is_short))


def _make_active(clause: Clause) -> None:
    tree, verb, last_verb = clause.tree, clause.head, _last_verb(clause)
    undergoer = tree.dependent(verb, "nsubj")
    obliques = [w for each in (verb, last_verb) for w in tree.dependents(each, "obl")]
    obliques = sorted(obliques, key=lambda word: word.relation != "obl:agent")
    marked = ((each, case) for each in obliques for case in tree.dependents(each, "case"))
    doer, by = next(
        ((each, case) for each, case in marked if case.key == "by" and each.key not in MEASURES),
        (None, None),
    )
    if not doer or not by or doer.feats.get("Reflex"):
        raise InputError("The passive names no doer with “by”, so an active would have no subject.")
    if not undergoer:
        raise InputError(f"{verb.quoted} has no noun as its own subject.")
    _check_can_turn(clause, doer, undergoer)
    tree.remove(by)
    doer.is_free = False
    doer.head, subject_phrase = verb, movable(tree, undergoer)
    tree.put_before(subject_phrase[0], movable(tree, doer))
    following = tree.after(last_verb)
    is_stranded = following and f"{verb.key} {following.key}" in _PREPOSITIONAL_VERBS
    if following and is_stranded and not tree.dependents(following) and following.head is verb:
        tree.put_after(following, subject_phrase)
        following.head, following.relation = undergoer, "case"
        _give_role(tree, undergoer, "obl", "Acc")
    else:
        tree.put_after(last_verb, subject_phrase)
        _give_role(tree, undergoer, "iobj" if tree.dependents(verb, "obj") else "obj", "Acc")
    _give_role(tree, doer, "nsubj", "Nom")
    clause.passive_auxiliary = None
    for complement in tree.dependents(verb, "xcomp") if verb.key in ("make", "see", "hear") else ():
        for mark in tree.dependents(complement, "mark"):
            tree.remove(mark)


def _check_can_turn(clause: Clause, *arguments: Word) -> None:
    """Raise `InputError` if the subject and the object cannot change places."""
    tree, sharing = clause.tree, clause.sharing_verbs()
    for word in tree.dependents(clause.head, "conj"):
        is_clause = word.upos == "VERB" or tree.dependents(word, "cop")
        if is_clause and word not in sharing and not tree.dependents(word, "nsubj", "expl"):
            raise InputError(f"{word.quoted} shares the subject, and would get the wrong one.")
    if clause.is_question and clause.question_word:
        raise InputError(
            f"Edits cannot change the voice of a question with {clause.question_word.quoted}."
        )
    if clause.head.relation.endswith(":relcl") or any(
        word.feats.get("PronType") == "Rel" for word in arguments
    ):
        raise InputError("Edits cannot change the voice of a relative clause.")


def _give_role(tree: MutableTree, noun: Word, relation: str, case: str) -> None:
    """Give a noun a new relation, and give its pronouns the Case that goes with that."""
    noun.relation = relation
    for word in (noun, *tree.dependents(noun, "conj")):
        is_personal = word.feats.get("PronType") == "Prs" and "Poss" not in word.feats
        if is_personal and not word.feats.get("Reflex"):
            word.lemma = _SUBJECT_FORMS.get(word.key, word.lemma)
            word.feats["Case"] = case


VOICE = Transform(
    "voice",
    ("active", "passive"),
    reader(lambda clause: "passive" if clause.passive_auxiliary else "active"),
    changer(_change_voice),
    help="The clause's voice.",
    switches={"active": (), "passive": ("Passive",)},
    features={("Voice", "Pass"): "passive", ("Voice", "Act"): "active", ("Voice", None): "active"},
    is_main=True,
)
