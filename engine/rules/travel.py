"""Steps 2 and 3: how far the day goes, and what kind of day it is."""

from engine.pack.game import Game
from engine.pack.influences import Influence, Weather
from engine.rules.endgame import forbids_stop
from engine.rules.events import DayKind, DayRecord, Marked
from engine.rules.rates import Rates
from engine.rules.state import State


def travel(state: State, day: DayRecord, rates: Rates) -> None:
    game = state.game
    if state.arrived:
        day.activity, day.kind = game.activities[game.content.boss.activity], "NonTravel"
    elif state.delays:
        day.activity = state.delays.pop(0)
        day.kind = day.activity.kind
        if day.kind == "NonTravel" and forbids_stop(state):
            day.kind = "Partial"
            day.events.append(Marked("kept_moving"))
    if day.kind == "NonTravel":
        state.full_stops.append(state.day)

    earned = full_day(game, state.pace, day.weather, rates) * share_of_day(game, day.kind)
    day.odometer = min(state.miles + earned, game.distance)
    day.miles = min(earned, game.distance - state.miles)
    state.miles = day.odometer


def full_day(game: Game, pace: Influence, weather: Weather | None, rates: Rates) -> float:
    numbers = game.journey.travel
    miles = numbers.mpd_base * numbers.pace_factor.get(pace.id, 1)
    if weather:
        miles *= numbers.weather_factor.get(weather.id, 1)
    return min(max(miles * rates.miles, numbers.mpd_min), numbers.mpd_max)


def share_of_day(game: Game, kind: DayKind) -> float:
    if kind == "Travel":
        return 1
    return game.journey.partial_ratio if kind == "Partial" else 0
