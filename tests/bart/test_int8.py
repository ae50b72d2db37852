import pytest
import torch

from srdemo.bart.int8 import Int8Linear
from srdemo.bart.int8_kernels import KERNELS, is_usable


@pytest.mark.parametrize("kernel", [kernel for kernel in KERNELS if is_usable(kernel)])
def test_a_rows_product_is_close_and_does_not_depend_on_its_neighbours(kernel):
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(48, 64), torch.randn(48), torch.randn(17, 64)
    rows[1] *= 1000
    rows[2] = 0
    layer = Int8Linear(weight, bias, kernel)
    wanted = rows @ weight.T + bias
    assert ((layer(rows) - wanted).norm(dim=1) < 0.03 * wanted.norm(dim=1)).all()
    assert torch.equal(layer(rows)[:1], layer(rows[:1]))
