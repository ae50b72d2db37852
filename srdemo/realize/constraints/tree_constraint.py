"""The automaton over subwords that lets a beam write only the words of its tree."""

import copy
from array import array
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from srdemo.bart.vocabulary import Vocabulary
from srdemo.languages.editing.kept_text import forms_of
from srdemo.languages.language import Language, PartialRealization, SentenceRules
from srdemo.languages.lexicon import Lexicon
from srdemo.realize.constraints.constraint import Margins, OutputWord
from srdemo.realize.constraints.order_prior import OrderPrior
from srdemo.realize.constraints.supplied_words import (
    NO_OPTIONS,
    Options,
    Spelling,
    Supplied,
    SuppliedWords,
)
from srdemo.realize.constraints.word_order import Coverage, WordOrder
from srdemo.trees.changing.kept import Kept
from srdemo.trees.tracks import BlindTree

# Without this, a beam that puts off a hard node looks better than one that has paid for it.
NODE_BONUS = {"shallow": 0.0, "deep": 1.5}
# Chosen on EWT dev. Pruned at 5, the shallow track loses 0.3 BLEU, and it must keep its near ties.
MARGINS = {"shallow": Margins(6.0, 1.5), "deep": Margins(3.0, 0.5)}
# A model with a dictionary is less sure of its language, and an edit may ask for an unlikely word.
_WIDER_MARGINS = MARGINS | {"deep": Margins(5.0, 1.5)}
# Every match can be finished, so dropping some narrows the choice but never strands a beam.
_MAX_MATCHES = 64
# Beams are recombined if they cover the same nodes and end in this many equal subwords.
CONTEXT_SUBWORDS = 1
_SUPPLIED_FOR_A_NODE, _SUPPLIED_FOR_A_SENTENCE = 2, 4


class Match(NamedTuple):
    """One way to match a beam's subwords to nodes. `pending` is the rest of its last word."""

    coverage: Coverage
    supplied: Supplied
    pending: tuple[int, ...]
    words: tuple[OutputWord, ...]
    prior: float = 0.0


Matches = tuple[Match, ...]


class _Forms:
    """The forms of a tree's nodes: by their first subword, and each node's first subwords."""

    def __init__(self, by_node: list[list[Spelling]]) -> None:
        self.first_subwords = [{form.subwords[0] for form in forms} for forms in by_node]
        self.starting_with: dict[int, list[tuple[int, Spelling]]] = {}
        for node, forms in enumerate(by_node):
            for form in forms:
                self.starting_with.setdefault(form.subwords[0], []).append((node, form))


