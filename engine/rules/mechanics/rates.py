"""A day's miles, wear, prices and meter changes, under all the influences that are in force."""

from dataclasses import dataclass

from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.pack.schema.influences import Influence, Weather
from engine.pack.schema.journey import Breakdown
from engine.pack.schema.meters import Meter
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Position

CACHED_RATES = 1 << 14

_NO_BREAKDOWNS = Breakdown(base=0, beta=0)


@dataclass(frozen=True, slots=True)
class Rates:
    influences: tuple[Influence, ...]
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


def rates_now(position: Position) -> Rates:
    """Return the rates for the current pace, diet, hour, weather, terrain and order."""
    return rates_under(
        position.game,
        position.lasting,
        pace_in_force(position, position.pace),
        diet_in_force(position),
        position.hour,
        position.weather,
        position.terrain,
        position.order,
    )


@memoize_per_game(CACHED_RATES)
def rates_under(
    game: Game,
    lasting: tuple[Influence, ...],
    pace: Influence | None,
    diet: Influence | None,
    hour: Influence | None,
    weather: Weather | None = None,
    terrain: Influence | None = None,
    order: Influence | None = None,
) -> Rates:
    """Return the rates under these influences. The result is cached, so do not modify it."""
    travel, breaking = game.travel, game.journey.breakdown or _NO_BREAKDOWNS
    miles, base_breakdown_chance = travel.mpd_base, breaking.base
    if pace:
        miles *= travel.pace_factor.get(pace.id, 1)
        base_breakdown_chance *= breaking.pace_factor.get(pace.id, 1)
    if weather:
        miles *= travel.weather_factor.get(weather.id, 1)
        base_breakdown_chance *= breaking.weather_factor.get(weather.id, 1)

    influences = (*lasting, *filter(None, (pace, diet, hour, weather, terrain, order)))
    wear = breakdown = appetite = prices = 1.0
    degrees, rest_heals = 0.0, True
    daily = dict(game.daily_drain)
    additions: list[tuple[str, float]] = []
    for influence in influences:
        modifiers = influence.modifiers
        miles *= modifiers.miles
        wear *= modifiers.wear
        breakdown *= modifiers.breakdown
        appetite *= modifiers.appetite
        prices *= modifiers.prices
        degrees += modifiers.degrees
        rest_heals &= modifiers.rest_heals
        for meter, factor in modifiers.drain.items():
            daily[meter] = daily.get(meter, 0.0) * factor
        additions += modifiers.daily.items()
    feels_like = None
    if cold := game.content.cold:
        feels_like = cold.base + degrees
        chill = max(0, cold.comfortable - feels_like) * cold.per_degree
        additions.append((cold.meter, chill * game.meters[cold.meter].harm))
    if game.food:
        additions.append((game.food, -appetite))
    for meter, amount in additions:
        daily[meter] = daily.get(meter, 0.0) + amount
    miles = min(max(miles, travel.mpd_min), travel.mpd_max)
    return Rates(
        influences,
        tuple([each for each in influences if _modifies_every_roll(game, each)]),
        game.content.refuge in lasting,
        miles,
        wear,
        base_breakdown_chance,
        breakdown,
        prices,
        feels_like,
        rest_heals,
        daily,
    )


def ending_for_meter(position: Position, meter: Meter) -> str:
    """Return the id of the ending that this meter would cause now.

    The boss, or an influence such as a band, can replace the meter's own ending.
    """
    replacements = [influence.modifiers.endings for influence in rates_now(position).influences]
    if position.arrived and position.game.boss:
        replacements.insert(0, position.game.boss.endings)
    assert meter.ending
    return next((each[meter.id] for each in replacements if meter.id in each), meter.ending)


def pace_in_force(position: Position, pace: Influence | None) -> Influence | None:
    """Return the pace, or None for a crew that has yet to leave its refuge."""
    return None if position.at_refuge else pace


def diet_in_force(position: Position) -> Influence | None:
    """Return the crew's diet, or what replaces it while the food is gone."""
    game = position.game
    return game.content.no_food if game.food and position.stock[game.food] <= 0 else position.diet


def _modifies_every_roll(game: Game, influence: Influence) -> bool:
    is_personal = isinstance(influence, Character) or influence is game.content.party.hurt
    return bool(influence.modifiers.dice) and not is_personal
