"""Whether a card or an option applies to this crew, here and now."""

from engine.pack.scenes import Condition
from engine.rules.dawn import season_of
from engine.rules.state import State
from engine.rules.stock import level


def holds(state: State, when: Condition | None) -> bool:
    if when is None:
        return True
    game, weather, persona = state.game, state.weather, state.persona
    return (
        (not when.regions or game.region_at(state.miles).id in when.regions)
        and (not when.seasons or season_of(state).id in when.seasons)
        and (not when.weather or (weather is not None and weather.id in when.weather))
        and (not when.families or game.family in when.families)
        and (not when.personas or (persona is not None and persona.id in when.personas))
        and (when.note is None or when.note in state.notes)
        and when.no_note not in state.notes
        and all(level(state, name) >= least for name, least in when.at_least.items())
        and all(level(state, name) <= most for name, most in when.at_most.items())
    )
