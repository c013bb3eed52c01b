"""A pack's content: every file outside `journey/`, merged into one document."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from engine.pack.base import (
    Chance,
    Count,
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
    Sentence,
    StrategyId,
    Title,
)
from engine.pack.finale import Boss, Calendar, Endgame, Ending, Score
from engine.pack.guards import Balance
from engine.pack.influences import Influence, Note, Order, Persona, Weather
from engine.pack.road import Route, Season, Store
from engine.pack.scenes import Activity, Camp, Card, Part, Sides
from engine.pack.stock import Item, Meter

PACK_FORMAT = 1
ROAD_OPTIONS = DRIVE_ON, CHANGE_PACE, CHANGE_DIET = "drive", "pace", "diet"


class Defaults(Model):
    family: FamilyId
    strategy: StrategyId
    pace: PaceId
    diet: DietId


class Roles(Model):
    """The meters that the rules treat specially."""

    food: MeterId
    money: MeterId
    vehicle: MeterId


class Words(Model):
    day: Label = "day"
    days: Label = "days"
    weight: Label = "lb"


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
    pace_text: Sentence
    diet_text: Sentence


class Skies(Model):
    longest_extreme: Count
    persistence: Factor = Field(gt=0, description="Scales the weight of yesterday's weather.")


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
    paces: tuple[Influence, ...] = Field(max_length=5, description="Slowest first.")
    diets: tuple[Influence, ...] = Field(max_length=5, description="Leanest first.")
    no_food: Influence = Field(description="Stands in for the diet when the food is gone.")
    weather: tuple[Weather, ...] = Field(min_length=1)
    skies: Skies
    seasons: tuple[Season, ...] = Field(min_length=1, max_length=12)
    terrain: tuple[Influence, ...]
    orders: tuple[Order, ...] = ()
    decrees: Decrees
    notes: tuple[Note, ...] = ()
    activities: tuple[Activity, ...]
    route: Route
    store: Store
    parts: tuple[Part, ...] = ()
    camps: tuple[Camp, ...] = ()
    encounters: Encounters
    cards: tuple[Card, ...] = Field(default=(), max_length=2000)
    endgames: tuple[Endgame, ...] = ()
    boss: Boss
    endings: tuple[Ending, ...]
    score: Score
    balance: Balance | None = None

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        store, route = self.store, self.route
        groups: dict[str, Iterable[Any]] = {
            "meters and items": (*self.meters, *self.items),
            "the store's options": (*store.carts, store.rest, store.leave),
            "outfitting's options": (*store.carts, store.outfitting.leave),
            "towns and crossings": (*route.towns, *route.crossings),
            "regions": route.regions,
            "the boss's rounds": self.boss.rounds,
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
                if purchase.good not in priced:
                    raise ValueError(f'The cart "{cart.id}" holds "{purchase.good}", unpriced.')
        return self

    @model_validator(mode="after")
    def _personas_start_alive(self) -> Self:
        for persona in self.personas:
            for stock in (*self.meters, *self.items):
                start = persona.start.get(stock.id, stock.start)
                dead = isinstance(stock, Meter) and stock.ending and start == stock.worst
                if dead or start > stock.max:
                    raise ValueError(f'"{persona.id}" cannot start with {start} {stock.id}.')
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
