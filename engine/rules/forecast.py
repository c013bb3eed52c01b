"""Estimates of arrival, food and wear, for planning.

They allow for ordinary bad luck and never read the random streams, so players may see them.
"""

from dataclasses import dataclass
from math import ceil
from typing import Literal

from engine.pack.schema.influences import Influence
from engine.rules.day.breakdown import breakdown_chance
from engine.rules.day.travel import share_of_day
from engine.rules.day.wear import daily_wear
from engine.rules.mechanics.rates import Rates, pace_in_force, rates_under
from engine.rules.mechanics.stock import level
from engine.rules.model.position import Position

Target = Literal["goal", "home", "help"]
"""A crew at its refuge waits for "help", which comes when a meter reaches its goal."""

UNREACHABLE_DAYS = 10_000
"""This is more days than any calendar has. It stands for a goal that is never reached."""


@dataclass(slots=True)
class Forecast:
    """An estimate of how the run would go on one pace and diet."""

    target: Target | None
    """What arriving means. With None, the days to go are only those to the next place, if any."""
    speed: float
    days_to_go: float
    arrival_day: int
    on_time: bool
    appetite: float
    """The food that a day uses."""
    food_days: int
    days_to_town: int | None
    food_lasts: bool
    """Whether the food lasts to the next town, or to the end of the road if no town is left."""
    breakdown_chance: float
    daily: dict[str, float]


def forecast(position: Position, pace: Influence | None, diet: Influence | None) -> Forecast:
    game, road = position.game, position.road
    rates = position.rate_table.rates(
        game, (pace_in_force(position, pace), diet, game.average_hour, None, None, None)
    )
    speed, lost = _speed_and_days_lost(position, rates, pace, diet)
    for activity in position.delays:
        lost += 1 - share_of_day(game, activity.kind)
    to_go = 0 if position.arrived else _days_to_mile(position, road.distance, speed, lost)
    town = road.next_town[position.next_milepost]
    to_town = None if town is None else ceil(_days_to_mile(position, town, speed, lost))
    if rates.sheltered:
        to_go, to_town = days_to_goal(position, rates.daily), None
    daily = dict(rates.daily)
    if game.vehicle:
        daily[game.vehicle] = daily.get(game.vehicle, 0) - daily_wear(position, rates)
    appetite, food_days = -daily[game.food] if game.food else 0, game.last_day
    if game.food and appetite > 0:
        food_days = ceil(min(level(position, game.food) / appetite, game.last_day))
    arrival_day = position.day + ceil(to_go)
    return Forecast(
        "help" if rates.sheltered else _end_of_road(position),
        speed,
        to_go,
        arrival_day,
        arrival_day <= game.last_day,
        appetite,
        food_days,
        to_town,
        food_days >= (to_go if to_town is None else to_town),
        breakdown_chance(position, rates),
        daily,
    )


def _end_of_road(position: Position) -> Target | None:
    road, graph = position.road, position.game.graph
    if road.leads_to_goal:
        return "goal"
    if graph is None:
        return None
    end = road.ways[-1].to if road.ways else graph.start
    return "home" if end.id == graph.route.home else None


def _speed_and_days_lost(
    position: Position, rates: Rates, pace: Influence | None, diet: Influence | None
) -> tuple[float, float]:
    """Return the long-run miles a day, and the days that temporary notes will cost."""
    game, lost = position.game, 0.0
    lapsing = {game.notes[name]: last for name, last in position.notes.items() if last is not None}
    if lapsing:
        lasting = tuple([each for each in position.lasting if each not in lapsing])
        rates = rates_under(game, lasting, pace, diet, game.average_hour)
        for note, last_day in lapsing.items():
            lost += (1 - note.modifiers.miles) * (last_day - position.day)
    route = game.content.route
    return rates.miles * route.typical_progress if route else rates.miles, lost


def _days_to_mile(position: Position, mile: float, speed: float, lost: float) -> float:
    """Return the days needed to reach a mile. A negative `lost` can at most halve them."""
    days = position.road.days_between(position.miles, mile, speed)
    return max(days + lost, days / 2)


def days_to_goal(position: Position, daily: dict[str, float]) -> float:
    """Return the days until the first meter reaches its goal at these daily rates."""
    waits = [
        (meter.max - level(position, meter.id)) / daily[meter.id]
        for meter in position.game.goal_meters
        if daily.get(meter.id, 0) > 0
    ]
    return min((UNREACHABLE_DAYS, *waits))
