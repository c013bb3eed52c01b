"""Step 8: the crew eats, and each meter moves."""

from engine.rules.events import DayRecord, Marked
from engine.rules.rates import Rates
from engine.rules.state import State
from engine.rules.stock import shift


def tick(state: State, day: DayRecord, rates: Rates) -> None:
    game, changes = state.game, rates.daily
    if day.activity and day.activity.rest and rates.rest_heals:
        healed = {meter: changes.get(meter, 0) + heal for meter, heal in game.rest_heal.items()}
        changes = changes | healed
    had_food = state.stock[game.food]
    shift(state, changes)
    if had_food and not state.stock[game.food]:
        day.events.append(Marked("out_of_food"))
