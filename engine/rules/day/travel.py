"""Steps 2 and 3 of a day: decide what kind of day it is and how far the crew moves."""

from engine.pack.game import Game
from engine.pack.schema.scenes import Activity
from engine.rules.day.endgame import forbids_stop
from engine.rules.mechanics.rates import Rates
from engine.rules.model.events import DayKind, DayRecord, Marked
from engine.rules.model.position import Position
from engine.rules.model.state import State


def travel(state: State, day: DayRecord, rates: Rates) -> None:
    game, road = state.game, state.road
    if state.arrived or state.delays or state.is_halted:
        day.activity, day.kind = next_activity(state)
        if day.kind == "NonTravel" and not (state.arrived or state.is_halted):
            _stop_for_the_day(state, day)
    day.odometer = state.miles
    if day.kind == "NonTravel":
        return
    day.miles = rates.miles * share_of_day(game, day.kind)
    state.travel_days += day.kind == "Travel"
    state.partial_days += day.kind == "Partial"
    if road.profile and day.miles:
        effort = road.profile.effort_to(state.miles) + day.miles
        day.miles = road.profile.mile_after(effort) - state.miles
    halt = road.next_halt[state.next_milepost]
    if state.miles + day.miles < halt:
        state.miles += day.miles
    else:
        day.miles = halt - state.miles
        state.miles, state.arrived = halt, road.leads_to_goal and halt == road.distance
    day.odometer = state.miles


def next_activity(position: Position) -> tuple[Activity | None, DayKind]:
    """Return how the coming day is spent, taking it off the delays if it is one of them."""
    game = position.game
    if position.arrived and game.boss:
        return game.activities.get(game.boss.activity or ""), "NonTravel"
    activity = position.delays.pop(0) if position.delays else None
    if not (position.arrived or position.is_halted):
        return activity, activity.kind if activity else "Travel"
    if activity is None and position.at_refuge and game.content.refuge:
        activity = game.activities[game.content.refuge.activity]
    return activity, "NonTravel"


def _stop_for_the_day(state: State, day: DayRecord) -> None:
    """Count a full stop on the road, or turn it into a partial day if the endgame forbids one."""
    if forbids_stop(state):
        day.kind = "Partial"
        day.events.append(Marked("kept_moving"))
    else:
        state.full_stops.append(state.day)


def share_of_day(game: Game, kind: DayKind) -> float:
    """Return the fraction of a full day's miles that this kind of day covers."""
    if kind == "Travel":
        return 1
    return game.journey.partial_ratio if kind == "Partial" else 0
