"""The order of the steps in a day."""

from engine.rules.day.breakdown import roll_breakdown
from engine.rules.day.dawn import dawn
from engine.rules.day.encounter import roll_encounter
from engine.rules.day.endings import check_endings
from engine.rules.day.mileposts import pass_mileposts
from engine.rules.day.travel import travel
from engine.rules.day.upkeep import apply_upkeep
from engine.rules.day.wear import wear
from engine.rules.mechanics.bands import is_calm
from engine.rules.model.daily_changes import WARNING_DAYS
from engine.rules.model.events import DayRecord, Event
from engine.rules.model.state import State


def play_day(state: State) -> DayRecord:
    """Play one day and return its record."""
    record: list[Event] = []
    play_days(state, state.day + 1, record)
    [day] = record
    assert isinstance(day, DayRecord)
    return day


def play_days(state: State, last_day: int, listener: list[Event] | None) -> None:
    """Play a day, and then more up to `last_day` for as long as nothing can call for a prompt.

    Each day's record is appended to the listener, if there is one.
    """
    game = state.game
    # These days cannot end the run by the calendar, start its clock, or be part of an endgame.
    last_plain_day = min(last_day, game.last_day - WARNING_DAYS - 1)
    if state.warned or state.last_chance or state.delayed_scenes:
        last_plain_day = 0
    endgame_mile = min(game.endgame_mile, state.road.distance)
    while True:
        day = dawn(state)
        travel(state, day)
        wear(state, day.kind, day.rates)
        roll_breakdown(state, day)
        pass_mileposts(state, day.events)
        roll_encounter(state, day)
        apply_upkeep(state, day.activity, day.rates, day.events)
        is_plain = state.day <= last_plain_day and state.miles < endgame_mile and is_calm(state)
        if not is_plain:
            check_endings(state, day)
        if listener is not None:
            listener.append(day.record(state))
        if state.waiting or state.day == last_day or not (is_plain and day.rates.is_gentle):
            return
        if day.events or (day.kind != "Travel" and state.is_halted):
            return
