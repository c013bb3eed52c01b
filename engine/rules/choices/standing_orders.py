"""Standing orders, which answer a routine prompt without a vote when that is safe."""

from math import ceil

from engine.pack.schema.route import Town
from engine.pack.schema.scenes import Scene
from engine.rules.choices.effects import after_outcome
from engine.rules.choices.pricing import Pricer
from engine.rules.choices.shop import buy
from engine.rules.day.fatal_clocks import running_clocks
from engine.rules.forecast import Forecast, forecast
from engine.rules.mechanics.stock import level
from engine.rules.mechanics.ways import open_ways, road_by
from engine.rules.model.prompts import Choice, Outcome, Prompt
from engine.rules.model.state import State

GROCERIES = "groceries"


def standing_order(state: State, prompt: Prompt) -> Choice | None:
    """Return the choice that a standing order makes, or None if the crew must be asked."""
    source = prompt.source
    ordered: list[Choice] = []
    if isinstance(source, Scene) and source.standing_order and not prompt.final:
        ordered = [c for name in source.standing_order for c in prompt.choices if c.id == name]
    elif isinstance(source, Town) and source.routine:
        ordered = _groceries(state, source)
    if prompt.clocks or not ordered:
        return None
    return next((choice for choice in ordered if _is_safe(state, choice)), None)


def _groceries(state: State, town: Town) -> list[Choice]:
    """Return the purchase of food for the way to the next town, unless it would not be enough.

    A crew on a small diet still stocks up for the usual one, so that it is free to change back.
    """
    food, store = state.game.food, state.game.content.store
    assert food
    assert store
    assert store.standing_order
    order, ahead = store.standing_order, forecast(state, state.pace, state.diet)
    days = _days_to_next_town(state, ahead)
    appetite = max(ahead.appetite, forecast(state, state.pace, state.game.usual_diet).appetite)
    wanted = ceil((days + order.spare_days) * appetite)
    bought, cost, _ = buy(Pricer(state, town.prices), [(food, wanted)])
    if level(state, food) + dict(bought).get(food, 0) < days * ahead.appetite:
        return []
    return [
        Choice(
            GROCERIES, order.label, (Outcome(1, order.text if bought else (), None, bought),), cost
        )
    ]


def _days_to_next_town(state: State, ahead: Forecast) -> float:
    """Return the days that food must last. At a fork, they are those of the hungriest way."""
    graph, forecasts = state.game.graph, [ahead]
    for way in open_ways(state, graph) if graph and state.at_junction else ():
        assert graph
        gone = state.supposing(None)
        gone.road = road_by(state, graph, way)
        forecasts.append(forecast(gone, gone.pace, gone.diet))
    return max([f.days_to_go if f.days_to_town is None else f.days_to_town for f in forecasts])


def _is_safe(state: State, choice: Choice) -> bool:
    """Return whether no outcome ends the run, costs a character, starts a clock or is too slow."""
    on_time = forecast(state, state.pace, state.diet).on_time
    for outcome in choice.outcomes:
        if outcome.ending or outcome.fall or outcome.stops_short:
            return False
        after = after_outcome(state, choice, outcome)
        if len(after.party.fates) > len(state.party.fates) or running_clocks(after):
            return False
        if on_time and not forecast(after, after.pace, after.diet).on_time:
            return False
    return True
