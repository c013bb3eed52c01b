"""A pack's content: every file outside `journey/`, merged into one document."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from engine.pack.base import (
    Chance,
    Count,
    Days,
    DietId,
    Factor,
    FamilyId,
    Id,
    Label,
    Lines,
    MeterId,
    Model,
    Name,
    PaceId,
    Rate,
    Sentence,
    StrategyId,
    Title,
)
from engine.pack.finale import Boss, Calendar, Endgame, Ending, Score
from engine.pack.guards import Balance
from engine.pack.influences import (
    Hour,
    Influence,
    Note,
    Order,
    Persona,
    Situation,
    Terrain,
    Weather,
)
from engine.pack.looks import Traveller
from engine.pack.road import Refuge, Route, Season, Store
from engine.pack.scenes import Activity, Camp, Card, Part, Sides
from engine.pack.stock import Item, Meter
from engine.pack.story import Mystery, Remembering

PACK_FORMAT = 1
LONGEST_LEG_DAYS = 30
ROAD_OPTIONS = DRIVE_ON, CHANGE_PACE, CHANGE_DIET = "drive", "pace", "diet"


class Defaults(Model):
    family: FamilyId
    strategy: StrategyId
    pace: PaceId
    diet: DietId
    leg_days: int = Field(default=7, ge=1, le=LONGEST_LEG_DAYS)


class Roles(Model):
    """The meters that the rules treat specially."""

    food: MeterId
    money: MeterId | None = Field(default=None, description="Without one, carts are free.")
    vehicle: MeterId = Field(description="What travel wears down.")


class Words(Model):
    day: Label = "day"
    days: Label = "days"
    weight: Label = "lb"
    degrees: Label = "°F"
    travellers: Label = "the van"
    driver: Label = "driver"
    pace: Label = "pace"
    diet: Label = "diet"
    wear: Label = "wear"
    breakdowns: Label = "breakdowns"
    town: Label = "town"


class Dice(Model):
    mode: Literal["over", "under"]
    sides: Sides
    skills: tuple[Id, ...] = ()


class Opening(Model):
    intro: Sentence
    title: Title
    text: Sentence


class OpenRoad(Model):
    title: Title
    lines: Lines
    drive_label: Label
    drive_lines: Lines
    pace_text: Lines
    diet_text: Lines


class Skies(Model):
    longest_extreme: Count
    persistence: Factor = Field(gt=0, description="Scales the weight of yesterday's weather.")


class Cold(Model):
    """It feels like `base` plus every influence's `degrees`, and that moves a meter each day."""

    meter: MeterId
    base: Rate
    comfortable: Rate
    per_degree: Factor = Field(description="Lost for each degree below `comfortable`.")


class Decrees(Model):
    label: Label
    chance: Chance
    cooldown: Count


class Encounters(Model):
    chance: Chance
    cooldown: Count
    history: Count
    no_repeat: Count
    crowded_at: Count
    crowded_factor: Factor


