"""A day's miles, wear, prices and meter changes, under all the influences that are in force."""

from engine.pack.game import Game
from engine.pack.schema.influences import Influence, Weather
from engine.pack.schema.meters import Meter
from engine.rules.model.position import Position
from engine.rules.model.rate_table import Rates as Rates
from engine.rules.model.rate_table import rate_table


def rates_now(position: Position) -> Rates:
    """Return the rates for the current pace, diet, hour, weather, terrain and order."""
    game = position.game
    food = game.food
    passing = (
        None if position.at_refuge else position.pace,
        game.no_food if food is not None and position.stock[food] <= 0.0 else position.diet,
        position.hour,
        position.weather,
        position.terrain,
        position.order,
    )
    table = position.rate_table
    rates = table.latest
    if rates is None or rates.passing != passing:
        rates = table.latest = Rates(game, table.factors, passing)
    return rates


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
    """Return new rates under these influences, which the caller may modify."""
    return Rates(
        game, rate_table(game, lasting).factors, (pace, diet, hour, weather, terrain, order)
    )


def pace_in_force(position: Position, pace: Influence | None) -> Influence | None:
    """Return the pace, or None for a crew that has yet to leave its refuge."""
    return None if position.at_refuge else pace


def diet_in_force(position: Position) -> Influence | None:
    """Return the crew's diet, or what replaces it while the food is gone."""
    game = position.game
    return game.no_food if game.food and position.stock[game.food] <= 0 else position.diet


def ending_for_meter(position: Position, meter: Meter) -> str:
    """Return the id of the ending that this meter would cause now.

    The boss, or an influence such as a band, can replace the meter's own ending.
    """
    replacements = [influence.modifiers.endings for influence in rates_now(position).influences]
    if position.arrived and position.game.boss:
        replacements.insert(0, position.game.boss.endings)
    assert meter.ending
    return next((each[meter.id] for each in replacements if meter.id in each), meter.ending)
