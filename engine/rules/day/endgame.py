"""The endgame, which eases the last miles so that a long run is not lost to vehicle wear."""

from engine.pack.schema.endings import Endgame
from engine.rules.day.today import Day
from engine.rules.mechanics.stock import change_stock, distance_from_worst
from engine.rules.model.events import Marked
from engine.rules.model.position import Position
from engine.rules.model.state import State


def active_endgame(state: Position) -> Endgame | None:
    """Return the endgame's rules if the game has them and the crew has reached them, or None."""
    endgame = state.game.endgame
    return endgame if endgame and state.miles >= endgame.from_mile else None


def forbids_stop(state: State) -> bool:
    """Return whether the crew has used up the full stops that the endgame allows for now."""
    endgame = active_endgame(state)
    if endgame is None:
        return False
    recent = [day for day in state.full_stops if state.day - day < endgame.stop_window]
    return len(recent) >= endgame.most_stops


def play_endgame(state: State, day: Day) -> None:
    """Announce the endgame, and repair part of the wear on its first partial day.

    Its other rules are applied in `travel`, `wear` and `mechanics.stock`.
    """
    endgame = active_endgame(state)
    if endgame is None:
        return
    if not state.in_endgame:
        state.in_endgame = True
        day.events.append(Marked("endgame"))
    if day.kind == "Partial" and not state.shaved and state.game.vehicle:
        vehicle = state.game.meters[state.game.vehicle]
        worn = vehicle.max - distance_from_worst(state, vehicle)
        change_stock(state, ((vehicle.id, worn * (1 - endgame.shave)),))
        state.shaved = True
        day.events.append(Marked("shave"))