class Content(Model):
    format: Literal[1]
    name: Name
    title: Title
    traveller: Traveller = "van"
    typical_turns: Days = Field(default=50, description="For saying how long a run lasts.")
    defaults: Defaults
    roles: Roles
    words: Words = Words()
    dice: Dice
    calendar: Calendar
    opening: Opening
    open_road: OpenRoad
    meters: tuple[Meter, ...] = Field(max_length=16)
    items: tuple[Item, ...] = Field(default=(), max_length=32)
    personas: tuple[Persona, ...] = Field(min_length=1, max_length=6)
    situations: tuple[Situation, ...] = Field(default=(), max_length=16)
    paces: tuple[Influence, ...] = Field(max_length=5, description="Slowest first.")
    diets: tuple[Influence, ...] = Field(max_length=5, description="Leanest first.")
    no_food: Influence = Field(description="Stands in for the diet when the food is gone.")
    weather: tuple[Weather, ...] = Field(min_length=1)
    skies: Skies
    seasons: tuple[Season, ...] = Field(min_length=1, max_length=12)
    hours: tuple[Hour, ...] = Field(default=(), max_length=24, description="One a day, in turn.")
    cold: Cold | None = None
    terrain: tuple[Terrain, ...]
    orders: tuple[Order, ...] = ()
    decrees: Decrees
    notes: tuple[Note, ...] = ()
    activities: tuple[Activity, ...]
    route: Route
    refuge: Refuge | None = None
    store: Store
    parts: tuple[Part, ...] = ()
    camps: tuple[Camp, ...] = ()
    encounters: Encounters
    cards: tuple[Card, ...] = Field(default=(), max_length=2000)
    mystery: Mystery | None = None
    remembering: Remembering | None = None
    endgames: tuple[Endgame, ...] = ()
    boss: Boss
    endings: tuple[Ending, ...]
    score: Score
    balance: Balance | None = None

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        store, route, refuge = self.store, self.route, self.refuge
        groups: dict[str, Iterable[Any]] = {
            "meters and items": (*self.meters, *self.items),
            "the store's options": (*store.carts, store.rest, store.leave),
            "outfitting's options": (*store.carts, store.outfitting.leave),
            "towns and crossings": (*route.towns, *route.crossings),
            "regions": route.regions,
            "the boss's rounds": self.boss.rounds,
            "the suspects": self.mystery.suspects if self.mystery else (),
            "the traits": self.mystery.traits if self.mystery else (),
            "the plans": self.balance.plans if self.balance else (),
            "the refuge's options": (refuge.stay, refuge.leave, *self.camps) if refuge else (),
        } | {name: value for name, value in vars(self).items() if isinstance(value, tuple)}
        del groups["endgames"]
        for name, entries in groups.items():
            _refuse_repeats(name, (entry.id for entry in entries))
        _refuse_repeats("the open road's options", (*ROAD_OPTIONS, *(c.id for c in self.camps)))
        for town in route.towns:
            _refuse_repeats(f"the carts of {town.name}", town.carts)
        _refuse_repeats("outfitting's carts", store.outfitting.carts)
        return self

    @model_validator(mode="after")
    def _carts_hold_priced_goods(self) -> Self:
        priced = {good.id for good in (*self.meters, *self.items) if good.price}
        for cart in self.store.carts:
            _refuse_repeats(f'the cart "{cart.id}"', (purchase.good for purchase in cart.goods))
            for purchase in cart.goods:
                if self.roles.money and purchase.good not in priced:
                    raise ValueError(f'The cart "{cart.id}" holds "{purchase.good}", unpriced.')
        return self

    @model_validator(mode="after")
    def _personas_start_alive(self) -> Self:
        for persona in self.personas:
            for stock in (*self.meters, *self.items):
                start = persona.start.get(stock.id, stock.start)
                for level in (start, *(start + s.change.get(stock.id, 0) for s in self.situations)):
                    dead = isinstance(stock, Meter) and stock.ending and level == stock.worst
                    if dead or not 0 <= level <= stock.max:
                        raise ValueError(f'"{persona.id}" cannot start with {level} {stock.id}.')
        return self

    @model_validator(mode="after")
    def _the_mystery_is_met_on_the_road(self) -> Self:
        if self.mystery and not 0 < self.mystery.mile < self.route.length:
            raise ValueError(f"The mystery's mile must lie between 0 and {self.route.length:g}.")
        return self

    @model_validator(mode="after")
    def _a_streak_can_always_break(self) -> Self:
        calm = [weather.id for weather in self.weather if not weather.extreme]
        for region in self.route.regions:
            for season in self.seasons:
                if not any(region.weather.get(w, 0) * season.weather.get(w, 1) for w in calm):
                    raise ValueError(f'"{region.id}" has only extreme weather in "{season.id}".')
        return self


def _refuse_repeats(where: str, ids: Iterable[str]) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f'The id "{name}" is used {count} times in {where}.')
