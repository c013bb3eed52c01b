"""Step 4 of a day: wear the vehicle, by more once it is past the journey's `comfort_miles`."""

from engine.pack.schema.journey import FATIGUE_MILES
from engine.rules.mechanics.rates import Rates
from engine.rules.mechanics.stock import change_stock
from engine.rules.model.events import DayKind
from engine.rules.model.position import Position


def wear(position: Position, kind: DayKind, rates: Rates) -> None:
    if kind != "NonTravel" and (vehicle := position.game.vehicle):
        change_stock(position, [(vehicle, -daily_wear(position, rates))])


def daily_wear(position: Position, rates: Rates) -> float:
    """Return how much the vehicle loses on a day when it moves."""
    config, endgame = position.game.journey.wear, position.game.endgame
    if config is None or rates.sheltered:
        return 0
    amount = config.base
    if position.miles > config.comfort_miles:
        amount += config.fatigue_k * (position.miles - config.comfort_miles) / FATIGUE_MILES
    if endgame and position.miles >= endgame.from_mile:
        amount *= endgame.wear
    return amount * rates.wear
