"""Step 5 of a day: roll for a breakdown of one of the vehicle's parts."""

from engine.rules.day.today import Day
from engine.rules.mechanics.rates import Rates
from engine.rules.mechanics.stock import change_stock, level
from engine.rules.model.events import BrokeDown
from engine.rules.model.position import Position
from engine.rules.model.rng import WeightedTable
from engine.rules.model.state import State


def roll_breakdown(state: State, day: Day) -> None:
    game, rng = state.game, state.streams.breakdown
    if game.vehicle is None or not game.has_parts:
        return
    trigger_draw, pick_draw = rng.random(), rng.random()
    if trigger_draw >= breakdown_chance(state, day.rates):
        return
    if day.kind == "NonTravel" or state.arrived:
        return
    weights = game.journey.part_weights
    if parts := WeightedTable([(part, weights.get(part.id, 0)) for part in game.content.parts]):
        part = parts.pick(pick_draw)
        before = level(state, game.vehicle)
        change_stock(state, ((game.vehicle, -part.damage),))
        day.events.append(BrokeDown(part, before - level(state, game.vehicle)))
        state.waiting.append(part)


def breakdown_chance(position: Position, rates: Rates) -> float:
    game = position.game
    if game.vehicle is None:
        return 0
    worn = 1 - position.stock[game.vehicle] / game.caps[game.vehicle]
    return (rates.base_breakdown_chance + game.breakdown_beta * worn) * rates.breakdown
