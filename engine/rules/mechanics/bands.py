"""Bands, which are the named ranges of a meter.

Every change of band is reported as an event. Worsening into a dangerous band ends the leg.
"""

from engine.rules.mechanics.stock import level
from engine.rules.model.events import BandChanged, Event
from engine.rules.model.position import Position
from engine.rules.model.state import State


def update_bands(state: State, events: list[Event]) -> None:
    """Move each meter to the band for its level, and append an event for each change."""
    before = state.bands
    if not follow_bands(state):
        return
    for name, band in state.bands.items():
        if band is not before[name]:
            meter = state.game.meters[name]
            worse = (band.up_to - before[name].up_to) * meter.harm > 0
            events.append(BandChanged(meter, band, worse))
            state.alarm |= band.danger and worse
            if band is not meter.band_at(meter.worst):
                state.last_chance -= {name}


def follow_bands(position: Position) -> bool:
    """Move each meter to the band for its level, and return whether any band has changed."""
    stock = position.stock
    for name, low, high in position.band_limits:
        if not low < stock[name] < high and not _is_in_its_band(position, name):
            reset_bands(position)
            return True
    return False


def reset_bands(position: Position) -> None:
    """Set every meter's band without any events. Use this after assigning starting levels."""
    bands, limits = {}, []
    for meter in position.game.banded_meters:
        band = bands[meter.id] = meter.band_at(level(position, meter.id))
        index = meter.bands.index(band)
        # The limits are exclusive, and leave room for the rounding of a level.
        low = meter.bands[index - 1].up_to + 1 if index else -1
        limits.append((meter.id, low, band.up_to if band.up_to < meter.max else meter.max + 1))
    position.bands, position.band_limits = bands, tuple(limits)
    position.refresh_influences()


def _is_in_its_band(position: Position, name: str) -> bool:
    return position.game.meters[name].band_at(level(position, name)) is position.bands[name]
