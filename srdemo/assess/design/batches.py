"""A study's outputs dealt into batches, with hidden controls among them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from srdemo.assess.design.damage import damage_meaning, damage_readability
from srdemo.assess.ratings import CRITERIA, Criterion
from srdemo.assess.study import HUMAN, JOINER, Batch, BatchItem, Design, Segment
from srdemo.languages.language import Language

_OUTPUTS_IN_TEN = 7
_KINDS_OF_CONTROL = 3
_BLOCKS = 10
_LONG_ENOUGH_TO_DAMAGE = 5

_ControlPair = tuple[BatchItem, BatchItem]


def make_batches(
    segments: Sequence[Segment], design: Design, language: Language
) -> dict[str, Batch]:
    """The batches by name, readability first."""
    generator = random.Random(design.seed)
    references = [segment.reference for segment in segments]
    batches = {}
    for criterion in sorted(set(design.criteria), key=CRITERIA.index):
        # A segment's outputs stay together, so that a rater sees each system equally often.
        groups = [
            _distinct_outputs(each, n, criterion, language)
            for n, each in enumerate(segments, start=1)
        ]
        generator.shuffle(groups)
        outputs = [item for group in groups for item in generator.sample(group, len(group))]
        for number, share in enumerate(_shares(outputs, design.batch_size), start=1):
            pairs = _with_controls(share, criterion, references, language, generator)
            items = _in_blocks(share, pairs, generator)
            batches[f"{criterion}-{number}"] = Batch(criterion, tuple(items))
    return batches


def damaged_copies(batch: Batch) -> int:
    return Counter(item.item_type for item in batch.items)["BAD_REF"]


def outputs_in_two(batches: Sequence[Batch]) -> int:
    outputs = [item for batch in batches for item in batch.items if item.item_type == "SYSTEM"]
    return len(outputs) - len(set(outputs))


def _distinct_outputs(
    segment: Segment, number: int, criterion: Criterion, language: Language
) -> list[BatchItem]:
    """Raters are told to ignore spacing and capitals, so texts that differ only so are one."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for system, text in sorted(segment.outputs.items()):
        # For meaning the human text is the gray text itself.
        if system != HUMAN or criterion == "readability":
            alike.setdefault(language.tokenize(text.lower()), []).append(system)
    return [
        BatchItem(JOINER.join(names), number, "SYSTEM", mode(segment.outputs[n] for n in names))
        for names in alike.values()
    ]


def _shares(outputs: list[BatchItem], batch_size: int) -> list[list[BatchItem]]:
    """Each batch's outputs. The last is filled up, as a short batch could not test its rater."""
    size = min(batch_size // 10 * _OUTPUTS_IN_TEN, len(outputs))
    looped = outputs + outputs[:size]
    return [looped[start : start + size] for start in range(0, len(outputs), size)]


def _with_controls(
    outputs: list[BatchItem],
    criterion: Criterion,
    references: list[str],
    language: Language,
    generator: random.Random,
) -> list[_ControlPair]:
    """Outputs, each with its control. A repeat stands in for one that cannot be made."""
    of_each_kind = min(
        max(1, round(len(outputs) / _OUTPUTS_IN_TEN)), len(outputs) // _KINDS_OF_CONTROL
    )
    shuffled = generator.sample(outputs, len(outputs))
    controls: dict[BatchItem, BatchItem] = {}
    for item in sorted(shuffled, key=lambda i: len(i.output.split()) < _LONG_ENOUGH_TO_DAMAGE):
        if len(controls) == of_each_kind:
            break
        if criterion == "meaning":
            own = references[item.segment - 1]
            damaged = damage_meaning(item.output, own, references, language, generator)
        else:
            damaged = damage_readability(item.output, language, generator)
        if damaged:
            controls[item] = replace(item, item_type="BAD_REF", output=damaged)
    others = [item for item in shuffled if item not in controls]
    for rank, item in enumerate(others[: _KINDS_OF_CONTROL * of_each_kind - len(controls)]):
        if rank < of_each_kind and (reference := references[item.segment - 1]):
            controls[item] = replace(item, item_type="REF", output=reference)
        else:
            controls[item] = replace(item, item_type="REPEAT")
    return list(controls.items())


def _in_blocks(
    outputs: list[BatchItem], pairs: list[_ControlPair], generator: random.Random
) -> list[BatchItem]:
    """Ten shuffled blocks, with each control five blocks from its original."""
    blocks: list[list[BatchItem]] = [[] for _ in range(_BLOCKS)]
    first = generator.randrange(_BLOCKS)
    for turn, (original, control) in enumerate(pairs, start=first):
        blocks[turn % _BLOCKS].append(original)
        blocks[(turn + _BLOCKS // 2) % _BLOCKS].append(control)
    placed = {original for original, _ in pairs}
    for item in generator.sample(outputs, len(outputs)):
        if item not in placed:
            min(blocks, key=len).append(item)
    return [item for block in blocks for item in generator.sample(block, len(block))]
