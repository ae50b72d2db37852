"""What a run takes over from the model that it starts from: its history, credit and licence."""

from srdemo.errors import InputError
from srdemo.languages.registry import DEFAULT_LANGUAGE
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.card import Base, Card, EarlierRun
from srdemo.model.folder import ModelFolder
from srdemo.parsing.folder import ParserFolder, parser_for
from srdemo.training.recipe import Recipe

Start = ModelFolder | ParserFolder


def english_start(recipe: Recipe, is_parser: bool) -> Start | None:
    """Return the shipped English model for another language to start from, if its adapter fits.

    It has learned to read trees, which a small treebank cannot teach.
    """
    usual = Recipe()
    shape = ("base", "method", "scheme", "lora_rank")
    if any(getattr(recipe, name) != getattr(usual, name) for name in shape):
        return None
    return parser_for(DEFAULT_LANGUAGE) if is_parser else ModelFolder("tree")


def pinned_revision(base: str, start: Start | None) -> str | None:
    """Return the revision of a base that `start` or the default model has, if either has that base.

    Realizing downloads that revision, so training on it needs no network either.
    """
    bases = [start.card.base] if start else []
    bases.append(ModelFolder(DEFAULT_MODEL).card.base)
    return next((each.revision for each in bases if each.name == base), None)


def earlier_runs(start: Start | None, recipe: Recipe, base: Base) -> list[EarlierRun]:
    """List the runs that made `start`, or raise `InputError` if the recipe cannot go on from it."""
    if start is None:
        return []
    card = start.card
    if recipe.method == "full" or (isinstance(card, Card) and card.method == "full"):
        raise InputError("--start-from goes on with an adapter. For all weights, use --base.")
    if card.base.sha256 != base.sha256:
        raise InputError(f"“{start.name}” has other base weights: give --base {card.base.name}.")
    if (rank := card.recipe.get("lora_rank")) != recipe.lora_rank:
        raise InputError(f"“{start.name}” has another rank: give --lora-rank {rank}.")
    last = EarlierRun(
        weights=start.digest, data=card.data, recipe=card.recipe, hardware=card.hardware
    )
    return [*card.earlier_runs, last]


def licence_after(start: Start | None, licence: str) -> str:
    if start is None or start.card.licence == licence:
        return licence
    return f"{licence}; and from “{start.name}”, {start.card.licence}"


def credit_after(start: Start | None, credit: str) -> str:
    if start is None or start.card.credit in credit:
        return credit
    inherited = f"Started from “{start.name}”: {start.card.credit}"
    return f"{credit}. {inherited}" if credit else inherited
