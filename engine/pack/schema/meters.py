"""The schemas of meters and items. Options, conditions and cargo treat both alike, as stock."""

from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    Count,
    EndingId,
    Id,
    Label,
    MeterId,
    Model,
    Rate,
    Text,
)
from engine.pack.schema.influences import Influence
from engine.pack.schema.text import Lines, OptionalLines, mid_sentence


class Stock(Model):
    id: Id
    label: Label
    noun: Label = Field(
        default="",
        description='This follows an amount, as in "+1 ally". It defaults to the label.',
    )
    plural: Label | None = Field(default=None, description="This follows an amount other than 1.")
    symbol: Label | None = Field(default=None, description='This replaces the noun, as in "$25".')
    max: Count = Field(default=100_000, ge=1, description="The crew can have at most so much.")
    start: Count = Field(default=0, description="A run starts with so much.")
    weight: Count = Field(default=0, description="Each unit takes so much cargo space.")
    price: Count | None = Field(default=None, description="The store sells a unit for so much.")

    shortfall: dict[MeterId, Rate] = Field(
        default={},
        description="For each unit that an effect cannot take, these are added to the meters.",
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "noun", self.noun or mid_sentence(self.label))

    @model_validator(mode="after")
    def _starts_within_its_cap(self) -> Self:
        if self.start > self.max:
            raise ValueError(f"It starts at {self.start}, above its max of {self.max}.")
        return self


class Band(Influence):
    up_to: Count = Field(description="The band reaches up to this level, from the band before it.")
    danger: bool = Field(default=False, description="The crew is warned on entering the band.")
    lines: OptionalLines = Field(default=(), description="These describe quiet days in this band.")


class Meter(Stock):
    help: Text | None = Field(default=None, description="This explains the meter to players.")
    daily: Rate = Field(default=0, description="This is added to the meter each day.")
    bad: Literal["low", "high"] = Field(
        default="low", description="The meter is at its worst at 0, or at its max."
    )
    bands: tuple[Band, ...] = Field(
        default=(), description="These name the meter's ranges, from the lowest up."
    )
    ending: EndingId | None = Field(
        default=None, description="The run has this ending when the meter is at its worst."
    )
    goal: EndingId | None = Field(
        default=None, description="The run has this ending if the meter ends a day at its max."
    )
    sheet_only: bool = Field(
        default=False, description="The meter is shown on the crew's sheet, and not on each turn."
    )

    @model_validator(mode="after")
    def _bands_cover_the_range(self) -> Self:
        tops = [band.up_to for band in self.bands]
        if tops and (tops[-1] != self.max or any(a >= b for a, b in pairwise(tops))):
            raise ValueError(f"The bands' up_to must rise, and the last must be {self.max}.")
        if self.ending and len(tops) < 2:
            raise ValueError("A meter that ends the run needs two bands or more, to warn with.")
        if self.goal and self.bad == "high":
            raise ValueError('A meter with a "goal" must be bad when it is low.')
        return self

    @cached_property
    def worst(self) -> int:
        return 0 if self.bad == "low" else self.max

    @cached_property
    def harm(self) -> int:
        """Return the sign of a change for the worse: -1 or 1."""
        return -1 if self.bad == "low" else 1

    def band_at(self, level: int) -> Band:
        return self.bands[bisect_left(self._tops, level)]

    @cached_property
    def _tops(self) -> list[int]:
        return [band.up_to for band in self.bands]


class Item(Stock, Influence):
    """A piece of cargo. Its modifiers apply while the crew carries at least one."""

    group: Label | None = Field(
        default=None,
        description='This makes it one named thing, listed under this, as in "Allies".',
    )
    help: Text | None = Field(default=None, description="The crew's sheet explains it with this.")
    purpose: Lines = Field(
        default=(), description="A prompt that gives or takes it explains it in these few words."
    )

    @model_validator(mode="after")
    def _named_thing_is_single(self) -> Self:
        if self.group and self.max != 1:
            raise ValueError('An item with a "group" is one named thing, so give it "max": 1.')
        return self
