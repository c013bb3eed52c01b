"""Warnings that the run is about to end.

A prompt shows a clock for each meter, and for the calendar, that could soon end the run. A meter
that reaches its worst without such a warning stops one point short.
"""

import math

from engine.pack.schema.meters import Meter
from engine.rules.day.wear import daily_wear
from engine.rules.mechanics.rates import Rates, rates_now
from engine.rules.mechanics.stock import minimum_level
from engine.rules.model.events import Event, StoppedShort
from engine.rules.model.position import Position
from engine.rules.model.prompts import Clock
from engine.rules.model.state import State

WARNING_DAYS = 5


def running_clocks(state: Position) -> tuple[Clock, ...]:
    """Return a clock for everything that would end the run within `WARNING_DAYS` days like today.

    A meter that has stopped short has a clock too, because its next loss can end the run.
    """
    game, rates = state.game, rates_now(state)
    found: tuple[Clock, ...] = ()
    for meter in game.fatal_meters:
        name = meter.id
        if (days := _days_to_worst(state, meter, rates)) <= WARNING_DAYS:
            found += (Clock(name, math.ceil(days), name in state.last_chance),)
        elif name in state.last_chance:
            found += (Clock(name, None, last_chance=True),)
    days_left = game.last_day - state.day
    if days_left <= WARNING_DAYS and game.last_day_is_fatal and not state.arrived:
        found += (Clock(None, days_left),)
    return found


def daily_change(position: Position, meter: Meter, rates: Rates) -> float:
    """Return what a day of travel at these rates adds to a meter, wear included."""
    change = rates.daily.get(meter.id, 0.0)
    return change - daily_wear(position, rates) if meter.id == position.game.vehicle else change


def _days_to_worst(position: Position, meter: Meter, rates: Rates) -> float:
    """Return the days until the meter is at its worst, or infinity if it is not heading there."""
    change = daily_change(position, meter, rates)
    days = (meter.worst - position.stock[meter.id]) / change if change else 0
    return (
        days
        if days > 0 and not position.arrived and not minimum_level(position, meter.id)
        else math.inf
    )


def stop_short(state: State, meter: Meter, events: list[Event]) -> None:
    """Hold a meter one point from its worst, and end the leg so that the crew is warned."""
    state.stock[meter.id] = meter.worst - meter.harm
    state.last_chance |= {meter.id}
    state.alarm = True
    events.append(StoppedShort(meter))
