"""What else must change in an English tree when a word's Number or Tense does.

The model says what the features ask for, so a subject made singular would keep its plural verb.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from srdemo.languages.english.edits.editing import edited
from srdemo.languages.english.edits.number import DEMONSTRATIVES
from srdemo.languages.grammar import Grammar
from srdemo.trees.deep_features import finite_verb
from srdemo.trees.tree import BLANK, Node, Tree, dependents_by_head

_RELATIVE_PRONOUNS = ("who", "which", "that")


def with_agreement(tree: Tree, before: Mapping[int, Node]) -> tuple[Tree, list[str]]:
    edit = _Edit(tree)
    for node in tree.nodes:
        old = before.get(node.id, node)
        if node.feature("Number") != old.feature("Number") and node.upos not in ("VERB", "AUX"):
            edit.follow_number(node, before)
        if node.feature("Tense") != old.feature("Tense") and node.feature("VerbForm") == "Fin":
            edit.follow_tense(node)
    result, notes = _with_voice_and_polarity(edit.result(), before if edit.keeps_ids else {})
    return result, [*edit.notes, *notes]


def _with_voice_and_polarity(tree: Tree, before: Mapping[int, Node]) -> tuple[Tree, list[str]]:
    """A verb's `Voice` and `Polarity` say nothing alone, so a change to one is made an edit."""
    for node in tree.nodes if tree.format == "ud" else ():
        old = before.get(node.id, node)
        is_passive, is_negated = node.feature("Voice") == "Pass", node.feature("Polarity") == "Neg"
        if node.upos == "VERB" and is_passive != (old.feature("Voice") == "Pass"):
            wanted, note = (
                Grammar(voice="passive" if is_passive else "active"),
                "The voice was changed",
            )
        elif node.upos in ("VERB", "AUX") and is_negated and old.feature("Polarity") != "Neg":
            wanted, note = Grammar(negated=True), "The clause was negated"
        else:
            continue
        nodes = tuple(replace(n, feats=old.feats) if n is node else n for n in tree.nodes)
        result = edited(replace(tree, nodes=nodes), wanted, node.id)
        if result.nodes != nodes:  # Or else the rest of the table was changed to fit already.
            return result, [f"{note}, with the words that “{node.lemma}” needs for that."]
    return tree, []


class _Edit:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._dependents = tree, dependents_by_head(tree.nodes)
        self._nodes = {node.id: node for node in tree.nodes}
        self._order = [node.id for node in tree.nodes]
        self.notes: list[str] = []

    def follow_number(self, noun: Node, before: Mapping[int, Node]) -> None:
        number = noun.feature("Number")
        if number == "Plur" and noun.feature("Definite") == "Ind":
            self._set(noun, Definite=None)
        for word in self._dependents[noun.id]:
            if word.relation != "det" or self._dependents[word.id]:
                continue
            if word.lemma.lower() in ("a", "an") and number == "Plur":
                self._order.remove(word.id)
                self.notes.append(f"“{word.lemma}” was removed, as “{noun.lemma}” is plural.")
            elif word.feature("Number") and self._set(word, Number=number):
                lemma = DEMONSTRATIVES.get(word.lemma.lower(), word.lemma)  # UD 2.3 has “those”.
                self._nodes[word.id] = replace(self._nodes[word.id], lemma=lemma)
                self.notes.append(f"“{word.lemma}” was made to agree with “{noun.lemma}”.")
        for verb, subject in self._verbs_and_subjects():
            was_edited = verb.feature("Number") != before.get(verb.id, verb).feature("Number")
            if subject.id == noun.id and not was_edited:
                self._agree(verb, subject)

    def follow_tense(self, verb: Node) -> None:
        if verb.feature("Tense") == "Fut":
            self._use_will(verb)
            return
        for each, subject in self._verbs_and_subjects():
            if each.id == verb.id and not verb.feature("Number"):
                self._agree(verb, subject)

    @property
    def keeps_ids(self) -> bool:
        return self._order == [node.id for node in self._tree.nodes]

    def result(self) -> Tree:
        ids = {old: new for new, old in enumerate([0, *self._order])}
        kept = (self._nodes[old] for old in self._order)
        return replace(
            self._tree, nodes=tuple(replace(n, id=ids[n.id], head=ids[n.head]) for n in kept)
        )

    def _verbs_and_subjects(self) -> Iterator[tuple[Node, Node]]:
        for clause in self._tree.nodes:
            verb, subject = finite_verb(clause, self._dependents[clause.id]), self._subject(clause)
            if verb and subject and verb.feature("Tense"):
                yield verb, subject

    def _subject(self, clause: Node) -> Node | None:
        own = next((d for d in self._dependents[clause.id] if d.base_relation == "nsubj"), None)
        above = self._nodes.get(clause.head)
        if own and clause.relation == "acl:relcl" and own.lemma.lower() in _RELATIVE_PRONOUNS:
            return above
        if not own and above and clause.relation == "conj":
            return self._subject(above)
        return own

    def _agree(self, verb: Node, subject: Node) -> None:
        is_joined = any(d.relation == "conj" for d in self._dependents[subject.id])
        number, person = subject.feature("Number"), subject.feature("Person") or "3"
        if number and not is_joined and self._set(verb, Number=number, Person=person):
            self.notes.append(f"“{verb.lemma}” was made to agree with “{subject.lemma}”.")

    def _use_will(self, verb: Node) -> None:
        is_auxiliary = verb.base_relation in ("aux", "cop")
        head = verb.head if is_auxiliary else verb.id
        will = Node(verb.id, BLANK, "will", "AUX", BLANK, (("VerbForm", "Fin"),), head, "aux")
        if not (is_auxiliary and verb.lemma.lower() == "do"):
            will = replace(will, id=max(self._nodes) + 1)
            self._order.insert(self._order.index(verb.id), will.id)
            self._nodes[verb.id] = replace(verb, feats=(("VerbForm", "Inf"),))
        self._nodes[will.id] = will
        self.notes.append("English verbs have no future form, so “will” was put in.")

    def _set(self, node: Node, **changes: str | None) -> bool:
        """Change a node's features, and say whether that made a difference."""
        node = self._nodes[node.id]
        merged = (dict(node.feats) | changes).items()
        feats = tuple(sorted((name, value) for name, value in merged if value))
        self._nodes[node.id] = replace(node, feats=feats)
        return feats != node.feats
