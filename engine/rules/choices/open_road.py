"""The prompt that ends an uneventful leg. It offers driving on and the most urgent remedies."""

from functools import lru_cache
from math import inf
from typing import Final

from engine.language.messages import NP_
from engine.language.placeholders import fill
from engine.pack.schema.content import CHANGE_DIET, CHANGE_PACE, DRIVE_ON
from engine.pack.schema.influences import Influence
from engine.pack.schema.scenes import Camp
from engine.pack.schema.text import Lines, Variant
from engine.rules.choices.compose import compose_prompt, pricer_for
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.day.fatal_clocks import running_clocks
from engine.rules.forecast import Forecaster
from engine.rules.intents import Setting
from engine.rules.mechanics.refuge import new_turnings
from engine.rules.mechanics.stock import distance_from_worst
from engine.rules.model.position import Position
from engine.rules.model.prompts import Choice, Locked, Outcome, Prompt, Switch
from engine.rules.model.state import State

MAX_OPTIONS: Final = 4
MISSED_URGENCY: Final = 0.5
"""A crew would look for a camp that is this urgent, so the prompt says when it comes back."""
_SHORT_OF_TIME: Final = NP_("default", "Time has become short.")
_NEW_DANGER: Final = NP_("default", "{meter} has become a danger.")


def open_road_prompt(state: State) -> Prompt:
    road, pricer, forecasts = state.game.open_road, pricer_for(state), Forecaster(state)
    switches = [_faster_pace(state, forecasts), _other_diet(state, forecasts)]
    suggestions = [choice for choice in switches if choice] + _camps(state, pricer)

    title, text = road.title, road.lines
    main_offers: list[Offer] = [Choice(DRIVE_ON, road.drive_label, (Outcome(1, road.drive_lines),))]
    if state.at_refuge and (refuge := state.game.content.refuge):
        title, text = refuge.title, _what_has_changed(state) or refuge.text
        main_offers = [pricer.option(refuge.stay), pricer.option(refuge.leave)]
    offered = suggestions[: MAX_OPTIONS - len(main_offers)]
    failing = _failing_meters(state)
    remedies = [choice.id for choice in offered if failing and _improves(state, choice, failing)]
    default = remedies[0] if remedies else None
    return compose_prompt(
        state,
        "open_road",
        "open_road",
        title,
        text,
        [*main_offers, *offered, *_cooling_down(state)],
        default,
    )


def _what_has_changed(state: State) -> Lines:
    """Say why a refuge that has turnings is asking again. The first question needs no reason."""
    if state.plot.turnings is None:
        return ()
    if turnings := new_turnings(state):
        return turnings[0].text
    clocks = running_clocks(state)
    news = [clock for clock in clocks if clock.meter not in state.warned] or list(clocks)
    if not news:
        return ()
    game, meter = state.game, news[0].meter
    if meter is None:
        return _as_lines(game.translation.supplied(_SHORT_OF_TIME))
    return _as_lines(
        fill(game.translation.supplied(_NEW_DANGER), {"meter": game.meters[meter].label})
    )


@lru_cache(maxsize=64)
def _as_lines(sentence: str) -> Lines:
    # A label may hold a brace, which a sentence would read as the start of a placeholder.
    return (Variant(text=sentence.replace("{", "(")),)


def _failing_meters(state: State) -> list[str]:
    """Return the meters that are about to end the run, and then the food too if it is gone.

    A choice that improves one becomes the default, so that a crew that does not vote does not drive
    on and lose.
    """
    food = state.game.food
    failing = [clock.meter for clock in running_clocks(state) if clock.meter]
    return [*failing, food] if failing and food and not state.stock[food] else failing


def _improves(state: State, choice: Choice, meters: list[str]) -> bool:
    outcome = choice.outcomes[0]
    changes = outcome.changes + (outcome.time.heals if outcome.time else ())
    return any(name in meters and by * state.game.meters[name].harm < 0 for name, by in changes)


def _camps(state: State, pricer: Pricer) -> list[Choice]:
    """Return each camp that is available and not in its cooldown, with the most urgent first."""
    ranked: list[tuple[float, int, Choice]] = []
    for camp in state.game.content.camps:
        if not days_to_wait(state, camp) and isinstance(choice := pricer.option(camp), Choice):
            ranked.append((-_urgency(state, camp), len(ranked), choice))
    return [choice for _, _, choice in sorted(ranked)]


def _cooling_down(state: State) -> list[Locked]:
    """Return the camps that the crew would be offered as urgent, but for their cooldowns."""
    return [
        Locked(camp.label, (), days)
        for camp in state.game.content.camps
        if (days := days_to_wait(state, camp)) and _urgency(state, camp) >= MISSED_URGENCY
    ]


def days_to_wait(position: Position, camp: Camp) -> int:
    """Return the days that are left of a camp's cooldown."""
    used = position.camps_used.get(camp.id)
    return 0 if used is None else max(0, used + camp.cooldown - position.day)


def _urgency(state: State, camp: Camp) -> float:
    """Return a number that rises to 1 as one of the camp's meters nears its worst."""
    urgency = -inf
    for meter, within in camp.urgent_within.items():
        urgency = max(urgency, 1 - distance_from_worst(state, state.game.meters[meter]) / within)
    return urgency


def _faster_pace(state: State, forecasts: Forecaster) -> Choice | None:
    """Suggest to a late crew the slowest pace that arrives in time, or else the fastest."""
    current, paces = forecasts.forecast(state.pace, state.diet), state.game.content.paces
    if current.on_time or current.target == "help" or state.pace is None or state.pace is paces[-1]:
        return None
    for pace in paces[paces.index(state.pace) + 1 :]:
        if forecasts.forecast(pace, state.diet).on_time:
            break
    return _switch(CHANGE_PACE, "pace", pace, state.game.open_road.pace_text)


def _other_diet(state: State, forecasts: Forecaster) -> Choice | None:
    """Suggest a smaller diet if the food will not last, or the usual diet again once it will."""
    game, diets, usual = state.game, state.game.content.diets, state.game.usual_diet
    if state.diet is None or usual is None:
        return None
    current, index = forecasts.forecast(state.pace, state.diet), diets.index(state.diet)
    if not current.food_lasts and current.food_days and index > 0:
        return _switch(CHANGE_DIET, "diet", diets[index - 1], game.open_road.diet_text)
    if index < diets.index(usual) and forecasts.forecast(state.pace, usual).food_lasts:
        return _switch(CHANGE_DIET, "diet", usual, game.open_road.diet_text)
    return None


def _switch(name: str, setting: Setting, to: Influence, text: Lines) -> Choice:
    return Choice(name, to.label, (Outcome(1, text),), sets=Switch(setting, to.id))
