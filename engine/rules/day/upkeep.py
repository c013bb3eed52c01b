"""Step 8 of a day: the crew eats, and each meter changes within its cap and the cargo space."""

from engine.pack.schema.scenes import Activity
from engine.rules.mechanics.rates import Rates
from engine.rules.mechanics.stock import change_stock, levels, room_for
from engine.rules.model.events import Event, Marked
from engine.rules.model.position import Position


def apply_upkeep(
    position: Position, activity: Activity | None, rates: Rates, events: list[Event]
) -> None:
    food, stock, changes = position.game.food, position.stock, rates.meters.changes
    rests = activity is not None and activity.rest and rates.rest_heals
    if rests or rates.meters.adds_cargo:
        changes = _within_the_cargo(position, _with_rest(position, rates) if rests else rates.daily)
    had_food = food is not None and stock[food] > 0.0
    change_stock(position, changes)
    if had_food and food is not None and not stock[food]:
        events.append(Marked("out_of_food"))


def _with_rest(position: Position, rates: Rates) -> dict[str, float]:
    daily = rates.daily
    return daily | {name: daily.get(name, 0) + by for name, by in position.game.rest_heal.items()}


def _within_the_cargo(
    position: Position, changes: dict[str, float]
) -> tuple[tuple[str, float], ...]:
    for name in position.game.weighty_meters:
        if changes.get(name, 0) > 0:
            held = levels(position)
            most = held[name] + room_for(position, held, name) - position.stock[name]
            changes = changes | {name: min(changes[name], most)}
    return tuple(changes.items())
