"""The automaton over subwords that lets a beam say only what its tree holds."""

import copy
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from srdemo.realize.encoding import Vocabulary
from srdemo.realize.free_words import Added, FreeWords, Spelling, Spellings, by_first_subword
from srdemo.realize.guide import Word
from srdemo.realize.word_order import Place, WordOrder
from srdemo.text.lexicon import Lexicon, needs_auxiliary, takes_contracted_not
from srdemo.trees.tracks import BlindTree

# Without this, a beam that puts off a hard node looks better than one that has paid for it.
NODE_BONUS = {"shallow": 0.0, "deep": 1.5}
# Chosen on EWT dev: at 5, the shallow track loses 0.3 BLEU.
MARGINS = {"shallow": 6.0, "deep": 5.0}
# Every reading can be finished, so dropping some narrows the choice but never strands a beam.
_MAX_READINGS = 64
_MOST_BREAKS = 2


class Reading(NamedTuple):
    """One way to match a beam's subwords to nodes. `pending` is the rest of its last word."""

    place: Place
    added: Added
    pending: tuple[int, ...]
    words: tuple[Word, ...]


Readings = tuple[Reading, ...]
_NextForms = dict[int, list[tuple[int, Spelling]]]


class Constraints:
    """A `Guide`. Nodes can share their first subwords, so its state is a set of readings."""

    def __init__(
        self,
        tree: BlindTree,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        free_words: FreeWords,
        limit: int,
    ) -> None:
        self.track = tree.track
        self._order = WordOrder(tree)
        self._end = vocabulary.end
        self._free_words = free_words
        self._bonus = self.largest_gain = NODE_BONUS[tree.track]
        self.margin = MARGINS[tree.track]
        candidates = [
            [] if tree.is_silent(index) else lexicon.candidates(node, tree.track)
            for index, node in enumerate(tree.nodes)
        ]
        self._forms = [by_first_subword(forms, vocabulary) for forms in candidates]
        # A node with no form but "n't" must be allowed it anywhere, or a beam would be stranded.
        self._contractible = {index for index, forms in enumerate(candidates) if "not" in forms}
        self.longest = sum(
            max((len(form.subwords) for forms in node.values() for form in forms), default=0)
            for node in self._forms
        )
        room = (limit - self.longest) // free_words.longest - 1
        self._free_limit = min(room, 2 * len(tree.nodes) + 4) if tree.track == "deep" else 0
        self._conjunctions = {
            1 << index: node.lemma.lower()
            for index, node in enumerate(tree.nodes)
            if node.upos == "CCONJ"
        }
        self._most_breaks = 0
        self._next_forms: dict[tuple[Place, bool], _NextForms] = {}

    def allowing_breaks(self) -> "Constraints":
        """The same, but for orders that are not projective too."""
        loosened = copy.copy(self)
        loosened._most_breaks, loosened._next_forms = _MOST_BREAKS, {}
        return loosened

    def subwords(self) -> set[int]:
        """Those of every form of every node."""
        forms = (form for node in self._forms for forms in node.values() for form in forms)
        return {subword for form in forms for subword in form.subwords}

    def start(self) -> Readings:
        return (Reading(self._order.start, Added(), (), ()),)

    def allowed(self, state: Readings) -> Sequence[int]:
        tokens: set[int] = set()
        for reading in state:
            if reading.pending:
                tokens.add(reading.pending[0])
                continue
            tokens.update(self._forms_after(reading), self._free_after(reading))
            if self._may_end(reading):
                tokens.add(self._end)
        return sorted(tokens)

    def advance(self, state: Readings, token: int) -> Readings:
        distinct: dict[object, Reading] = {}
        for reading in state:
            for following in self._continuations(reading, token):
                distinct.setdefault(following[:-1], following)
        readings = sorted(distinct.values(), key=lambda r: (r.place.breaks, r.added.total))
        return tuple(readings[:_MAX_READINGS])

    def bonus(self, state: Readings) -> float:
        return self._bonus * max(reading.place.said.bit_count() for reading in state)

    def words(self, state: Readings, tokens: Sequence[int]) -> list[Word]:
        return list(next(filter(self._may_end, state)).words)

    def _may_end(self, reading: Reading) -> bool:
        return self._order.is_complete(reading.place) and not (
            reading.pending or reading.added.owed
        )

    def _continuations(self, reading: Reading, token: int) -> Iterator[Reading]:
        place, added, pending, words = reading
        if pending:
            if pending[0] == token:
                yield Reading(place, added, pending[1:], words)
            return
        for node, (text, subwords) in self._forms_after(reading).get(token, ()):
            said = (*words, Word(text, node, len(subwords)))
            yield Reading(
                self._order.after(place, node), added._replace(run=()), subwords[1:], said
            )
        for text, subwords in self._free_after(reading).get(token, ()):
            said = (*words, Word(text, None, len(subwords)))
            yield Reading(place, added.and_then(text), subwords[1:], said)

    def _forms_after(self, reading: Reading) -> _NextForms:
        may_contract = bool(self._contractible and reading.words)
        has_host = may_contract and takes_contracted_not(reading.words[-1].text)
        key = reading.place, has_host
        if key not in self._next_forms:
            options = self._next_forms[key] = {}
            for node in self._order.next_nodes(reading.place, self._most_breaks):
                stays_whole = node in self._contractible and not has_host
                for first, forms in self._forms[node].items():
                    for form in forms:
                        if not (stays_whole and needs_auxiliary(form.text)):
                            options.setdefault(first, []).append((node, form))
        return self._next_forms[key]

    def _free_after(self, reading: Reading) -> Spellings:
        if not self._free_limit:
            return {}
        all_said = self._order.is_complete(reading.place)
        # A free "but" would take the place of the node "but", which then fits nowhere.
        said = reading.place.said
        unsaid = frozenset(word for bit, word in self._conjunctions.items() if not said & bit)
        return self._free_words.after(reading.added, self._free_limit, all_said, unsaid)
