"""Estimates for planning. They allow for ordinary bad luck and know nothing of the streams."""

import math
from dataclasses import dataclass

from engine.pack.influences import Influence
from engine.pack.road import Town
from engine.rules.breakdown import breakdown_chance
from engine.rules.rates import fold, lasting_influences
from engine.rules.state import State
from engine.rules.tick import daily_changes
from engine.rules.travel import full_day, share_of_day
from engine.rules.wear import daily_wear


@dataclass(frozen=True, slots=True)
class Forecast:
    """How things would go on one pace and diet."""

    arrival_day: int
    on_time: bool
    food_days: int
    days_to_town: int | None
    food_lasts: bool
    """Until the next town or, with none left, the end of the road."""
    breakdown_chance: float
    daily: dict[str, float]


def forecast(state: State, pace: Influence, diet: Influence) -> Forecast:
    game, content = state.game, state.game.content
    rates = fold(game, [*lasting_influences(state), pace, diet])
    speed = full_day(game, pace, None, rates) * content.route.typical_progress
    lost = 0.0
    for activity in state.delays:
        lost += 1 - share_of_day(game, activity.kind)

    def days_to(mile: float) -> int:
        return math.ceil((mile - state.miles) / speed + lost) if mile > state.miles else 0

    ahead = game.mileposts[state.next_milepost :]
    to_town = next((days_to(mile) for mile, stop in ahead if isinstance(stop, Town)), None)
    to_end = days_to(game.distance)
    daily = daily_changes(state, rates)
    eaten = -daily[content.roles.food]
    food_days = content.calendar.last_day
    if eaten > 0:
        food_days = math.ceil(min(state.stock[content.roles.food] / eaten, food_days))
    vehicle = content.roles.vehicle
    daily[vehicle] = daily.get(vehicle, 0) - daily_wear(state, rates)
    return Forecast(
        arrival_day=state.day + to_end,
        on_time=state.day + to_end <= content.calendar.last_day,
        food_days=food_days,
        days_to_town=to_town,
        food_lasts=food_days >= (to_end if to_town is None else to_town),
        breakdown_chance=breakdown_chance(state, pace, None, rates),
        daily=daily,
    )
