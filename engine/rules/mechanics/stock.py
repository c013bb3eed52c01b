"""Changing meters and items within their limits, and rounding them for players to see."""

from math import ceil, floor
from typing import Final

from engine.pack.game import Game
from engine.pack.schema.meters import Meter
from engine.rules.model.position import Position

ROUNDING_TOLERANCE: Final = 1e-9


def level(position: Position, name: str) -> int:
    """Return the amount of a meter or item as the whole number that players see."""
    if name in position.game.bad_when_high:
        return floor(position.stock[name] + ROUNDING_TOLERANCE)
    return ceil(position.stock[name] - ROUNDING_TOLERANCE)


def displayed_level(game: Game, name: str, amount: float) -> int:
    """Round an amount away from its bad end, so that a living crew is never shown at its worst."""
    if name in game.bad_when_high:
        return floor(amount + ROUNDING_TOLERANCE)
    return ceil(amount - ROUNDING_TOLERANCE)


def levels(position: Position) -> dict[str, int]:
    """Return every meter and item as the whole number that players see. Do not modify it."""
    stock, last = position.stock, position.last_rounding
    if last is not None and last[0] == stock:
        return last[1]
    held = position.game.empty_stock.copy()
    for name, amount in stock.items():
        if amount:
            held[name] = ceil(amount - ROUNDING_TOLERANCE)
    for name in position.game.bad_when_high:
        held[name] = floor(stock[name] + ROUNDING_TOLERANCE)
    position.last_rounding = (stock.copy(), held)
    return held


def distance_from_worst(position: Position, meter: Meter) -> float:
    return abs(meter.worst - position.stock[meter.id])


def minimum_level(position: Position, name: str) -> int:
    """Return the lowest level allowed. It is 0, except for the vehicle under an endgame's floor."""
    endgame = position.game.endgame
    if endgame is None or name != position.game.vehicle:
        return 0
    return endgame.floor if endgame.from_mile <= position.miles < endgame.floor_until_mile else 0


def change_stock(position: Position, changes: tuple[tuple[str, float], ...]) -> None:
    """Add the changes to the stock, keeping each amount between its minimum and its cap."""
    stock, game = position.stock, position.game
    caps = game.float_caps
    for name, amount in changes:
        moved = stock[name] + amount
        stock[name] = 0.0 if moved < 0.0 else caps[name] if moved > caps[name] else moved
    if position.miles >= game.endgame_mile and game.vehicle:
        stock[game.vehicle] = max(stock[game.vehicle], minimum_level(position, game.vehicle))


def cargo_weight(position: Position, held: dict[str, int]) -> int:
    """Return the total cargo weight of what is `held`."""
    total = 0
    for name, weight in position.game.weights.items():
        total += weight * held[name]
    return total


def cargo_capacity(position: Position) -> int | None:
    """Return the cargo weight that the crew can carry, or None if the pack sets no limit."""
    capacity = position.persona.capacity if position.persona else None
    if capacity is None:
        capacity = position.game.content.capacity
    if capacity is None:
        return None
    return max(0, capacity + position.rate_table.extra_capacity)


def free_space(position: Position, held: dict[str, int]) -> int | None:
    """Return the cargo weight that could be added to `held`, or None if there is no limit."""
    capacity = cargo_capacity(position)
    return None if capacity is None else capacity - cargo_weight(position, held)


def room_for(position: Position, held: dict[str, int], name: str) -> int:
    """Return how many more of `name` fit under its cap and in the cargo, on top of `held`."""
    space = free_space(position, held) if name in position.game.weights else None
    return room_within(position.game, space, name, held[name])


def room_within(game: Game, space: int | None, name: str, held: int) -> int:
    """Return the same as `room_for`, given the `free_space` and the amount that is held."""
    room = game.caps[name] - held
    if space is not None and name in game.weights:
        return max(0, min(room, space // game.weights[name]))
    return room
