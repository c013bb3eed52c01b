"""The daily rates under one set of lasting influences, for each kind of day that comes.

The factors are always applied in the same order, because the rounding of floats depends on it.
"""

from dataclasses import dataclass
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.pack.schema.influences import Influence
from engine.rules.model.memoize import GameCache

CACHED_RATES: Final = 1 << 15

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


class RateTable:
    def __init__(self, game: Game, lasting: tuple[Influence, ...]) -> None:
        self.lasting = lasting
        self.by_day: dict[Passing, Rates] = {}
        self.extra_capacity = sum([each.modifiers.capacity for each in lasting])
        self._sheltered = game.content.refuge in lasting
        self._miles = [each.modifiers.miles for each in lasting if each.modifiers.miles != 1]
        self._dice = tuple([each for each in lasting if _modifies_every_roll(game, each)])
        self._daily: dict[tuple[Influence, ...], tuple[dict[str, float], float | None]] = {}
        self._wear = self._breakdown = self._prices = 1.0
        self._rest_heals = True
        for influence in lasting:
            self._wear *= influence.modifiers.wear
            self._breakdown *= influence.modifiers.breakdown
            self._prices *= influence.modifiers.prices
            self._rest_heals &= influence.modifiers.rest_heals

    def rates(self, game: Game, passing: Passing) -> Rates:
        return self.by_day.get(passing) or self._add(game, passing)

    def _add(self, game: Game, passing: Passing) -> Rates:
        miles, base_breakdown_chance = _journey_rates(game, passing[0], passing[3])
        for factor in self._miles:
            miles *= factor
        wear, breakdown, prices = self._wear, self._breakdown, self._prices
        influences, dice, rest_heals = self.lasting, self._dice, self._rest_heals
        moving_meters: tuple[Influence, ...] = ()
        for influence in passing:
            if influence is None or not influence.has_effects:
                continue
            modifiers = influence.modifiers
            influences += (influence,)
            miles *= modifiers.miles
            wear *= modifiers.wear
            breakdown *= modifiers.breakdown
            prices *= modifiers.prices
            rest_heals &= modifiers.rest_heals
            if modifiers.dice:
                dice += (influence,)
            if modifiers.daily or modifiers.drain or modifiers.degrees or modifiers.appetite != 1:
                moving_meters += (influence,)
        if moving_meters not in self._daily:
            self._daily[moving_meters] = _daily_changes(game, self.lasting + moving_meters)
        daily, feels_like = self._daily[moving_meters]
        miles = min(max(miles, game.travel.mpd_min), game.travel.mpd_max)
        rates = self.by_day[passing] = Rates(
            influences,
            dice,
            self._sheltered,
            miles,
            wear,
            base_breakdown_chance,
            breakdown,
            prices,
            feels_like,
            rest_heals,
            daily,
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


def _journey_rates(
    game: Game, pace: Influence | None, weather: Influence | None
) -> tuple[float, float]:
    """Return the journey's miles and chance of a breakdown, at this pace and in this weather."""
    travel, breaking = game.travel, game.journey.breakdown
    miles, chance = travel.mpd_base, breaking.base if breaking else 0.0
    if pace:
        miles *= travel.pace_factor.get(pace.id, 1.0)
        chance *= breaking.pace_factor.get(pace.id, 1.0) if breaking else 1.0
    if weather:
        miles *= travel.weather_factor.get(weather.id, 1.0)
        chance *= breaking.weather_factor.get(weather.id, 1.0) if breaking else 1.0
    return miles, chance


def _daily_changes(
    game: Game, influences: tuple[Influence, ...]
) -> tuple[dict[str, float], float | None]:
    """Return what a day adds to each meter, and how warm it feels if the pack has cold."""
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
    return daily, feels_like


def _modifies_every_roll(game: Game, influence: Influence) -> bool:
    is_personal = isinstance(influence, Character) or influence is game.content.party.hurt
    return bool(influence.modifiers.dice) and not is_personal
