"""BART's decoder, one subword at a time, for a changing set of beams.

The stock decoder copies each sentence's cross-attention keys for every beam. This keeps one copy.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional
from transformers import BartForConditionalGeneration


class StepDecoder:
    def __init__(
        self, bart: BartForConditionalGeneration, encoded: torch.Tensor, source_mask: torch.Tensor
    ) -> None:
        self._bart = bart
        self._decoder: Any = bart.get_decoder()
        self._heads: int = self._decoder.config.decoder_attention_heads
        self._device = encoded.device
        self._source_mask = source_mask[:, None, None, :]
        attentions = [layer.encoder_attn for layer in self._decoder.layers]
        # [sentence, head, source position, width], for each layer
        self._source = [
            (
                self._split(a.k_proj(encoded)).contiguous(),
                self._split(a.v_proj(encoded)).contiguous(),
            )
            for a in attentions
        ]
        self._sentences = list(range(len(encoded)))
        # [beam, head, position, width], for each layer
        self._past = [(keys[:, :, :0], values[:, :, :0]) for keys, values in self._source]

    def advance(
        self, tokens: Sequence[int], parents: Sequence[int], sentences: Sequence[int]
    ) -> torch.Tensor:
        """Beam i of `sentences[i]` extends the last step's beam `parents[i]` by `tokens[i]`.

        Beams come grouped by sentence. Returns their states, [beam, width].
        """
        slots, most_beams = self._assign_slots(sentences)
        rows = self._tensor(parents)
        embed_positions = self._decoder.embed_positions
        position = embed_positions.weight[self._past[0][0].shape[2] + embed_positions.offset]
        states = self._decoder.embed_tokens(self._tensor(tokens)) + position
        states = self._decoder.layernorm_embedding(states)
        for index, layer in enumerate(self._decoder.layers):
            states = layer.self_attn_layer_norm(states + self._attend_to_past(index, states, rows))
            from_source = self._attend_to_source(index, states, slots, most_beams)
            states = layer.encoder_attn_layer_norm(states + from_source)
            hidden = layer.activation_fn(layer.fc1(states))
            states = layer.final_layer_norm(states + layer.fc2(hidden))
        return states  # type: ignore[no-any-return]

    def log_probabilities(self, states: torch.Tensor) -> torch.Tensor:
        logits = self._bart.lm_head(states) + self._bart.get_buffer("final_logits_bias")
        return functional.log_softmax(logits.float(), dim=-1)

    def _attend_to_past(self, index: int, states: torch.Tensor, rows: torch.Tensor) -> Any:
        attention = self._decoder.layers[index].self_attn
        query, key, value = (
            self._split(project(states)[:, None])
            for project in (attention.q_proj, attention.k_proj, attention.v_proj)
        )
        keys, values = self._past[index]
        keys = torch.cat([keys.index_select(0, rows), key], dim=2)
        values = torch.cat([values.index_select(0, rows), value], dim=2)
        self._past[index] = keys, values
        mixed = functional.scaled_dot_product_attention(query, keys, values)
        return attention.out_proj(mixed.reshape_as(states))

    def _attend_to_source(
        self, index: int, states: torch.Tensor, slots: torch.Tensor, most_beams: int
    ) -> Any:
        attention = self._decoder.layers[index].encoder_attn
        width = states.shape[1]
        # A sentence's beams stand where its query positions would: [sentence, beam, width].
        queries = states.new_zeros(len(self._sentences) * most_beams, width)
        queries[slots] = attention.q_proj(states)
        mixed = functional.scaled_dot_product_attention(
            self._split(queries.view(-1, most_beams, width)),
            *self._source[index],
            attn_mask=self._source_mask,
        )
        return attention.out_proj(mixed.transpose(1, 2).reshape(-1, width)[slots])

    def _assign_slots(self, sentences: Sequence[int]) -> tuple[torch.Tensor, int]:
        """Drop finished sentences, and give each beam its row in a [sentence, beam] grid."""
        live = list(dict.fromkeys(sentences))
        if live != self._sentences:
            kept = self._tensor([self._sentences.index(sentence) for sentence in live])
            self._source = [(keys[kept], values[kept]) for keys, values in self._source]
            self._source_mask, self._sentences = self._source_mask[kept], live
        counts = [sentences.count(sentence) for sentence in live]
        most = max(counts)
        slots = [row * most + beam for row, count in enumerate(counts) for beam in range(count)]
        return self._tensor(slots), most

    def _split(self, states: torch.Tensor) -> torch.Tensor:
        return states.view(*states.shape[:2], self._heads, -1).transpose(1, 2)

    def _tensor(self, values: Sequence[int]) -> torch.Tensor:
        return torch.tensor(values, device=self._device)
