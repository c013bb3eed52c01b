"""Bands, which are the named ranges of a meter.

Every change of band is reported as an event. Worsening into a dangerous band ends the leg.
"""

from typing import Final

from engine.pack.game import Game
from engine.pack.schema.meters import Band
from engine.rules.mechanics.stock import level
from engine.rules.model.daily_changes import calm_margin
from engine.rules.model.events import BandChanged, Event
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Limits, Position
from engine.rules.model.state import State

CACHED_LIMITS: Final = 4096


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
    stock, meters, bands = position.stock, position.game.meters, position.bands
    for name, low, high in position.calm_limits:
        if low < stock[name] < high or name not in bands:
            continue
        if (band := meters[name].band_at(level(position, name))) is not bands[name]:
            bands = bands | {name: band}
    if bands is position.bands:
        return False
    _set_bands(position, bands)
    return True


def reset_bands(position: Position) -> None:
    """Set every meter's band without any events. Use this after assigning starting levels."""
    meters = position.game.banded_meters
    _set_bands(position, {each.id: each.band_at(level(position, each.id)) for each in meters})


def _set_bands(position: Position, bands: dict[str, Band]) -> None:
    position.bands = bands
    position.calm_limits = _calm_limits(position.game, tuple(bands.values()))
    position.refresh_influences()


def is_calm(position: Position) -> bool:
    """Return whether every meter is well within its band, and far from its worst and its goal."""
    stock = position.stock
    for name, low, high in position.calm_limits:  # noqa: SIM110
        if not low < stock[name] < high:
            return False
    return True


@memoize_per_game(CACHED_LIMITS)
def _calm_limits(game: Game, bands: tuple[Band, ...]) -> Limits:
    limits, band_of = [], dict(zip(game.banded_meters, bands, strict=True))
    for meter in game.content.meters:
        low, high = -1.0, meter.max + 1.0
        if band := band_of.get(meter):
            index = meter.bands.index(band)
            # The limits leave room for the rounding of a level.
            low = meter.bands[index - 1].up_to + 1.0 if index else low
            high = float(band.up_to) if band.up_to < meter.max else high
        if meter.ending and meter.bad == "low":
            low = max(low, calm_margin(meter))
        elif meter.ending:
            high = min(high, meter.max - calm_margin(meter))
        if meter.goal:
            high = min(high, meter.max - 1.0)
        if band or meter.goal:
            limits.append((meter.id, low, high))
    return tuple(limits)
