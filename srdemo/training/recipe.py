"""The settings of a training run."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from srdemo.errors import InputError
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS, Track

Method = Literal["lora", "full"]
DEFAULT_LEARNING_RATES: dict[Method, float] = {"lora": 5e-4, "full": 5e-5}


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    base: str = "facebook/bart-base"
    method: Method = "lora"
    scheme: Scheme = "tree"
    tracks: tuple[Track, ...] = Field(default=TRACKS, min_length=1)
    epochs: float = Field(default=1.0, gt=0)
    seed: int = Field(default=0, ge=0, lt=2**32)
    learning_rate: float = Field(default=DEFAULT_LEARNING_RATES["lora"], gt=0)
    label_learning_rate: float = Field(default=1e-3, gt=0)
    warmup: float = Field(default=0.04, ge=0, lt=1)
    batch_tokens: int = Field(default=200, ge=1)
    max_words: int = Field(default=60, ge=1)
    lora_rank: int = Field(default=32, ge=1)
    dropout: float = Field(default=0.0, ge=0, lt=1)
    trim_vocabulary: bool = True


def checked_recipe(**settings: object) -> Recipe:
    try:
        return Recipe.model_validate(settings)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}.") from None
