"""Step 8 of a day: the crew eats, and each meter changes within its cap and the cargo space."""

from engine.pack.schema.scenes import Activity
from engine.rules.mechanics.rates import Rates
from engine.rules.mechanics.stock import change_stock, levels, room_for
from engine.rules.model.events import Event, Marked
from engine.rules.model.position import Position


def apply_upkeep(
    position: Position, activity: Activity | None, rates: Rates, events: list[Event]
) -> None:
    game, stock, changes = position.game, position.stock, rates.daily
    if activity and activity.rest and rates.rest_heals:
        healed = {meter: changes.get(meter, 0) + heal for meter, heal in game.rest_heal.items()}
        changes = changes | healed
    for name in game.weighty_meters:
        if changes.get(name, 0) > 0:
            held = levels(position)
            most = held[name] + room_for(position, held, name) - stock[name]
            changes = changes | {name: min(changes[name], most)}
    had_food = game.food and stock[game.food]
    change_stock(position, changes.items())
    if had_food and game.food and not stock[game.food]:
        events.append(Marked("out_of_food"))
