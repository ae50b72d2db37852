"""A clause's verbs: reading its auxiliaries, and building them again after a change."""

from srdemo.errors import InputError
from srdemo.languages.english.edits.agreement import agreement_with, subject_of
from srdemo.languages.english.edits.words import Word, Words
from srdemo.languages.grammar import Tense

_FUTURE = ("will", "shall")
_NOT_MODAL = ("be", "do", "have", "get")
_INFINITIVE = {"VerbForm": "Inf"}
_PAST_PARTICIPLE = {"Tense": "Past", "VerbForm": "Part"}
_PRESENT_PARTICIPLE = {"Tense": "Pres", "VerbForm": "Part"}


class Clause:
    """A finite clause. Change its fields, and then `rebuild` it."""

    def __init__(self, words: Words, head: Word) -> None:
        self.words, self.head = words, head
        auxiliaries, copulas = words.below(head, "aux"), words.below(head, "cop")
        self.verb = copulas[-1] if copulas else head
        chain = sorted({*auxiliaries, *copulas, head}, key=words.order.index)
        finite = next((word for word in chain if word.feats.get("VerbForm") == "Fin"), None)
        if not finite or self.verb.upos not in ("VERB", "AUX"):
            raise InputError(f"The clause of {head.quoted} has no verb with a tense.")
        if len(copulas) > 1 or words.below(head, "nsubj:outer", "csubj:outer"):
            raise InputError("This clause has another as its predicate, which edits cannot follow.")
        if self.verb.upos == "AUX" and self.verb.key != "be":
            raise InputError(f"The verb after {self.verb.quoted} is left unsaid.")
        active = [word.key for word in auxiliaries if word.relation != "aux:pass"]
        if "have" in active and self.verb.feats.get("VerbForm") == "Inf":
            raise InputError("“Had better” is a fixed phrase.")
        self.modal = next((word.key for word in auxiliaries if word.key not in _NOT_MODAL), None)
        self.is_imperative = finite.feats.get("Mood") == "Imp"
        self.tense: Tense = "past" if finite.feats.get("Tense") == "Past" else "present"
        if self.modal in _FUTURE:
            self.tense = "future"
        elif self.modal == "could":
            self.tense = "past"
        self.is_perfect, self.is_progressive = "have" in active, "be" in active
        passive = words.first_below(head, "aux:pass")
        self.passive_auxiliary = passive.key if passive else None
        negations = (word for each in chain for word in words.below(each, "advmod"))
        self.negation = next((word for word in negations if word.key in ("not", "n't")), None)
        opener = self.opener
        self.is_inverted = bool(
            opener and finite is not head and words.order.index(finite) < words.order.index(opener)
        ) or (self.verb.key == "be" and self.is_question and not self._asks_for_subject)
        self._is_emphatic = "do" in active and not (self.negation or self.is_inverted)
        self._agreement = {k: v for k, v in finite.feats.items() if k in ("Number", "Person")}

    @property
    def subject(self) -> Word | None:
        return subject_of(self.words, self.head)

    @property
    def opener(self) -> Word | None:
        """What stands where a subject does: “there”, “it”, or its own subject."""
        words = self.words
        return words.first_below(self.head, "expl") or words.first_below(
            self.head, "nsubj", "csubj"
        )

    @property
    def is_question(self) -> bool:
        marks = self.words.below(self.head, "punct") if self.head.head else self.words.final_marks
        return any("?" in word.lemma for word in marks)

    @property
    def question_word(self) -> Word | None:
        """As in “What did she see?”, and unlike “Do you know what she saw?”."""
        opener = self.opener
        last = self.words.order.index(self.words.phrase(opener)[-1] if opener else self.head)
        front = self.words.order[: last + 1]
        adverbial = [
            w for each in self.words.below(self.head, "advcl") for w in self.words.phrase(each)
        ]
        asking = (word for word in front if word.feats.get("PronType") == "Int")
        return next((word for word in asking if word not in adverbial), None)

    @property
    def _asks_for_subject(self) -> bool:
        opener = self.opener
        return bool(opener and self.question_word in self.words.phrase(opener))

    def sharing_verbs(self) -> list[Word]:
        """Verbs that use this one's subject and auxiliaries, as in “sang and danced”."""
        return [
            word
            for word in self.words.below(self.head, "conj")
            if word.upos == "VERB"
            and self.verb is self.head
            and word.feats.get("VerbForm") == self.head.feats.get("VerbForm")
            and word.feats.get("Tense") == self.head.feats.get("Tense")
            and not self.words.below(word, "nsubj", "csubj", "expl", "aux", "cop")
        ]

    def rebuild(self) -> None:
        words, sharing = self.words, self.sharing_verbs()
        for old in words.below(self.head, "aux"):
            words.remove(old)
        chain, feats = [], self._finite_features()
        for lemma, relation, following in self._auxiliaries():
            own = {"VerbForm": "Fin"} if lemma not in _NOT_MODAL else feats
            chain.append(Word(lemma, "AUX", relation, self.head, dict(own)))
            feats = following
        for verb in (self.verb, *sharing):
            verb.feats = dict(feats)
        words.put_before(self.verb, chain)
        if self.verb is not self.head or self.verb.key == "be":
            chain.append(self.verb)
        if chain:
            self._place(chain)

    def _auxiliaries(self) -> list[tuple[str, str, dict[str, str]]]:
        """Each one's lemma and relation, and the features that it asks of the next verb."""
        chain = []
        if self.modal:
            chain.append((self.modal, "aux", _INFINITIVE))
        if self.is_perfect:
            chain.append(("have", "aux", _PAST_PARTICIPLE))
        if self.is_progressive:
            chain.append(("be", "aux", _PRESENT_PARTICIPLE))
        if self.passive_auxiliary:
            chain.append((self.passive_auxiliary, "aux:pass", _PAST_PARTICIPLE | {"Voice": "Pass"}))
        first = chain[0][0] if chain else self.verb.key
        can_lead = first == "be" or (bool(chain) and first != "get")
        wants_leader = self.negation or self.is_inverted or (self._is_emphatic and not chain)
        if wants_leader and (self.is_imperative or not can_lead):
            chain.insert(0, ("do", "aux", _INFINITIVE))
        return chain

    def _finite_features(self) -> dict[str, str]:
        if self.is_imperative:
            return {"Mood": "Imp", "VerbForm": "Fin"}
        agreement = agreement_with(self.words, self.subject) or self._agreement
        tense = "Past" if self.tense == "past" else "Pres"
        third_singular = {"Number": "Sing", "Person": "3"}
        return third_singular | agreement | {"Mood": "Ind", "Tense": tense, "VerbForm": "Fin"}

    def _place(self, chain: list[Word]) -> None:
        """Order is hidden from a realizer, but the arcs show it, and a later edit reads it."""
        words, opener = self.words, self.opener
        negation = [self.negation] if self.negation else []
        for word in negation:
            word.head = self.head
        if not opener:
            words.put_after(chain[0], negation)
        elif self.is_inverted:
            phrase = words.phrase(opener)
            words.put_before(phrase[0], chain[:1])
            words.put_after(phrase[-1], [*negation, *chain[1:]])
        else:
            words.put_after(words.phrase(opener)[-1], [chain[0], *negation, *chain[1:]])
