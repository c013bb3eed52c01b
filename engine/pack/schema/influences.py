"""Influences, such as weather and paces, which all change the daily rules through `Modifiers`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    Amount,
    Count,
    Days,
    EndingId,
    Factor,
    Id,
    Label,
    MeterId,
    Model,
    Rate,
    SkillId,
    StockId,
    Weight,
)
from engine.pack.schema.conditions import Condition
from engine.pack.schema.looks import Light, Sky, Way
from engine.pack.schema.text import Lines


class Modifiers(Model):
    miles: Factor = 1
    wear: Factor = 1
    breakdown: Factor = 1
    appetite: Factor = 1
    prices: Factor = 1
    capacity: Amount = Field(default=0, description="This is added to the cargo space.")
    degrees: Rate = Field(
        default=0, description="This is added to the felt temperature. See `cold`."
    )
    drain: dict[MeterId, Factor] = Field(
        default={}, description="These multiply the journey's `daily` losses."
    )
    daily: dict[MeterId, Rate] = Field(
        default={}, description="These are added to the meters each day."
    )
    dice: dict[SkillId, Annotated[int, Field(ge=-100, le=100)]] = Field(default={})
    rest_heals: bool = True
    endings: dict[MeterId, EndingId] = Field(
        default={}, description="These replace the meters' own endings."
    )


NO_MODIFIERS = Modifiers()


class Influence(Model):
    """A named thing whose modifiers apply for as long as it is active."""

    id: Id
    label: Label
    modifiers: Modifiers = Field(default_factory=lambda: NO_MODIFIERS)

    @property
    def has_effects(self) -> bool:
        return self.modifiers is not NO_MODIFIERS


class Persona(Influence):
    perk: Label
    text: Lines
    start: dict[StockId, Count] = Field(default={})
    capacity: Count | None = None


class Situation(Influence):
    """A circumstance that is drawn at the start of a run and applies throughout it."""

    text: Lines
    weight: Weight = 1
    change: dict[StockId, Amount] = Field(
        default={}, description="These are added to the persona's starting stock."
    )
    at_refuge: Influence | None = Field(
        default=None, description="This applies until the crew leaves the refuge."
    )


class Hour(Influence):
    """A time of day, for a pack in which each step of the game is shorter than a day."""

    light: Light = "day"


class Terrain(Influence):
    look: Way = "level"


class Weather(Influence):
    look: Sky = "clear"
    extreme: bool = False
    lines: Lines = ()


class Order(Influence):
    text: Lines
    days: Days
    weight: Weight = 1


class Note(Influence):
    """A flag that options set and conditions test. It is listed on the crew's sheet."""

    text: Lines = ()
    days: Days | None = None
    listed: bool = Field(default=True, description="Use false for a flag that is never shown.")
    proves: Condition | None = Field(
        default=None, description="Whoever holds the note knows this of the culprit or the liar."
    )

    @model_validator(mode="after")
    def _effects_are_not_hidden(self) -> Self:
        if self.has_effects and not self.listed:
            raise ValueError('A note with "modifiers" must be "listed", so that players see them.')
        return self