class TreeConstraint:
    """A `Constraint` that allows each node once. Its state is every possible `Match` so far."""

    normalizes_length = False

    def __init__(
        self,
        tree: BlindTree,
        language: Language,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        supplied_words: SuppliedWords,
        limit: int,
        order_prior: OrderPrior | None = None,
        kept: Kept | None = None,
    ) -> None:
        """A model with a dictionary gives an `order_prior`, and is not judged on its spelling.

        For an edited tree, `tree` is `kept.words`, and only what the edit left open is searched.
        """
        self._order, self.order_prior = WordOrder(kept.orders() if kept else tree), order_prior
        self.is_held = kept is not None
        self._language = language
        self._end = vocabulary.end
        self._supplied_words = supplied_words
        self._bonus = self.largest_gain = NODE_BONUS[tree.track]
        self.margins = (_WIDER_MARGINS if order_prior or kept else MARGINS)[tree.track]
        candidates = [
            []
            if tree.is_silent(index)
            else forms_of(kept, index, language)
            if kept
            else language.morphology.word_forms(node, tree.track, lexicon)
            for index, node in enumerate(tree.nodes)
        ]
        self._spellings = [[Spelling(f, vocabulary.word(f)) for f in each] for each in candidates]
        # A node with no form but a clitic must be allowed it anywhere, or a beam would be stranded.
        whole = [
            [form for form in forms if not language.orthography.is_clitic(form.text)] or forms
            for forms in self._spellings
        ]
        self._whole_forms = _Forms(whole)
        self._all_forms = _Forms(self._spellings) if whole != self._spellings else None
        self.longest = sum(
            max((len(form.subwords) for form in forms), default=0) for forms in self._spellings
        )
        most = _SUPPLIED_FOR_A_NODE * len(tree.nodes) + _SUPPLIED_FOR_A_SENTENCE
        room = (limit - self.longest) // supplied_words.longest - 1
        self._most_supplied = min(room, most) if tree.track == "deep" else 0
        self._conjunctions = {
            1 << index: node.lemma.lower()
            for index, node in enumerate(tree.nodes)
            if node.upos == "CCONJ"
        }
        self._most_breaks, self.may_refuse = 0, False
        self._rules: SentenceRules | None = None
        self._next_nodes: dict[Coverage, list[int]] = {}
        self._next_supplied: dict[tuple[int, Supplied], Options] = {}

    def allowing_breaks(self) -> "TreeConstraint":
        """Return a copy that also allows orders that are not projective, unless it is held."""
        if self.is_held:
            return self
        loosened = copy.copy(self)
        loosened._most_breaks, loosened._next_nodes = self._language.breaks.most, {}
        return loosened

    def with_rules(self, rules: SentenceRules) -> "TreeConstraint":
        """Return a copy that allows only sentences that keep the rules, if there are any."""
        stricter = copy.copy(self)
        stricter._rules, stricter.may_refuse = rules, True
        return stricter

    def subwords(self) -> set[int]:
        """Return the subwords of every form of every node."""
        return {subword for forms in self._spellings for form in forms for subword in form.subwords}

    def start(self) -> Matches:
        return (Match(self._order.start, Supplied(), (), ()),)

    def allowed(self, state: Matches) -> Sequence[int]:
        tokens: set[int] = set()
        supplied = NO_OPTIONS  # These are hundreds, so they stay out of the set if they can.
        for match in state:
            if match.pending:
                tokens.add(match.pending[0])
                continue
            first_subwords = self._forms_after(match).first_subwords
            tokens.update(*[first_subwords[node] for node in self._nodes_after(match)])
            options = self._supplied_after(match)
            if supplied is NO_OPTIONS:
                supplied = options
            elif options is not supplied:
                tokens.update(options.spellings)
            if self._may_end(match):
                tokens.add(self._end)
        return supplied.first_subwords + array("q", tokens.difference(supplied.spellings))

    def advance(self, state: Matches, token: int) -> Matches | None:
        found = [each for match in state for each in self._continuations(match, token)]
        if len(found) < 2:
            return tuple(found) or None
        distinct: dict[object, Match] = {}
        for following in found:
            distinct.setdefault(following[:3], following)
        matches = sorted(distinct.values(), key=lambda m: (m.coverage.breaks, m.supplied.total))
        return tuple(matches[:_MAX_MATCHES])

    def recombination_key(self, state: Matches, tokens: Sequence[int]) -> Hashable:
        if self._rules:  # Rules depend on the whole sentence so far.
            return None
        left = frozenset([(each.coverage.said, each.pending, each.supplied.owed) for each in state])
        return left, *tokens[-CONTEXT_SUBWORDS:]

    def bonus(self, state: Matches) -> float:
        return self._bonus and self._bonus * max([each.coverage.said.bit_count() for each in state])

    def prior(self, state: Matches) -> float:
        return max(match.prior for match in state) if self.order_prior else 0.0

    def is_spelling(self, state: Matches) -> bool:
        # An English model finds “pénétré” costly to spell, and would put the word off.
        if not self.order_prior or not (next_subword := state[0].pending[:1]):
            return False
        return all(match.pending[:1] == next_subword for match in state)

    def words(self, state: Matches, tokens: Sequence[int]) -> list[OutputWord]:
        return list(next(filter(self._may_end, state)).words)

    def _may_end(self, match: Match) -> bool:
        if not self._order.is_complete(match.coverage) or match.pending or match.supplied.owed:
            return False
        return not self._rules or self._rules.may_end(_said(match))

    def _continuations(self, match: Match, token: int) -> list[Match]:
        coverage, supplied, pending, words, prior = match
        if pending:
            if pending[0] != token:
                return []
            return [Match(coverage, supplied, pending[1:], words, prior)]
        found = []
        nodes, forms = self._nodes_after(match), self._forms_after(match).starting_with
        if len(fitting := [each for each in forms.get(token, ()) if each[0] in nodes]) > 1:
            fitting.sort(key=lambda each: nodes.index(each[0]))
        for node, (text, subwords) in fitting:
            said = (*words, OutputWord(text, node, len(subwords)))
            covered, step = self._order.after(coverage, node), self._step(match, text, node)
            anew = Supplied((), supplied.owed, supplied.total) if supplied.run else supplied
            found.append(Match(covered, anew, subwords[1:], said, prior + step))
        for text, subwords in self._supplied_after(match).spellings.get(token, ()):
            said = (*words, OutputWord(text, None, len(subwords)))
            step, longer = self._step(match, text, None), supplied.followed_by(text)
            found.append(Match(coverage, longer, subwords[1:], said, prior + step))
        if rules := self._rules:
            return [each for each in found if rules.allows_last(_said(each))]
        return found

    def _step(self, match: Match, word: str, node: int | None) -> float:
        """Return what the order prior, if there is one, adds for the next word."""
        if not (prior := self.order_prior):
            return 0.0
        of_node = 0.0 if node is None else prior.of_node(match.coverage.said, node)
        return of_node + prior.of_word([each.text for each in match.words[-2:]], word)

    def _nodes_after(self, match: Match) -> list[int]:
        if (nodes := self._next_nodes.get(match.coverage)) is None:
            nodes = self._order.next_nodes(match.coverage, self._most_breaks)
            self._next_nodes[match.coverage] = nodes
        return nodes

    def _forms_after(self, match: Match) -> _Forms:
        can_host = self._language.orthography.can_host_clitic
        if self._all_forms and match.words and can_host(match.words[-1].text):
            return self._all_forms
        return self._whole_forms

    def _supplied_after(self, match: Match) -> Options:
        if not self._most_supplied:
            return NO_OPTIONS
        key = match.coverage.said, match.supplied
        if (options := self._next_supplied.get(key)) is None:
            all_said, said = self._order.is_complete(match.coverage), match.coverage.said
            # A supplied conjunction would take the place of its node, which then fits nowhere.
            unsaid = frozenset(word for bit, word in self._conjunctions.items() if not said & bit)
            options = self._supplied_words.after(
                match.supplied, self._most_supplied, all_said, unsaid
            )
            self._next_supplied[key] = options
        return options


def _said(match: Match) -> PartialRealization:
    return [word[:2] for word in match.words]
