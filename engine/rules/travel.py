"""Steps 2 and 3: how far the day goes, and what kind of day it is."""

from engine.pack.game import Game
from engine.rules.endgame import forbids_stop
from engine.rules.events import DayKind, DayRecord, Marked
from engine.rules.rates import Rates
from engine.rules.state import State


def travel(state: State, day: DayRecord, rates: Rates) -> None:
    game = state.game
    day.miles = rates.miles
    if state.arrived or state.delays:
        _spend_otherwise(state, day)
        day.miles *= share_of_day(game, day.kind)
    if state.miles + day.miles < game.distance:
        state.miles += day.miles
    else:
        day.miles = game.distance - state.miles
        state.miles, state.arrived = game.distance, True
    day.odometer = state.miles


def share_of_day(game: Game, kind: DayKind) -> float:
    if kind == "Travel":
        return 1
    return game.journey.partial_ratio if kind == "Partial" else 0


def _spend_otherwise(state: State, day: DayRecord) -> None:
    if state.arrived:
        day.activity, day.kind = (
            state.game.activities[state.game.content.boss.activity],
            "NonTravel",
        )
        return
    day.activity = state.delays.pop(0)
    day.kind = day.activity.kind
    if day.kind == "NonTravel":
        if forbids_stop(state):
            day.kind = "Partial"
            day.events.append(Marked("kept_moving"))
        else:
            state.full_stops.append(state.day)
