import numpy as np
import pytest
import torch

from srdemo.bart.attention import Sources, attention_to

HEADS, WIDTH = 3, 48
SLOTS = [np.array(each, dtype=np.int32) for each in ([4], [0, 7, 2], range(9, 40), range(5, 22))]
PADDED = np.array([[*each, *[-1] * (31 - len(each))] for each in SLOTS], dtype=np.int32)


@pytest.fixture
def queries_and_cache():
    torch.manual_seed(0)
    return torch.randn(len(SLOTS), WIDTH), torch.randn(40, 2 * WIDTH)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=["in place", "gathered"])
def test_each_row_attends_to_its_own_slots(queries_and_cache, dtype):
    queries, cache = (each.to(dtype) for each in queries_and_cache)
    mixed = attention_to(PADDED, HEADS, queries)(queries, cache)
    for query, slots, row in zip(queries, SLOTS, mixed, strict=True):
        keys, values = cache[slots].view(len(slots), 2, HEADS, -1).unbind(1)
        shares = ((keys * query.view(HEADS, -1)).sum(2) / 4).softmax(0)
        assert torch.allclose(row, (shares[..., None] * values).sum(0).ravel(), atol=1e-5)


def test_a_row_has_the_same_bits_alone_and_among_longer_ones(queries_and_cache):
    queries, cache = queries_and_cache
    together = attention_to(PADDED, HEADS, queries)(queries, cache)
    for query, slots, row in zip(queries[:, None], SLOTS, together, strict=True):
        assert torch.equal(attention_to(slots[None], HEADS, query)(query, cache)[0], row)


def test_rows_attend_to_their_own_sentence_in_either_layout(queries_and_cache):
    sentences, mixed = np.array([2, 0, 2, 1], dtype=np.int32), []
    for dtype in (torch.float32, torch.float64):
        queries, cache = (each.to(dtype) for each in queries_and_cache)
        sources = Sources([cache], [20, 3, 17], HEADS)
        mixed.append(sources.attention(sentences)(queries, sources.caches[0]).float())
    alone = attention_to(np.array([[20, 21, 22]], dtype=np.int32), HEADS, queries)(
        queries[3:], cache
    )
    assert torch.allclose(*mixed, atol=1e-5) and torch.allclose(
        mixed[0][3:], alone.float(), atol=1e-5
    )
