"""Moving meters and items within their limits, and the whole numbers that players see."""

import math

from engine.pack.stock import Meter
from engine.rules.events import BandChanged, Event
from engine.rules.state import State

ROUNDING_NOISE = 1e-9


def level(state: State, name: str) -> int:
    """Rounded away from the bad end, so that a crew that lives is never shown at 0."""
    meter = state.game.meters.get(name)
    amount = state.stock[name]
    if meter and meter.bad == "high":
        return math.floor(amount + ROUNDING_NOISE)
    return math.ceil(amount - ROUNDING_NOISE)


def levels(state: State) -> dict[str, int]:
    return {name: level(state, name) for name in state.stock}


def margin(state: State, meter: Meter) -> float:
    """How far the meter is from its worst."""
    return abs(meter.worst - state.stock[meter.id])


def lowest(state: State, name: str) -> int:
    """0, except for the vehicle while the endgame's floor holds."""
    endgame = state.game.endgame
    if endgame is None or name != state.game.content.roles.vehicle:
        return 0
    return endgame.floor if endgame.from_mile <= state.miles < endgame.floor_until_mile else 0


def shift(state: State, name: str, amount: float) -> None:
    moved = min(state.stock[name] + amount, state.game.stock[name].max)
    state.stock[name] = max(moved, lowest(state, name))


def load(state: State, held: dict[str, int]) -> int:
    return sum(count * state.game.stock[name].weight for name, count in held.items())


def capacity(state: State) -> int:
    return state.persona.capacity if state.persona else 0


def room_for(state: State, held: dict[str, int], name: str) -> int:
    """How many more of a thing fit under its cap and in the cargo, on top of what is `held`."""
    stock = state.game.stock[name]
    room = stock.max - held[name]
    if stock.weight:
        room = min(room, (capacity(state) - load(state, held)) // stock.weight)
    return max(0, room)


def settle_bands(state: State, events: list[Event]) -> None:
    """Announce each change of band. A turn for the worse into danger ends the leg."""
    for meter in state.game.banded_meters:
        before, band = state.bands.get(meter.id), meter.band_at(level(state, meter.id))
        if band is before:
            continue
        state.bands[meter.id] = band
        if band is not meter.band_at(meter.worst):
            state.last_chance.discard(meter.id)
        if before is not None:
            events.append(BandChanged(meter, band))
            state.alarm |= band.danger and (band.up_to - before.up_to) * meter.harm > 0
