"""Step 4 of a day: wear the vehicle, by more once it is past the journey's `comfort_miles`."""

from engine.pack.schema.journey import FATIGUE_MILES
from engine.rules.mechanics.rates import Rates
from engine.rules.mechanics.stock import change_stock
from engine.rules.model.events import DayKind
from engine.rules.model.position import Position


def wear(position: Position, kind: DayKind, rates: Rates) -> None:
    vehicle = position.game.vehicle
    if vehicle is not None and kind != "NonTravel":
        change_stock(position, ((vehicle, -daily_wear(position, rates)),))


def daily_wear(position: Position, rates: Rates) -> float:
    """Return how much the vehicle loses on a day when it moves."""
    if rates.sheltered:
        return 0
    game, miles = position.game, position.miles
    amount = game.base_wear
    if miles > game.comfort_miles:
        amount += game.fatigue_k * (miles - game.comfort_miles) / FATIGUE_MILES
    if miles >= game.endgame_mile and game.endgame:
        amount *= game.endgame.wear
    return amount * rates.wear
