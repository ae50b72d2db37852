"""Two side losses that teach the encoder to read the paper's linearization.

There a node's features stand several subwords after its lemma, and a short run never joins the
two: swapping every number and tense leaves its loss as it was. So a few attention heads are told
where to look, and each lemma's state is asked for its node's labels. Neither loss tells the model
anything that is not in the string, and nothing here is part of the saved model.
"""

import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import nn
from torch.nn import functional

from srdemo.realize.encoding import Vocabulary
from srdemo.trees.linearize import Piece, paper_fields
from srdemo.trees.tracks import BlindNode, BlindTree

# Labels are hashed, so that any treebank's fit with no table of them.
_BUCKETS = 1024
_PRIOR_LOGIT = -5.0
_LAYER, _HEADS = 1, 4
_NAMING_WEIGHT, _LOOKING_WEIGHT = 0.2, 0.4


class Group(NamedTuple):
    """Where a node's fields lie among the source's subwords, and its labels' buckets."""

    lemma: range
    head: range
    labels: range
    buckets: tuple[int, ...]


def groups_of(
    tree: BlindTree, pieces: Sequence[Piece], vocabulary: Vocabulary
) -> tuple[Group, ...]:
    groups, position = [], 0
    for piece in pieces:
        if piece.special or piece.node is None:
            position += 1
            continue
        spans = []
        for field in paper_fields(tree, piece.node):
            spans.append(range(position, position + len(vocabulary.word(field))))
            position = spans[-1].stop
        lemma, head, labels = spans
        groups.append(Group(lemma, head, labels, _buckets(tree.nodes[piece.node])))
    return tuple(groups)


def _buckets(node: BlindNode) -> tuple[int, ...]:
    names = [node.upos, node.relation, f"lin={node.lin}", *map("=".join, node.feats)]
    return tuple(zlib.crc32(name.encode()) % _BUCKETS for name in names)


class Coach(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.naming = nn.Parameter(torch.zeros(_BUCKETS, encoder.config.d_model))
        attention = encoder.layers[min(_LAYER, len(encoder.layers) - 1)].self_attn
        self._head_width: int = attention.head_dim
        self._projected: dict[str, torch.Tensor] = {}
        for name in ("q_proj", "k_proj"):
            attention.get_submodule(name).register_forward_hook(partial(self._keep, name))

    def forward(self, encoded: torch.Tensor, sources: Sequence[Sequence[Group]]) -> torch.Tensor:
        """The loss of the encoder's last pass, summed over the nodes."""
        queries, keys = self._projected.pop("q_proj"), self._projected.pop("k_proj")
        losses = [
            _NAMING_WEIGHT * self._naming_loss(encoded[row], groups)
            + _LOOKING_WEIGHT * self._looking_loss(queries[row], keys[row], groups)
            for row, groups in enumerate(sources)
        ]
        return torch.stack(losses).sum()

    def _keep(self, name: str, _module: nn.Module, _inputs: object, output: torch.Tensor) -> None:
        by_head = output.unflatten(-1, (-1, self._head_width)).transpose(1, 2)
        self._projected[name] = by_head[:, :_HEADS]

    def _naming_loss(self, states: torch.Tensor, groups: Sequence[Group]) -> torch.Tensor:
        lemmas = states[[group.lemma.start for group in groups]]
        answers = torch.zeros(len(groups), _BUCKETS)
        for answer, group in zip(answers, groups, strict=True):
            answer[list(group.buckets)] = 1
        # BART's states are small, and Adam's steps do not grow to make up for it.
        logits = functional.linear(functional.layer_norm(lemmas, lemmas.shape[1:]), self.naming)
        return functional.binary_cross_entropy_with_logits(
            logits.float() + _PRIOR_LOGIT, answers.to(logits.device), reduction="sum"
        )

    def _looking_loss(
        self, queries: torch.Tensor, keys: torch.Tensor, groups: Sequence[Group]
    ) -> torch.Tensor:
        """From each lemma, one attention head is to read its head, and the others its labels."""
        asking = queries[:, [group.lemma.start for group in groups]]
        scores = asking @ keys[:, : groups[-1].labels.stop].mT * self._head_width**-0.5
        wanted = torch.zeros(scores.shape)
        for row, group in enumerate(groups):
            wanted[:1, row, group.head.start : group.head.stop] = 1 / len(group.head)
            wanted[1:, row, group.labels.start : group.labels.stop] = 1 / len(group.labels)
        loss: torch.Tensor = -(scores.float().log_softmax(-1) * wanted.to(scores.device)).sum()
        return loss / len(scores)
