"""The schemas of the route and what stands along it: places, towns, links and crossings."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.language.messages import NP_
from engine.pack.schema.base import (
    ActId,
    ActivityId,
    CardId,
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
from engine.pack.schema.text import Lines, OptionalLines, lines_of

MAX_LINKS = 400

Latitude = Annotated[float, Field(ge=-85, le=85)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


class Season(Model):
    id: Id
    label: Label
    days: Days = Field(description="The season lasts so many days.")
    weather: dict[WeatherId, Factor] = Field(
        default={}, description="These multiply a region's weather weights."
    )
    lines: OptionalLines = Field(default=(), description="These describe quiet days in the season.")


class Region(Model):
    id: Id
    label: Label
    mile: Miles = Field(default=0, description="The region begins here. A map leaves this out.")
    look: Land | None = Field(
        default=None, description="Pictures show this land, or else the pack's `look`, or plains."
    )
    weather: dict[WeatherId, Weight] = Field(
        default={}, description="Without these weights, every weather is equally likely."
    )
    terrain: dict[TerrainId, Annotated[Weight, Field(gt=0)]] = Field(
        default={}, description="Each day's terrain is drawn by these weights."
    )
    lines: Lines = Field(default=(), description="These describe quiet days in the region.")


class Place(Model):
    id: Id = Field(default="", description="A place on a map needs this.")
    name: Label = Field(description="Players see this name.")
    mile: Miles = Field(default=0, description="A place on a map leaves this out.")
    text: Lines = Field(default=(), description="This is told on arriving.")
    scene: SceneId | None = Field(default=None, description="This is played on arriving.")
    cards: tuple[CardId, ...] = Field(
        default=(),
        max_length=40,
        description="On arriving, one of these is drawn, from those that fit and are unseen.",
    )
    once: bool = Field(
        default=False, description="The scene or card comes only on the first visit."
    )
    act: ActId | None = Field(default=None, description="This act begins on arriving.")
    goal: bool = Field(default=False, description="The journey across a map ends here.")
    odds: Annotated[float, Field(ge=-1, le=1)] = Field(
        default=0, description="The first arrival adds this to the chance of beating the boss."
    )
    shelter: Title | None = Field(
        default=None, description="A fork on a map with heights names this shelter on the way."
    )
    look: Land | None = Field(default=None, description="Pictures show this setting at the place.")
    at: tuple[Latitude, Longitude] | None = Field(
        default=None, description="The map draws the place here."
    )
    feet: Annotated[float, Field(ge=-2000, le=30_000)] | None = Field(
        default=None, description="This is the height of the place. See `feet_a_mile`."
    )
    lines: OptionalLines = Field(
        default=(), description="These describe quiet days near the place."
    )


class Shop(Model):
    """A vote on particular goods, which follows a town's own prompt or its standing order."""

    id: Id
    title: Title
    text: Lines = Field(description="This is the text of the prompt.")
    carts: tuple[CartId, ...] = Field(
        min_length=1, max_length=3, description="The shop offers these carts."
    )


class Town(Place):
    id: Id
    text: Lines = Field(description="This is the text of the town's prompt.")
    prices: Factor = Field(default=1, description="This multiplies the store's prices here.")
    carts: tuple[CartId, ...] = Field(
        min_length=1, max_length=2, description="The town offers these carts."
    )
    routine: bool = Field(
        default=False, description="The store's standing order shops here without a vote."
    )
    shop: Shop | None = Field(default=None, description="The crew then votes on what this sells.")


class CrossingOption(Model):
    label: Label
    cost: dict[StockId, Count] = Field(
        default={}, description="The option is locked unless the crew can pay this."
    )
    passed: Lines = Field(description="This is told if the crew gets across.")
    detoured: Lines = Field(description="This is told if the crew is sent on a detour.")
    stopped: Lines = Field(description="This is told if the run ends here.")


