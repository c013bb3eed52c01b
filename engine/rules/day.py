"""A day, in order."""

from engine.rules.breakdown import roll_breakdown
from engine.rules.dawn import dawn
from engine.rules.encounter import roll_encounter
from engine.rules.events import DayRecord
from engine.rules.gates import pass_gates
from engine.rules.mileposts import pass_mileposts
from engine.rules.rates import rates_now
from engine.rules.state import State
from engine.rules.tick import tick
from engine.rules.travel import travel
from engine.rules.wear import wear


def play_day(state: State) -> DayRecord:
    day = dawn(state)
    rates = rates_now(state)
    day.feels_like = rates.feels_like
    travel(state, day, rates)
    wear(state, day, rates)
    roll_breakdown(state, day, rates)
    pass_mileposts(state, day)
    roll_encounter(state, day)
    tick(state, day, rates)
    pass_gates(state, day)
    day.stock = state.stock.copy()
    return day
