"""Step 9 of a day: check for an ending, apply the endgame, and start the boss after arrival."""

from dataclasses import replace

from engine.pack.schema.base import ACCUSATION
from engine.pack.schema.endings import UNFINISHED
from engine.rules.day.endgame import play_endgame
from engine.rules.day.fatal_clocks import stop_short
from engine.rules.day.mileposts import scene_named
from engine.rules.day.today import Day
from engine.rules.mechanics.bands import update_bands
from engine.rules.mechanics.plot import ending_that_holds
from engine.rules.mechanics.rates import ending_for_meter
from engine.rules.mechanics.stock import ROUNDING_TOLERANCE, level
from engine.rules.model.events import Ended, Event, Marked
from engine.rules.model.state import State


def check_endings(state: State, day: Day) -> None:
    game = state.game
    if ending := _ending_due(state, day):
        end_run(state, ending, day.events)
        return
    if game.endgame:
        play_endgame(state, day)
    update_bands(state, day.events)
    if state.delayed_scenes:
        state.waiting[:0] = [scene for due, scene in state.delayed_scenes if due <= state.day]
        state.delayed_scenes = [each for each in state.delayed_scenes if each[0] > state.day]
    if state.arrived:
        _end_journey(state, day)
    elif state.day >= game.last_day:
        _call_time(state, day)


def _end_journey(state: State, day: Day) -> None:
    boss = state.game.boss
    if boss is None:
        # No more days pass, so a scene that was waiting for some comes at once.
        state.waiting[:0] = [scene for _, scene in state.delayed_scenes]
        state.delays, state.delayed_scenes = [], []
        return
    if day.kind != "NonTravel":
        day.events.append(Marked("arrived"))
    # The boss is met on the day after arrival. It is met at once if the calendar or a meter might
    # not last another day.
    if day.kind == "NonTravel" or state.day >= state.game.last_day or state.last_chance:
        state.waiting += boss.rounds


def _call_time(state: State, day: Day) -> None:
    """Drop whatever the crew was going to do next, and queue the calendar's scene."""
    calendar = state.game.content.calendar
    assert calendar
    assert calendar.scene
    state.plot = replace(state.plot, hub=None)
    state.delays.clear()
    state.delayed_scenes.clear()
    if calendar.scene == ACCUSATION and not state.case.is_open:
        end_run(state, ending_that_holds(state).id, day.events)
    else:
        state.waiting.append(scene_named(state, calendar.scene))


def _ending_due(state: State, day: Day) -> str | None:
    """Return the id of the ending that is due, or None.

    A meter that reached its worst without a warning is made to stop short, and does not end the
    run.
    """
    game = state.game
    for meter in game.goal_meters:
        if level(state, meter.id) == meter.max:
            return meter.goal
    for name, worst, harm in game.fatal_levels:
        if (worst - state.stock[name]) * harm > ROUNDING_TOLERANCE:
            continue
        if name in state.warned:
            return ending_for_meter(state, game.meters[name])
        stop_short(state, game.meters[name], day.events)
    if state.day < game.last_day or state.arrived:
        return None
    return game.content.calendar.ending if game.content.calendar else UNFINISHED.id


def end_run(state: State, ending: str, events: list[Event]) -> None:
    state.ending = state.game.endings[ending]
    state.waiting.clear()
    update_bands(state, events)
    events.append(Ended(state.ending))
