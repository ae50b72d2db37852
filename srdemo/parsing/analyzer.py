"""Running a loaded parser on sentences that are already split into words."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import torch

from srdemo.bart.device import memory_checked, turn_on
from srdemo.errors import InputError
from srdemo.model.limits import MAX_WORDS, Precision
from srdemo.parsing.analysis import Analysis
from srdemo.parsing.arcs.rules import ArcRules
from srdemo.parsing.arcs.spanning_tree import best_heads
from srdemo.parsing.folder import ParserFolder
from srdemo.parsing.labels import Labels
from srdemo.parsing.network import Subwords, encode_words, position_count, subwords_of
from srdemo.parsing.weights import ParserWeights
from srdemo.parsing.words.readings import Guesses, Tag, read_sentence
from srdemo.progress import Progress, no_progress
from srdemo.trees.formats.rows import parse_features
from srdemo.trees.tree import BLANK, Node

Words = Sequence[Node]
"""A sentence's words, each with its form. A tag or features that one has already are kept."""

_POSITIONS_IN_A_BATCH = 1024
_SCRIPTS_TRIED, _TAGS_TRIED, _HEADS_TRIED = 8, 24, 6
_AGAINST_A_RULE = _NO_CHANCE = 1e-6
_RULED_OUT = -1e4
# In nats. Most crossing arcs that the French and Portuguese parsers draw are mistakes.
CROSSING_COST = 3.0
# How much a word's relation counts toward its tag. Chosen on EWT dev.
_RELATIONS_SAY, _SMOOTHING = 0.3, 0.3


