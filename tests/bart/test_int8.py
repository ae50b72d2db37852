from itertools import cycle

import pytest
import torch

from srdemo.bart import int8_kernels
from srdemo.bart.int8 import Int8Linear, quantized
from srdemo.bart.int8_kernels import KERNELS, Kernel, is_fast, is_usable


@pytest.mark.parametrize("kernel", [kernel for kernel in KERNELS if is_usable(kernel)])
def test_a_rows_product_is_close_and_does_not_depend_on_its_neighbours(kernel):
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(48, 64), torch.randn(48), torch.randn(17, 64)
    rows[1] *= 1000
    rows[2] = 0
    layer = Int8Linear(kernel, bias=bias, **quantized(weight, kernel.weight_range))
    wanted = rows @ weight.T + bias
    assert ((layer(rows) - wanted).norm(dim=1) < 0.03 * wanted.norm(dim=1)).all()
    assert torch.equal(layer(rows)[:1], layer(rows[:1]))


@pytest.mark.parametrize(
    ("int8_seconds", "is_kept"), [([0.5], True), ([30.0], False), ([30.0] * 9 + [0.5], True)]
)
def test_a_kernel_is_kept_unless_it_is_always_far_slower_than_float32(
    monkeypatch, int8_seconds, is_kept
):
    clock = cycle([each for seconds in int8_seconds for each in (seconds, 1.0)])
    monkeypatch.setattr(int8_kernels, "_seconds", lambda _work: next(clock))
    assert is_fast(Kernel(lambda weight, scales: lambda rows: rows, 127)) is is_kept
