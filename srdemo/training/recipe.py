"""The settings of a training run."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from srdemo.errors import InputError
from srdemo.languages.language import Language
from srdemo.languages.registry import DEFAULT_LANGUAGE, is_learned
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS, Track

Method = Literal["lora", "full"]
RecipeName = Literal["tree", "everyday", "paper"]

EWT_RELEASES: dict[str, tuple[str, ...]] = {
    "tree": ("2.3", "2.16"),
    "everyday": ("2.3", "2.16"),
    "paper": ("2.3",),
    "parser": ("2.16",),
}
_FULL_LEARNING_RATE = 5e-5
# Farahnak et al., section 4.2. They state no dropout or schedule: the dropout is BART's own.
_PAPER: dict[str, object] = {
    "base": "facebook/bart-large",
    "method": "full",
    "scheme": "paper",
    "epochs": 20,
    "learning_rate": 1e-5,
    "batch_sentences": 2,
    "max_words": 35,
    "dropout": 0.1,
}
_EVERYDAY: dict[str, object] = {
    "epochs": 0.15,
    "seed": 2,
    "batch_tokens": 400,
    "learning_rate": 4e-4,
}
_PARSER = {
    "epochs": 8,
    "learning_rate": 1e-3,
    "batch_tokens": 500,
    "max_words": 250,
    "dropout": 0.1,
}
# A learned language goes on from an English model, for a run of about an hour on one core at most.
_LEARNED = {
    "epochs": 4,
    "words_in_all": 170_000,
    "learning_rate": 7e-4,
    "batch_tokens": 300,
    "restyled_share": 0,
}
_LEARNED_PARSER = {
    "epochs": 12,
    "words_in_all": 250_000,
    "learning_rate": 1.5e-3,
    "batch_tokens": 250,
}
_FEWEST_EPOCHS = 0.1
_PARSER_SETTINGS = {*_PARSER, "base", "seed", "label_learning_rate", "warmup", "lora_rank"}
_TEXT_SETTINGS = {"text_ratio", "text_sentences"}


class Recipe(BaseModel):
    """A run's settings. A batch holds `batch_sentences` if set, else about `batch_tokens`.

    `text_ratio` is how many words of parsed text are trained on for each of the treebanks'.
    `shallow_share` of the shallow pairs are trained on, as the deep track has more to learn.
    `int8` multiplies by the frozen weights in 8-bit integers.
    `words_in_all` cuts the epochs short on a large treebank.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    base: str = "facebook/bart-base"
    method: Method = "lora"
    scheme: Scheme = "tree"
    tracks: tuple[Track, ...] = Field(default=TRACKS, min_length=1)
    epochs: float = Field(default=1.0, gt=0)
    words_in_all: int | None = Field(default=None, exclude=True)
    seed: int = Field(default=0, ge=0, lt=2**32)
    learning_rate: float = Field(default=5e-4, gt=0)
    label_learning_rate: float = Field(default=1e-3, gt=0)
    warmup: float = Field(default=0.04, ge=0, lt=1)
    batch_tokens: int = Field(default=200, ge=1)
    batch_sentences: int | None = Field(default=None, ge=1)
    max_words: int = Field(default=60, ge=1)
    lora_rank: int = Field(default=32, ge=1)
    dropout: float = Field(default=0.0, ge=0, lt=1)
    restyled_share: float = Field(default=0.2, ge=0, le=1)
    shallow_share: float = Field(default=1.0, gt=0, le=1)
    trim_vocabulary: bool = True
    coach: bool = False
    int8: bool = False
    text_ratio: float = Field(default=3.0, gt=0)
    text_sentences: int = Field(default=36_000, ge=1)

    def sized_for(self, treebank_words: int) -> "Recipe":
        if not self.words_in_all:
            return self
        epochs = round(self.words_in_all / treebank_words / len(self.tracks), 1)
        return self.model_copy(update={"epochs": min(self.epochs, max(_FEWEST_EPOCHS, epochs))})

    def in_effect(self, has_text: bool = False) -> dict[str, object]:
        unused = {"batch_tokens" if self.batch_sentences else "batch_sentences"}
        if not has_text:
            unused |= _TEXT_SETTINGS
        unused |= {flag for flag in ("coach", "int8") if not getattr(self, flag)}
        if self.shallow_share == 1:
            unused.add("shallow_share")
        return self.model_dump(mode="json", exclude=unused)

    def in_effect_for_parser(self, has_text: bool = False) -> dict[str, object]:
        used = _PARSER_SETTINGS | _TEXT_SETTINGS if has_text else _PARSER_SETTINGS
        return self.model_dump(mode="json", include=used)


def checked_parser_recipe(language: Language = DEFAULT_LANGUAGE, **options: object) -> Recipe:
    """Return the parser's recipe, changed by those options that are not None."""
    given = {option: value for option, value in options.items() if value is not None}
    if unfit := sorted(given.keys() - _PARSER_SETTINGS - _TEXT_SETTINGS):
        flag = "track" if unfit[0] == "tracks" else unfit[0].replace("_", "-")
        raise InputError(f"--{flag} is for training a realizer, and does not go with --parser.")
    learned = _LEARNED_PARSER | {"tracks": ("shallow",)} if is_learned(language) else {}
    return _validated(_changed({**_PARSER, **learned}, given))


def checked_recipe(
    name: RecipeName, language: Language = DEFAULT_LANGUAGE, **options: object
) -> Recipe:
    """Return the named recipe, changed by those options that are not None."""
    given = {option: value for option, value in options.items() if value is not None}
    if name == "paper" and "tracks" not in given:
        raise InputError("The paper trains one model a track: give --track shallow or deep.")
    if {"batch_tokens", "batch_sentences"} <= given.keys():
        raise InputError("Give --batch-tokens or --batch-sentences, not both.")
    named = {"tree": {}, "everyday": _EVERYDAY, "paper": _PAPER}[name]
    if is_learned(language) and name == "tree":
        named = {**_LEARNED, "tracks": language.tracks}
        if given.get("method") == "full":
            del named["learning_rate"]
    settings = _changed(named, given)
    if "batch_tokens" in given:
        settings["batch_sentences"] = None
    if settings.get("scheme") == "paper":
        settings.setdefault("restyled_share", 0)
    if settings.get("coach"):
        if settings.get("scheme") != "paper":
            raise InputError("--coach is for the paper's linearization: add --scheme paper.")
        # Trimming takes away the wrong forms that a right one must beat.
        settings.setdefault("trim_vocabulary", False)
    if "shallow_share" in given and settings.get("tracks") == ("deep",):
        raise InputError("--shallow-share is for shallow pairs, and --track deep has none.")
    if settings.get("method") == "full":
        if settings.get("int8"):
            raise InputError("--int8 is for frozen weights, and --method full has none.")
        settings.setdefault("learning_rate", _FULL_LEARNING_RATE)
    return _validated(settings)


def _changed(settings: Mapping[str, object], given: Mapping[str, object]) -> dict[str, object]:
    changed = {**settings, **given}
    if "epochs" in given:
        changed["words_in_all"] = None
    return changed


def _validated(settings: Mapping[str, object]) -> Recipe:
    try:
        return Recipe.model_validate(settings)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}.") from None
