"""The order of the steps in a day."""

from engine.rules.day.breakdown import roll_breakdown
from engine.rules.day.dawn import dawn
from engine.rules.day.encounter import roll_encounter
from engine.rules.day.endings import check_endings
from engine.rules.day.mileposts import pass_mileposts
from engine.rules.day.travel import travel
from engine.rules.day.upkeep import apply_upkeep
from engine.rules.day.wear import wear
from engine.rules.mechanics.rates import rates_now
from engine.rules.model.events import DayRecord
from engine.rules.model.state import State


def play_day(state: State) -> DayRecord:
    """Play one day and return its record."""
    day = dawn(state)
    rates = rates_now(state)
    day.feels_like = rates.feels_like
    travel(state, day, rates)
    wear(state, day.kind, rates)
    roll_breakdown(state, day, rates)
    pass_mileposts(state, day.events)
    roll_encounter(state, day)
    apply_upkeep(state, day.activity, rates, day.events)
    check_endings(state, day)
    day.stock = state.stock.copy()
    return day
