"""Warnings that the run is about to end.

A prompt shows a clock for each meter, and for the calendar, that could soon end the run. A meter
that reaches its worst without such a warning stops one point short.
"""

import math

from engine.pack.schema.base import ACCUSATION
from engine.pack.schema.meters import Meter
from engine.rules.day.wear import daily_wear
from engine.rules.mechanics.bands import is_calm
from engine.rules.mechanics.rates import Rates, rates_now
from engine.rules.mechanics.stock import minimum_level
from engine.rules.model.daily_changes import WARNING_DAYS
from engine.rules.model.events import Event, StoppedShort
from engine.rules.model.position import Position
from engine.rules.model.prompts import Clock
from engine.rules.model.state import State


def running_clocks(position: Position) -> tuple[Clock, ...]:
    """Return a clock for everything that would end the run within `WARNING_DAYS` days like today.

    A meter that has stopped short has a clock too, because its next loss can end the run.
    """
    game, rates = position.game, rates_now(position)
    is_quiet = rates.is_gentle and not position.last_chance and is_calm(position)
    found = () if is_quiet else _meter_clocks(position, rates)
    days_left = game.last_day - position.day
    if days_left <= WARNING_DAYS and not position.arrived and _last_day_is_fatal(position):
        found += (Clock(None, days_left),)
    return found


def _last_day_is_fatal(position: Position) -> bool:
    """Return whether the last day can lose the run without another vote."""
    calendar = position.game.content.calendar
    ends_in_accusation = calendar is not None and calendar.scene == ACCUSATION
    return position.game.last_day_is_fatal or (ends_in_accusation and not position.case.is_open)


def _meter_clocks(position: Position, rates: Rates) -> tuple[Clock, ...]:
    game, stock = position.game, position.stock
    daily, vehicle, last_chance = rates.daily, game.vehicle, position.last_chance
    found: tuple[Clock, ...] = ()
    for name, worst, _ in game.fatal_levels:
        change = daily.get(name, 0.0)
        if name == vehicle:
            change -= daily_wear(position, rates)
        days = (worst - stock[name]) / change if change else 0.0
        if 0 < days <= WARNING_DAYS and not (position.arrived or minimum_level(position, name)):
            found += (Clock(name, math.ceil(days), name in last_chance),)
        elif name in last_chance:
            found += (Clock(name, None, last_chance=True),)
    return found


def daily_change(position: Position, meter: Meter, rates: Rates) -> float:
    """Return what a day of travel at these rates adds to a meter, wear included."""
    change = rates.daily.get(meter.id, 0.0)
    return change - daily_wear(position, rates) if meter.id == position.game.vehicle else change


def stop_short(state: State, meter: Meter, events: list[Event]) -> None:
    """Hold a meter one point from its worst, and end the leg so that the crew is warned."""
    state.stock[meter.id] = meter.worst - meter.harm
    state.last_chance |= {meter.id}
    state.alarm = True
    events.append(StoppedShort(meter))
