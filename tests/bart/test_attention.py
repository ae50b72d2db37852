import numpy as np
import pytest
import torch

from srdemo.bart.attention import attention_to

HEADS, WIDTH = 3, 48
SLOTS = [np.array(each, dtype=np.int32) for each in ([4], [0, 7, 2], range(9, 40), range(5, 22))]


@pytest.fixture
def queries_and_cache():
    torch.manual_seed(0)
    return torch.randn(len(SLOTS), WIDTH), torch.randn(40, 2 * WIDTH)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=["in place", "gathered"])
def test_each_row_attends_to_its_own_slots(queries_and_cache, dtype):
    queries, cache = (each.to(dtype) for each in queries_and_cache)
    mixed = attention_to(SLOTS, HEADS, queries)(queries, cache)
    for query, slots, row in zip(queries, SLOTS, mixed, strict=True):
        keys, values = cache[slots].view(len(slots), 2, HEADS, -1).unbind(1)
        shares = ((keys * query.view(HEADS, -1)).sum(2) / 4).softmax(0)
        assert torch.allclose(row, (shares[..., None] * values).sum(0).ravel(), atol=1e-5)


def test_a_row_has_the_same_bits_alone_and_among_longer_ones(queries_and_cache):
    queries, cache = queries_and_cache
    together = attention_to(SLOTS, HEADS, queries)(queries, cache)
    for query, slots, row in zip(queries[:, None], SLOTS, together, strict=True):
        assert torch.equal(attention_to([slots], HEADS, query)(query, cache)[0], row)
