"""Step 8: the crew eats, and each meter moves."""

from engine.rules.events import DayRecord, Marked
from engine.rules.rates import Rates
from engine.rules.state import State
from engine.rules.stock import shift


def tick(state: State, day: DayRecord, rates: Rates) -> None:
    food = state.game.content.roles.food
    had_food = state.stock[food] > 0
    changes = daily_changes(state, rates)
    if day.activity and day.activity.rest and rates.rest_heals:
        for meter, amount in state.game.rest_heal.items():
            changes[meter] = changes.get(meter, 0) + amount
    for meter, amount in changes.items():
        shift(state, meter, amount)
    if had_food and state.stock[food] == 0:
        day.events.append(Marked("out_of_food"))


def daily_changes(state: State, rates: Rates) -> dict[str, float]:
    """One unit of food is a day's meals at an appetite of 1."""
    food = state.game.content.roles.food
    return rates.daily | {food: rates.daily.get(food, 0) - rates.appetite}
