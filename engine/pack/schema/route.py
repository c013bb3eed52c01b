"""The schemas of the route and what stands along it: places, links, the store and crossings."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    ActId,
    ActivityId,
    CartId,
    Count,
    Days,
    EndingId,
    Factor,
    Id,
    Label,
    Miles,
    Model,
    PlaceId,
    Rate,
    RegionId,
    SceneId,
    StockId,
    TerrainId,
    Title,
    WeatherId,
    Weight,
)
from engine.pack.schema.conditions import Condition
from engine.pack.schema.influences import Influence
from engine.pack.schema.looks import Land, Traveller
from engine.pack.schema.scenes import ALWAYS_OPEN, Delay, Option
from engine.pack.schema.text import Lines, lines_of

MAX_LINKS = 400

Latitude = Annotated[float, Field(ge=-85, le=85)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


class Season(Model):
    id: Id
    label: Label
    days: Days
    weather: dict[WeatherId, Factor] = Field(
        default={}, description="These multiply a region's weather weights."
    )
    lines: Lines = ()


class Region(Model):
    id: Id
    label: Label
    mile: Miles = Field(default=0, description="The region begins here. A map leaves this out.")
    look: Land = "plains"
    weather: dict[WeatherId, Weight] = Field(
        default={}, description="Without these weights, every weather is equally likely."
    )
    terrain: dict[TerrainId, Annotated[Weight, Field(gt=0)]] = Field(default={})
    lines: Lines = ()


class Place(Model):
    id: Id = Field(default="", description="A place on a map needs this.")
    name: Label
    mile: Miles = Field(default=0, description="A place on a map leaves this out.")
    text: Lines = Field(default=(), description="This is told on arriving.")
    scene: SceneId | None = Field(default=None, description="This is played on arriving.")
    once: bool = Field(default=False, description="The scene is played only on the first visit.")
    act: ActId | None = Field(default=None, description="This act begins on arriving.")
    goal: bool = Field(default=False, description="The journey across a map ends here.")
    at: tuple[Latitude, Longitude] | None = Field(
        default=None, description="The map draws the place here."
    )
    feet: Annotated[float, Field(ge=-2000, le=30_000)] | None = None
    lines: Lines = Field(default=(), description="These describe quiet days near the place.")


class Town(Place):
    id: Id
    text: Lines
    prices: Factor = 1
    carts: tuple[CartId, ...] = Field(min_length=1, max_length=2)
    routine: bool = Field(
        default=False, description="The store's standing order shops here without a vote."
    )


class CrossingOption(Model):
    label: Label
    cost: dict[StockId, Count] = Field(default={})
    passed: Lines
    detoured: Lines
    stopped: Lines


class WayRound(Model):
    label: Label
    text: Lines
    delay: Delay


class Crossing(Place):
    id: Id
    kind: Id
    title: Title
    text: Lines
    detour: ActivityId
    ending: EndingId
    chance: CrossingOption
    bribe: CrossingOption | None = None
    permit: CrossingOption | None = None
    round: WayRound


class Link(Model):
    """A way between two places of a map."""

    id: Id | None = Field(
        default=None, description="This is the id of its option. It defaults to the place's id."
    )
    from_: PlaceId = Field(alias="from")
    to: PlaceId
    both_ways: bool = False
    length: Annotated[Miles, Field(ge=0.01)] = Field(
        default=1, description="This is in miles, or in days if the pack has no `travel` numbers."
    )
    terrain: TerrainId | None = None
    region: RegionId | None = Field(default=None, description="This region begins with the link.")
    when: Condition | None = None
    label: Label | None = Field(
        default=None, description="This names the way forward. It defaults to the place's name."
    )
    text: Lines = Field(default=(), description="This is told when the crew takes the way forward.")
    hazard: Title | None = Field(default=None, description="A fork shows this warning.")


class Route(Model):
    """The places of a journey. They lie along one road by their miles, or form a map with `links`.

    A journey with `victory_miles` scales every way from the start to the goal to that distance.
    """

    length: Annotated[Miles, Field(gt=0)] | None = Field(
        default=None, description="This is the length of the one road. A map leaves it out."
    )
    typical_progress: Annotated[float, Field(ge=0.01, le=2)] = Field(
        default=1,
        description="Forecasts assume that a day yields this share of a clear day's miles.",
    )
    feet_a_mile: Annotated[Rate, Field(ge=1)] | None = Field(
        default=None,
        description="Climbing this many feet takes as long as one level mile (Naismith's rule).",
    )
    regions: tuple[Region, ...] = ()
    places: tuple[Place, ...] = Field(min_length=1, description="A map starts at the first.")
    towns: tuple[Town, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    links: tuple[Link, ...] = Field(default=(), max_length=MAX_LINKS)
    home: PlaceId | None = Field(default=None, description="Forecasts follow the way back here.")
    fork: Lines = Field(
        default=lines_of("Which way?"), description="This is the question at a fork."
    )

    @property
    def all_places(self) -> tuple[Place, ...]:
        return (*self.places, *self.towns, *self.crossings)

    @cached_property
    def in_order(self) -> tuple[Place, ...]:
        """Return every place, town and crossing of the one road, in order.

        Only one is kept at each mile: a crossing rather than a town, and a town rather than a
        place.
        """
        by_mile = {place.mile: place for place in self.all_places}
        return tuple(by_mile[mile] for mile in sorted(by_mile))

    @model_validator(mode="after")
    def _is_a_road_or_a_map(self) -> Self:
        if (self.length is None) == (not self.links):
            raise ValueError('A route has a "length" or "links", but not both.')
        if self.length and (self.home or any(place.goal for place in self.places)):
            raise ValueError('Only a route with "links" can have a "home" or a "goal".')
        return self

    @model_validator(mode="after")
    def _both_ends_have_heights(self) -> Self:
        if self.feet_a_mile and self.length:
            measured = [place.mile for place in self.in_order if place.feet is not None]
            if not (0 in measured and self.length in measured):
                raise ValueError(
                    '"feet_a_mile" needs places with "feet" at both ends of the route.'
                )
        elif self.feet_a_mile and any(place.feet is None for place in self.all_places):
            raise ValueError('"feet_a_mile" needs "feet" at every place of a map.')
        return self

    @model_validator(mode="after")
    def _mileposts_lie_on_the_road(self) -> Self:
        if self.length is None:
            return self
        starts = [region.mile for region in self.regions]
        if starts and (starts[0] != 0 or starts != sorted(starts)):
            raise ValueError("Regions must be in road order, the first at mile 0.")
        for stop in (*self.towns, *self.crossings):
            if not 0 < stop.mile < self.length:
                raise ValueError(f"{stop.name} must lie between mile 0 and {self.length:g}.")
        return self


class Refuge(Influence):
    """The shelter in which a run begins. Its modifiers apply until the crew sets out."""

    look: Traveller | None = Field(
        default=None, description="Pictures show this in place of the travellers."
    )
    activity: ActivityId
    title: Title
    text: Lines
    stay: Option
    leave: Option

    @model_validator(mode="after")
    def _stay_and_leave_are_available(self) -> Self:
        if not (self.stay.is_always_open and self.leave.is_always_open):
            raise ValueError(f'"stay" and "leave" must have {ALWAYS_OPEN}.')
        if not self.leave.outcome.sets_out:
            raise ValueError('The outcome of "leave" must have "sets_out": true.')
        return self


class Purchase(Model):
    good: StockId
    up_to: Count


class Wording(Model):
    label: Label
    text: Lines


class Cart(Model):
    """A shopping list. Its goods are topped up in order, as far as money and cargo space allow."""

    id: Id
    label: Label
    text: Lines
    goods: tuple[Purchase, ...] = Field(min_length=1, max_length=8)
    first_good_only: Wording | None = Field(
        default=None, description="This wording is used when only the first good is bought."
    )


class Outfitting(Model):
    title: Title
    text: Lines
    carts: tuple[CartId, ...] = Field(min_length=1, max_length=3)
    leave: Option


class Groceries(Model):
    """The standing order for routine towns: buy food for the way to the next town."""

    label: Label
    text: Lines
    spare_days: Count = Field(default=0, description="It also buys food for so many days more.")


class Store(Model):
    carts: tuple[Cart, ...]
    outfitting: Outfitting | None = None
    rest: Option | None = None
    leave: Option | None = Field(default=None, description="A pack with towns needs this.")
    standing_order: Groceries | None = None

    @model_validator(mode="after")
    def _leaving_is_free(self) -> Self:
        for option in (self.leave, self.outfitting and self.outfitting.leave):
            if option and not option.is_always_open:
                raise ValueError(f'"leave" must have {ALWAYS_OPEN}, so that it is open.')
        return self
