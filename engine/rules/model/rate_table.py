"""The daily rates under one set of lasting influences, for each kind of day that comes.

The factors are always applied in the same order, because the rounding of floats depends on it.
"""

from dataclasses import dataclass
from math import inf, prod
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.pack.schema.influences import Influence, Modifiers
from engine.pack.schema.meters import Meter
from engine.rules.model.memoize import GameCache, memoize_per_game

CACHED_RATES: Final = 1 << 15
CACHED_PARTS: Final = 1 << 13

WARNING_DAYS: Final = 5
"""A clock warns of whatever would end the run within this many days."""

Passing = tuple[Influence | None, ...]
"""These are a day's pace, diet, hour, weather, terrain and order, in that order."""


@dataclass(slots=True)
class Rates:
    """Rates are cached and shared, so do not modify them."""

    influences: tuple[Influence, ...]
    """The influences in force that have effects."""
    dice: tuple[Influence, ...]
    """The influences that modify every roll. A character's own are not among them."""
    sheltered: bool
    """Whether the crew is at its refuge, where its vehicle does not wear."""
    miles: float
    """The miles that a full day of travel covers."""
    wear: float
    base_breakdown_chance: float
    """The chance that a vehicle with no wear breaks down, before the `breakdown` factor."""
    breakdown: float
    prices: float
    feels_like: float | None
    rest_heals: bool
    daily: dict[str, float]
    """What a day adds to each meter, apart from wear and rest. A normal day's meals use 1 food."""
    is_gentle: bool
    """Whether no fatal meter could lose its `calm_margin` within `WARNING_DAYS` such days."""


class _Factors:
    """The modifiers of some influences, without those that change nothing."""

    def __init__(self, game: Game, influences: tuple[Influence, ...]) -> None:
        each = [influence.modifiers for influence in influences]
        self.influences = influences
        self.dice = tuple([one for one in influences if _modifies_every_roll(game, one)])
        self.miles = [one.miles for one in each if one.miles != 1]
        self.wear = [one.wear for one in each if one.wear != 1]
        self.breakdown = [one.breakdown for one in each if one.breakdown != 1]
        self.prices = [one.prices for one in each if one.prices != 1]
        self.rest_heals = all(one.rest_heals for one in each)
        self.moving_meters = tuple([one for one in influences if _moves_meters(one.modifiers)])


class RateTable:
    def __init__(self, game: Game, lasting: tuple[Influence, ...]) -> None:
        self.lasting = lasting
        self.by_day: dict[Passing, Rates] = {}
        self.extra_capacity = sum([each.modifiers.capacity for each in lasting])
        self._sheltered = game.content.refuge in lasting
        self._factors = _Factors(game, lasting)

    def rates(self, game: Game, passing: Passing) -> Rates:
        return self.by_day.get(passing) or self._add(game, passing)

    def _add(self, game: Game, passing: Passing) -> Rates:
        ours, travel = self._factors, game.travel
        miles, base_breakdown_chance, theirs = _passing_factors(game, passing)
        miles = prod(ours.miles + theirs.miles, start=miles)
        wear = prod(ours.wear + theirs.wear, start=1.0)
        daily, feels_like, most_wear = _daily_changes(
            game, ours.moving_meters + theirs.moving_meters
        )
        rates = self.by_day[passing] = Rates(
            ours.influences + theirs.influences,
            ours.dice + theirs.dice,
            self._sheltered,
            min(max(miles, travel.mpd_min), travel.mpd_max),
            wear,
            base_breakdown_chance,
            prod(ours.breakdown + theirs.breakdown, start=1.0),
            prod(ours.prices + theirs.prices, start=1.0),
            feels_like,
            ours.rest_heals and theirs.rest_heals,
            daily,
            wear < most_wear,
        )
        _tables.count_one_more()
        return rates


_tables: Final[GameCache[RateTable]] = GameCache(CACHED_RATES)


def rate_table(game: Game, lasting: tuple[Influence, ...]) -> RateTable:
    table = _tables.get(game, lasting)
    if table is None:
        table = RateTable(game, lasting)
        _tables.put(game, lasting, table)
    return table


@memoize_per_game(CACHED_PARTS)
def _daily_changes(
    game: Game, influences: tuple[Influence, ...]
) -> tuple[dict[str, float], float | None, float]:
    """Return what a day adds to each meter, how warm it feels, and the most gentle wear."""
    appetite, degrees, daily = 1.0, 0.0, game.daily_drain.copy()
    additions: list[tuple[str, float]] = []
    for influence in influences:
        modifiers = influence.modifiers
        appetite *= modifiers.appetite
        degrees += modifiers.degrees
        if modifiers.drain:
            for meter, factor in modifiers.drain.items():
                daily[meter] = daily.get(meter, 0.0) * factor
        additions += modifiers.daily.items()
    feels_like: float | None = None
    if cold := game.content.cold:
        feels_like = cold.base + degrees
        chill = max(0.0, cold.comfortable - feels_like) * cold.per_degree
        additions.append((cold.meter, chill * game.meters[cold.meter].harm))
    if game.food:
        additions.append((game.food, -appetite))
    for meter, amount in additions:
        daily[meter] = daily.get(meter, 0.0) + amount
    return daily, feels_like, _most_gentle_wear(game, daily)


def _modifies_every_roll(game: Game, influence: Influence) -> bool:
    is_personal = isinstance(influence, Character) or influence is game.content.party.hurt
    return bool(influence.modifiers.dice) and not is_personal


def calm_margin(meter: Meter) -> float:
    """Return how far from its worst a fatal meter must be to have no clock at gentle rates."""
    return meter.max / 8


@memoize_per_game(CACHED_PARTS)
def _passing_factors(game: Game, passing: Passing) -> tuple[float, float, _Factors]:
    """Return the journey's miles and chance of a breakdown on such a day, and the day's factors."""
    travel, breaking, pace, weather = game.travel, game.journey.breakdown, passing[0], passing[3]
    miles, chance = travel.mpd_base, breaking.base if breaking else 0.0
    if pace:
        miles *= travel.pace_factor.get(pace.id, 1.0)
        chance *= breaking.pace_factor.get(pace.id, 1.0) if breaking else 1.0
    if weather:
        miles *= travel.weather_factor.get(weather.id, 1.0)
        chance *= breaking.weather_factor.get(weather.id, 1.0) if breaking else 1.0
    return miles, chance, _Factors(game, tuple([p for p in passing if p and p.has_effects]))


def _most_gentle_wear(game: Game, daily: dict[str, float]) -> float:
    """Return the factor of wear below which these rates are gentle. It is 0 if they never are."""
    # A crew that gains food may be on another diet tomorrow.
    most = 0.0 if game.food and daily[game.food] > 0 else inf
    for meter in game.fatal_meters:
        spare = calm_margin(meter) / WARNING_DAYS - daily.get(meter.id, 0.0) * meter.harm
        if spare <= 0:
            return 0.0
        if meter.id == game.vehicle and game.most_wear:
            most = min(most, spare / game.most_wear)
    return most


def _moves_meters(modifiers: Modifiers) -> bool:
    return bool(modifiers.daily or modifiers.drain or modifiers.degrees or modifiers.appetite != 1)
