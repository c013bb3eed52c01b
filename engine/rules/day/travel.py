"""Steps 2 and 3 of a day: decide what kind of day it is and how far the crew moves."""

from engine.pack.game import Game
from engine.pack.schema.scenes import Activity
from engine.rules.day.endgame import forbids_stop
from engine.rules.day.today import Day
from engine.rules.model.events import DayKind, Marked
from engine.rules.model.position import Position
from engine.rules.model.state import State


def travel(state: State, day: Day) -> None:
    road, miles = state.road, day.rates.miles
    if state.delays or state.arrived or state.is_halted:
        miles *= _spend_day_otherwise(state, day)
        if day.kind == "NonTravel":
            return
    else:
        state.travel_days += 1
    if road.profile is not None and miles:
        miles = road.profile.mile_after(road.profile.effort_to(state.miles) + miles) - state.miles
    halt = road.next_halt[state.next_milepost]
    if state.miles + miles < halt:
        day.miles = miles
        state.miles += miles
    else:
        day.miles = halt - state.miles
        state.miles, state.arrived = halt, road.leads_to_goal and halt == road.distance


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


def _spend_day_otherwise(state: State, day: Day) -> float:
    """Set the activity and kind of a day that is not all travel. Return its share of the miles."""
    day.activity, day.kind = next_activity(state)
    if day.kind == "NonTravel" and not (state.arrived or state.is_halted):
        if forbids_stop(state):
            day.kind = "Partial"
            day.events.append(Marked("kept_moving"))
        else:
            state.full_stops.append(state.day)
    state.partial_days += day.kind == "Partial"
    return share_of_day(state.game, day.kind)


def share_of_day(game: Game, kind: DayKind) -> float:
    """Return the fraction of a full day's miles that this kind of day covers."""
    if kind == "Travel":
        return 1
    return game.journey.partial_ratio if kind == "Partial" else 0
