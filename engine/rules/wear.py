"""Step 4: the road wears the vehicle, and faster once it is past its comfortable miles."""

from engine.rules.endgame import endgame_now
from engine.rules.events import DayRecord
from engine.rules.rates import Rates
from engine.rules.state import State
from engine.rules.stock import shift

FATIGUE_MILES = 400


def wear(state: State, day: DayRecord, rates: Rates) -> None:
    if day.kind != "NonTravel":
        shift(state, state.game.content.roles.vehicle, -daily_wear(state, rates))


def daily_wear(state: State, rates: Rates) -> float:
    numbers = state.game.journey.wear
    fatigue = numbers.fatigue_k * max(0, state.miles - numbers.comfort_miles) / FATIGUE_MILES
    endgame = endgame_now(state)
    return (numbers.base + fatigue) * rates.wear * (endgame.wear if endgame else 1)
