"""Fair warning: the clocks that a prompt shows, and stopping short when it showed none."""

import math

from engine.pack.stock import Meter
from engine.rules.events import Event, StoppedShort
from engine.rules.prompts import Clock
from engine.rules.rates import rates_now
from engine.rules.state import State
from engine.rules.stock import lowest, margin
from engine.rules.tick import daily_changes
from engine.rules.wear import daily_wear

WARNING_DAYS = 5


def clocks(state: State) -> tuple[Clock, ...]:
    """Whatever would end the run within `WARNING_DAYS` days like today, or at its next loss."""
    content = state.game.content
    rates = rates_now(state)
    changes = daily_changes(state, rates)
    vehicle = content.roles.vehicle
    changes[vehicle] = changes.get(vehicle, 0) - daily_wear(state, rates)

    found = []
    for meter in state.game.fatal_meters:
        loss, left = changes.get(meter.id, 0) * meter.harm, margin(state, meter)
        running_out = loss > 0 and left <= loss * WARNING_DAYS and not lowest(state, meter.id)
        days = math.ceil(left / loss) if running_out and not state.arrived else None
        if days is not None or meter.id in state.last_chance:
            found.append(Clock(meter.id, days, meter.id in state.last_chance))
    days_left = content.calendar.last_day - state.day
    if days_left <= WARNING_DAYS and not state.arrived:
        found.append(Clock(None, days_left))
    return tuple(found)


def stop_short(state: State, meter: Meter, events: list[Event]) -> None:
    state.stock[meter.id] = meter.worst - meter.harm
    state.last_chance.add(meter.id)
    state.alarm = True
    events.append(StoppedShort(meter))
