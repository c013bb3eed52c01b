"""The route and what stands along it: regions, towns, the store and crossings."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.pack.base import (
    ActivityId,
    CartId,
    Count,
    Days,
    EndingId,
    Factor,
    Id,
    Label,
    Lines,
    Miles,
    Model,
    Sentence,
    StockId,
    TerrainId,
    Title,
    WeatherId,
    Weight,
)
from engine.pack.scenes import Delay, Option


class Season(Model):
    id: Id
    label: Label
    days: Days
    weather: dict[WeatherId, Factor] = Field(default={}, description="Scales a region's weights.")


class Region(Model):
    id: Id
    label: Label
    mile: Miles
    weather: dict[WeatherId, Weight]
    terrain: dict[TerrainId, Annotated[Weight, Field(gt=0)]] = Field(min_length=1)
    lines: Lines


class Place(Model):
    name: Label
    mile: Miles


class Town(Place):
    id: Id
    text: Sentence
    prices: Factor = 1
    carts: tuple[CartId, ...] = Field(min_length=1, max_length=2)


class CrossingOption(Model):
    label: Label
    cost: dict[StockId, Count] = Field(default={})
    passed: Sentence
    detoured: Sentence
    stopped: Sentence


class WayRound(Model):
    label: Label
    text: Sentence
    delay: Delay


class Crossing(Place):
    id: Id
    kind: Id
    title: Title
    text: Sentence
    detour: ActivityId
    ending: EndingId
    chance: CrossingOption
    bribe: CrossingOption
    permit: CrossingOption
    round: WayRound


class Route(Model):
    """Mileposts are real road miles out of `length`. A run scales them to its own distance."""

    length: Annotated[Miles, Field(gt=0)]
    typical_progress: Annotated[float, Field(ge=0.01, le=2)] = Field(
        description="The share of a clear day's miles that a day yields on average, for forecasts."
    )
    regions: tuple[Region, ...] = Field(min_length=1)
    places: tuple[Place, ...] = Field(min_length=1)
    towns: tuple[Town, ...] = ()
    crossings: tuple[Crossing, ...] = ()

    @model_validator(mode="after")
    def _mileposts_lie_on_the_road(self) -> Self:
        starts = [region.mile for region in self.regions]
        if starts[0] != 0 or starts != sorted(starts):
            raise ValueError("Regions must be in road order, the first at mile 0.")
        for stop in (*self.towns, *self.crossings):
            if not 0 < stop.mile < self.length:
                raise ValueError(f"{stop.name} must lie between mile 0 and {self.length:g}.")
        return self


class Purchase(Model):
    good: StockId
    up_to: Count


class Wording(Model):
    label: Label
    text: Sentence


class Cart(Model):
    """Tops goods up in order, as far as the money and the cargo space go."""

    id: Id
    label: Label
    text: Sentence
    goods: tuple[Purchase, ...] = Field(min_length=1, max_length=8)
    first_good_only: Wording | None = Field(default=None, description="If the rest falls away.")


class Outfitting(Model):
    title: Title
    text: Sentence
    carts: tuple[CartId, ...] = Field(min_length=1, max_length=3)
    leave: Option


class Store(Model):
    carts: tuple[Cart, ...]
    outfitting: Outfitting
    rest: Option
    leave: Option

    @model_validator(mode="after")
    def _leaving_is_free(self) -> Self:
        if any(option.cost or option.when for option in (self.leave, self.outfitting.leave)):
            raise ValueError('"leave" must have no "cost" and no "when", so that it is open.')
        return self