class Analyzer:
    def __init__(
        self,
        folder: ParserFolder,
        device: torch.device,
        precision: Precision = "auto",
        progress: Progress = no_progress,
        shares_base: bool = False,
    ) -> None:
        self.folder, self._device = folder, device
        self._weights = ParserWeights(folder, device, precision, progress, shares_base)
        self._crossing_cost = CROSSING_COST if folder.dictionary else 0.0
        labels = self._labels = folder.labels
        self._upos_index = {upos: index for index, upos in enumerate(labels.upos)}
        self._tag_names = [
            (labels.upos[upos], parse_features(labels.features[cell])) for upos, cell in labels.tags
        ]
        with turn_on(device):
            self._tabulate(labels, device)

    def _tabulate(self, labels: Labels, device: torch.device) -> None:
        self._upos_of_tag, self._features_of_tag = torch.tensor(labels.tags, device=device).T
        self._values_of_tag = [
            torch.tensor(_value_numbers(labels, name), device=device)
            for name in ("Number", "Tense")
        ]
        counts = torch.tensor(labels.upos_counts, device=device) + _SMOOTHING
        self._upos_prior = _RELATIONS_SAY * (counts / counts.sum(dim=1, keepdim=True)).log()
        self._is_root = torch.tensor([name == "root" for name in labels.relations], device=device)

    def analyze(
        self, sentences: Sequence[Words], on_batch: Callable[[int], object] = lambda _done: None
    ) -> list[Analysis | InputError]:
        """Analyze each sentence. Before each batch, `on_batch` is told how many are done."""
        results: dict[int, Analysis | InputError] = {}
        subwords: dict[int, Subwords] = {}
        for index, words in enumerate(sentences):
            try:
                subwords[index] = self._subwords(words)
            except InputError as error:
                results[index] = error
        for batch in _batches(subwords):
            on_batch(len(results))
            with turn_on(self._device), memory_checked(self._device, "parsing"):
                found = self._analyze([sentences[i] for i in batch], [subwords[i] for i in batch])
            results.update(zip(batch, found, strict=True))
        return [results[index] for index in range(len(sentences))]

    def _subwords(self, words: Words) -> Subwords:
        if not words:
            raise InputError("The sentence has no words.")
        if len(words) > MAX_WORDS:
            raise InputError(
                f"The sentence has {len(words):,} words; the limit for parsing is {MAX_WORDS}."
            )
        subwords = subwords_of([word.form for word in words], self._weights.vocabulary)
        if (count := position_count(subwords)) > self._weights.positions:
            raise InputError(
                f"The sentence takes {count:,} subwords; "
                f"the parser has only {self._weights.positions:,} positions."
            )
        return subwords

    @torch.inference_mode()
    def _analyze(self, sentences: list[Words], subwords: list[Subwords]) -> list[Analysis]:
        weights, classifiers = self._weights, self._weights.classifiers
        states, is_word = encode_words(weights.encoder, subwords, weights.vocabulary)
        states = classifiers.prepare(states)
        arcs = classifiers.arc_logits(states, is_word).log_softmax(dim=2)
        heads, head_chances = _heads(arcs, is_word, self._crossing_cost)
        relations, relation_chances = self._relations(states, heads)
        given = [word for words in sentences for word in words]
        tags, tag_chances = self._tags(states[is_word], relations[is_word], given)
        tried = min(_SCRIPTS_TRIED, len(self._labels.scripts))
        scripts = classifiers.scripts(states[is_word]).topk(tried).indices
        likely = tag_chances.topk(min(_TAGS_TRIED, len(self._labels.tags)))
        columns = (likely.indices, likely.values, heads[is_word], relations[is_word], scripts)
        guesses = list(map(self._guesses, given, *(column.tolist() for column in columns)))
        chances = [
            (head_chances * relation_chances)[is_word].tolist(),
            *(_chance_of_value(tag_chances, tags, each).tolist() for each in self._values_of_tag),
        ]
        analyses, start = [], 0
        for row, words in enumerate(sentences):
            own = slice(start, start + len(words))
            nodes = read_sentence(guesses[own], self.folder)
            if self.folder.dictionary and not ArcRules(nodes).are_kept():
                count = len(words)
                attached, chances[0][own] = self._reattached(
                    states[row, :count], arcs[row, :count, : count + 1], nodes, guesses[own]
                )
                nodes = read_sentence(attached, self.folder)
            analyses.append(Analysis(tuple(nodes), *(tuple(each[own]) for each in chances)))
            start = own.stop
        return analyses

    def _reattached(
        self, states: torch.Tensor, arcs: torch.Tensor, nodes: list[Node], guesses: list[Guesses]
    ) -> tuple[list[Guesses], list[float]]:
        """Choose a sentence's heads and relations again under the arc rules, with their chances."""
        names, allows = self._labels.relations, ArcRules(nodes).allows
        tried = arcs.topk(min(_HEADS_TRIED, len(nodes))).indices.T  # [rank, dependent]
        logits = self._weights.classifiers.relation_logits(states.expand(len(tried), -1, -1), tried)
        is_allowed = [
            [[allows(h, node, name) for name in names] for h, node in zip(row, nodes, strict=True)]
            for row in tried.tolist()
        ]
        factors = torch.tensor(is_allowed, device=arcs.device).float().clamp(min=_AGAINST_A_RULE)
        kept = (logits.float().softmax(dim=2) * factors).sum(dim=2).clamp(min=_AGAINST_A_RULE)
        scores = (arcs + math.log(_AGAINST_A_RULE)).scatter(
            1, tried.T, arcs.gather(1, tried.T) + kept.T.log()
        )
        is_word = torch.ones(1, len(nodes), dtype=torch.bool)
        heads, head_chances = _heads(scores.log_softmax(dim=1)[None], is_word, self._crossing_cost)
        pairs = zip(heads[0].tolist(), nodes, strict=True)
        barred = [[not allows(h, node, name) for name in names] for h, node in pairs]
        penalties = torch.tensor(barred, device=arcs.device) * math.log(_AGAINST_A_RULE)
        relations, chances = self._relations(states[None], heads, penalties)
        attached = [
            replace(each, word=replace(each.word, head=head, relation=names[relation]))
            for each, head, relation in zip(
                guesses, heads[0].tolist(), relations[0].tolist(), strict=True
            )
        ]
        return attached, (head_chances * chances)[0].tolist()

    def _relations(
        self, states: torch.Tensor, heads: torch.Tensor, penalties: torch.Tensor | float = 0.0
    ) -> tuple[torch.Tensor, torch.Tensor]:
        logits = self._weights.classifiers.relation_logits(states, heads) + penalties
        is_unfit = (heads == 0)[..., None] != self._is_root
        chances, relations = logits.masked_fill(is_unfit, _RULED_OUT).softmax(dim=2).max(dim=2)
        return relations, chances

    def _tags(
        self, states: torch.Tensor, relations: torch.Tensor, given: list[Node]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Return each word's likeliest tag, a UPOS with features, and the chance of every tag."""
        classifiers = self._weights.classifiers
        upos = classifiers.upos(states).log_softmax(dim=1) + self._upos_prior[relations]
        scores = (
            upos[:, self._upos_of_tag]
            + classifiers.features(states).log_softmax(dim=1)[:, self._features_of_tag]
        )
        known = [[self._upos_index.get(word.upos, -1)] for word in given]
        kept = torch.tensor(known, device=states.device)
        is_unfit = (kept >= 0) & (kept != self._upos_of_tag)
        chances = scores.masked_fill(is_unfit, _RULED_OUT).softmax(dim=1)
        return chances.argmax(dim=1), chances

    def _guesses(
        self,
        word: Node,
        tags: list[int],
        chances: list[float],
        head: int,
        relation: int,
        scripts: list[int],
    ) -> Guesses:
        labels = self._labels
        named = [
            Tag(*self._tag_names[tag], p)
            for tag, p in zip(tags, chances, strict=True)
            if p > _NO_CHANCE
        ]
        if word.upos != BLANK:
            named = [tag._replace(upos=word.upos) for tag in named]
        attached = replace(word, head=head, relation=labels.relations[relation])
        return Guesses(attached, named, [labels.scripts[script] for script in scripts])


def bare_words(forms: Sequence[str]) -> Words:
    return [
        Node(place, form, BLANK, BLANK, BLANK, (), 0, BLANK)
        for place, form in enumerate(forms, start=1)
    ]


def _heads(
    arcs: torch.Tensor, is_word: torch.Tensor, crossing_cost: float
) -> tuple[torch.Tensor, torch.Tensor]:
    """Return each word's head in the best tree of its sentence, and the chance of that arc."""
    heads = torch.zeros(is_word.shape, dtype=torch.long)
    for row, (table, count) in enumerate(zip(arcs.cpu(), is_word.sum(dim=1).tolist(), strict=True)):
        scores = table[:count, : count + 1].numpy()
        heads[row, :count] = torch.tensor(best_heads(scores, crossing_cost))
    heads = heads.to(arcs.device)
    return heads, arcs.take_along_dim(heads[..., None], dim=2)[..., 0].exp()


def _value_numbers(labels: Labels, name: str) -> list[int]:
    """Number the tags so that those with the same value of a feature have the same number."""
    values = [dict(parse_features(labels.features[cell])).get(name) for _, cell in labels.tags]
    return list(map(values.index, values))


def _chance_of_value(
    chances: torch.Tensor, tags: torch.Tensor, values: torch.Tensor
) -> torch.Tensor:
    return (chances * (values == values[tags][:, None])).sum(dim=1)


def _batches(sentences: dict[int, Subwords]) -> Iterator[list[int]]:
    """Group the sentences' indexes into batches of similar length."""
    lengths = {index: position_count(words) for index, words in sentences.items()}
    batch: list[int] = []
    for index in sorted(lengths, key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _POSITIONS_IN_A_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
