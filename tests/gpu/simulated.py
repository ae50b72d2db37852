"""A simulated CUDA card. The sums are the CPU's, but mixing devices fails as it would on a card."""

import weakref

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

CARD, CPU = torch.device("cuda", 0), torch.device("cpu")
# These take the host's tensors beside the card's.
_MAY_MIX = {"copy_", "to", "__getitem__", "__setitem__", "_has_compatible_shallow_copy_type"}
_MAY_MIX |= {"__set__", "_parse_to"}


def _is_card(value):
    return isinstance(value, torch.device | str) and str(value).startswith("cuda")


class SimulatedCard(TorchFunctionMode):
    """Tells the card's tensors by their storage. With `room` in bytes, it can run out of memory."""

    def __init__(self, room=None):
        super().__init__()
        self._storages, self._room = weakref.WeakSet(), room

    def holds(self, value):
        is_dense = isinstance(value, torch.Tensor) and value.layout == torch.strided
        return is_dense and value.untyped_storage() in self._storages

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = kwargs or {}, getattr(function, "__name__", "")
        if name == "__get__":
            return self._attribute(function, args[0])
        if name in ("device", "_parse_to"):
            return function(*args, **kwargs)
        given = tree_leaves((args, kwargs))
        tensors = [each for each in given if isinstance(each, torch.Tensor)]
        on_card = [each for each in tensors if self.holds(each)]
        is_asked = any(map(_is_card, given))
        if not on_card and not is_asked:
            return function(*args, **kwargs)
        if name == "numpy":
            raise TypeError("A tensor on the card cannot be converted to numpy.")
        on_host = [each for each in tensors if each.dim() and not self.holds(each)]
        is_indexed_by_card = name.endswith("item__") and not self.holds(args[0])
        if on_card and on_host and (name not in _MAY_MIX or is_indexed_by_card):
            raise RuntimeError(f"{name}: expected all tensors to be on the same device.")
        is_to_host = name == "cpu" or any(
            isinstance(e, torch.device | str) and str(e) == "cpu" for e in given
        )
        if name == "to" and len(tensors) == 2:
            is_to_host = not self.holds(tensors[1])
        args, kwargs = tree_map(lambda each: CPU if _is_card(each) else each, (args, kwargs))
        result = function(*args, **kwargs)
        if name in ("to", "cpu") and self.holds(result) == is_to_host and result is args[0]:
            result = result.clone()
        if not is_to_host and name not in ("copy_", "__set__"):
            self._take(result)
        return result

    def _attribute(self, getter, tensor):
        name = getattr(getter.__self__, "__name__", "")
        if not self.holds(tensor):
            return getter(tensor)
        if name in (known := {"device": CARD, "is_cpu": False, "is_cuda": True}):
            return known[name]
        self._take(value := getter(tensor))
        return value

    def _take(self, result):
        for each in tree_leaves(result):
            if isinstance(each, torch.Tensor):
                self._storages.add(each.untyped_storage())
        if self._room and sum(each.nbytes() for each in self._storages) > self._room:
            raise torch.OutOfMemoryError("CUDA out of memory.")