class WayRound(Model):
    label: Label
    text: Lines = Field(description="This is told when the crew goes round.")
    delay: Delay = Field(description="Going round takes this long.")


class Crossing(Place):
    id: Id
    kind: Id = Field(description="A journey's `permit.eligible` names crossings by this.")
    title: Title
    text: Lines = Field(description="This is the text of the crossing's prompt.")
    detour: ActivityId = Field(description="The days of a detour are spent on this.")
    ending: EndingId = Field(description="The run has this ending if the crew is stopped.")
    chance: CrossingOption = Field(description="This option tries at the plain odds.")
    bribe: CrossingOption | None = Field(
        default=None, description="This option tries at better odds."
    )
    permit: CrossingOption | None = Field(
        default=None, description="This option cannot end the run."
    )
    round: WayRound = Field(description="This option is slow and safe.")


class Link(Model):
    """A way between two places of a map."""

    id: Id | None = Field(
        default=None, description="This is the id of its option. It defaults to the place's id."
    )
    from_: PlaceId = Field(alias="from", description="The link starts at this place.")
    to: PlaceId = Field(description="The link leads to this place.")
    both_ways: bool = Field(default=False, description="The link can also be taken backwards.")
    length: Annotated[Miles, Field(ge=0.01)] = Field(
        default=1, description="This is in miles, or in days if the pack has no `travel` numbers."
    )
    terrain: TerrainId | None = Field(
        default=None, description="This applies while the crew is on the link."
    )
    region: RegionId | None = Field(default=None, description="This region begins with the link.")
    when: Condition | None = Field(
        default=None, description="The link is open only while this holds."
    )
    label: Label | None = Field(
        default=None, description="This names the way forward. It defaults to the place's name."
    )
    text: Lines = Field(default=(), description="This is told when the crew takes the way forward.")
    hazard: Title | None = Field(default=None, description="A fork shows this warning.")
    reward: Title | None = Field(default=None, description="A fork shows this reason to go.")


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
    regions: tuple[Region, ...] = Field(
        default=(), description="These are the stretches of the route. A run starts in the first."
    )
    places: tuple[Place, ...] = Field(min_length=1, description="A map starts at the first.")
    towns: tuple[Town, ...] = Field(default=(), description="These are places with a store.")
    crossings: tuple[Crossing, ...] = Field(
        default=(), description="These are places that may stop the crew."
    )
    links: tuple[Link, ...] = Field(
        default=(), max_length=MAX_LINKS, description="These join the places into a map."
    )
    home: PlaceId | None = Field(default=None, description="Forecasts follow the way back here.")
    fork: Lines = Field(
        default=lines_of(NP_("default", "Which way?")),
        description="This is the question at a fork.",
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


class Turning(Model):
    """A change that gives a crew at its refuge a reason to think again. It is told once."""

    id: Id
    when: Condition = Field(description="The crew is asked once this has come to hold.")
    text: Lines = Field(description="This says what has changed, in place of the refuge's text.")


class Refuge(Influence):
    """The shelter in which a run begins. Its modifiers apply until the crew sets out."""

    look: Traveller | None = Field(
        default=None, description="Pictures show this in place of the travellers."
    )
    activity: ActivityId = Field(description="Days at the refuge are spent on this.")
    title: Title
    text: Lines = Field(description="This asks whether to stay.")
    asks_again: tuple[Turning, ...] = Field(
        default=(),
        max_length=40,
        description="With these, only one of them or a new warning brings the question back.",
    )
    stay: Option = Field(description="This option keeps the crew at the refuge.")
    leave: Option = Field(description="This option sets out.")

    @model_validator(mode="after")
    def _stay_and_leave_are_available(self) -> Self:
        if not (self.stay.is_always_open and self.leave.is_always_open):
            raise ValueError(f'"stay" and "leave" must have {ALWAYS_OPEN}.')
        if not self.leave.outcome.sets_out:
            raise ValueError('The outcome of "leave" must have "sets_out": true.')
        return self
