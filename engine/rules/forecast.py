"""Estimates for planning. They allow for ordinary bad luck and know nothing of the streams."""

from dataclasses import dataclass
from math import ceil

from engine.pack.influences import Influence
from engine.rules.breakdown import breakdown_chance
from engine.rules.position import Position
from engine.rules.rates import rates_under
from engine.rules.stock import level
from engine.rules.travel import share_of_day
from engine.rules.wear import daily_wear


@dataclass(slots=True)
class Forecast:
    """How things would go on one pace and diet."""

    speed: float
    days_to_go: float
    arrival_day: int
    on_time: bool
    food_days: int
    days_to_town: int | None
    food_lasts: bool
    """Until the next town or, with none left, the end of the road."""
    breakdown_chance: float
    daily: dict[str, float]


def forecast(at: Position, pace: Influence, diet: Influence) -> Forecast:
    game = at.game
    rates = rates_under(game, at.lasting, pace, diet)
    speed = rates.miles * game.content.route.typical_progress
    lost = 0.0
    for activity in at.delays:
        lost += 1 - share_of_day(game, activity.kind)
    to_go = 0 if at.arrived else (game.distance - at.miles) / speed + lost
    town = game.next_town[at.next_milepost]
    to_town = None if town is None else ceil((town - at.miles) / speed + lost)

    daily = dict(rates.daily)
    daily[game.vehicle] = daily.get(game.vehicle, 0) - daily_wear(at, rates)
    eaten, last_day = -daily[game.food], game.content.calendar.last_day
    food_days = ceil(min(level(at, game.food) / eaten, last_day)) if eaten > 0 else last_day
    arrival_day = at.day + ceil(to_go)
    return Forecast(
        speed,
        to_go,
        arrival_day,
        arrival_day <= last_day,
        food_days,
        to_town,
        food_days >= (to_go if to_town is None else to_town),
        breakdown_chance(at, rates),
        daily,
    )
