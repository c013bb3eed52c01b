"""Step 5: a part may fail."""

from engine.pack.influences import Influence, Weather
from engine.rules.events import BrokeDown, DayRecord
from engine.rules.rates import Rates
from engine.rules.state import State
from engine.rules.stock import level, shift
from engine.rules.streams import pick


def roll_breakdown(state: State, day: DayRecord, rates: Rates) -> None:
    game = state.game
    whether, which = state.streams.breakdown.random(), state.streams.breakdown.random()
    if day.kind == "NonTravel" or state.arrived:
        return
    if whether >= breakdown_chance(state, state.pace, day.weather, rates):
        return
    weights = [game.journey.part_weights.get(part.id, 0) for part in game.content.parts]
    if any(weights):
        part = game.content.parts[pick(weights, which)]
        vehicle = game.content.roles.vehicle
        before = level(state, vehicle)
        shift(state, vehicle, -part.damage)
        day.events.append(BrokeDown(part, before - level(state, vehicle)))
        state.waiting.append(part)


def breakdown_chance(state: State, pace: Influence, weather: Weather | None, rates: Rates) -> float:
    game = state.game
    numbers = game.journey.breakdown
    vehicle = game.meters[game.content.roles.vehicle]
    strain = numbers.base * numbers.pace_factor.get(pace.id, 1)
    if weather:
        strain *= numbers.weather_factor.get(weather.id, 1)
    worn = vehicle.max - state.stock[vehicle.id]
    return (strain + numbers.beta * worn / vehicle.max) * rates.breakdown
