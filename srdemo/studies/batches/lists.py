"""An experiment's Latin square lists, and the order in which a rater meets one."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from srdemo.studies.study import FILLER, BatchItem, Segment

_FILLERS_FIRST = 2


def latin_square(segments: Sequence[Segment]) -> list[list[BatchItem]]:
    """Make a list for each condition. List k has item i in condition i + k, and every filler."""
    numbered = list(enumerate(segments, start=1))
    fillers = [
        BatchItem(FILLER, number, "FILLER", each.outputs[FILLER])
        for number, each in numbered
        if FILLER in each.outputs
    ]
    items = [(number, each.outputs) for number, each in numbered if FILLER not in each.outputs]
    conditions, lists = list(items[0][1]), []
    for shift in range(len(conditions)):
        chosen = (conditions[(place + shift) % len(conditions)] for place in range(len(items)))
        pairs = zip(items, chosen, strict=True)
        lists.append([BatchItem(name, n, "SYSTEM", texts[name]) for (n, texts), name in pairs])
    return [each + fillers for each in lists]


def shuffled_apart(items: Sequence[BatchItem], generator: Random) -> list[BatchItem]:
    """Shuffle a list so that fillers open it, and no two neighbours are items of one condition.

    A rater may be part way through, so the draws must stay the same in every release.
    """
    left = sorted(items, key=lambda _: generator.random())
    order = [item for item in left if item.system == FILLER][:_FILLERS_FIRST]
    left = [item for item in left if item not in order]
    counts = Counter(item.system for item in left if item.system != FILLER)
    while left:
        last = order[-1].system if order and order[-1].system != FILLER else None
        allowed = [item for item in left if item.system != last] or left
        # A condition that has over half of what is left must go now, or it would meet itself.
        due = [item for item in allowed if 2 * counts[item.system] > len(left)]
        order.append(chosen := (due or allowed)[0])
        left.remove(chosen)
        counts[chosen.system] -= 1
    return order
