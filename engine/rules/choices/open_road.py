"""The prompt that ends an uneventful leg. It offers driving on and the most urgent remedies."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.pack.schema.content import CHANGE_DIET, CHANGE_PACE, DRIVE_ON
from engine.pack.schema.influences import Influence
from engine.pack.schema.text import Lines
from engine.rules.choices.compose import compose_prompt, pricer_for
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.day.fatal_clocks import running_clocks
from engine.rules.forecast import Forecast, forecast
from engine.rules.intents import Setting
from engine.rules.mechanics.stock import distance_from_worst
from engine.rules.model.prompts import Choice, Outcome, Prompt, Switch
from engine.rules.model.state import State

MAX_OPTIONS = 4
MAX_URGENCY = 1.0
"""A camp's urgency rises to this as its meter nears the worst. A change of pace or diet has it."""


class Suggestion(NamedTuple):
    urgency: float
    choice: Choice


def open_road_prompt(state: State) -> Prompt:
    road, pricer = state.game.open_road, pricer_for(state)
    current = forecast(state, state.pace, state.diet)
    suggestions = [
        *_faster_pace(state, current),
        *_other_diet(state, current),
        *_camps(state, pricer),
    ]
    suggestions.sort(key=lambda suggestion: -suggestion.urgency)

    title, text = road.title, road.lines
    main_offers: list[Offer] = [Choice(DRIVE_ON, road.drive_label, (Outcome(1, road.drive_lines),))]
    if state.at_refuge and (refuge := state.game.content.refuge):
        title, text = refuge.title, refuge.text
        main_offers = [pricer.option(refuge.stay), pricer.option(refuge.leave)]
    offered = [suggestion.choice for suggestion in suggestions[: MAX_OPTIONS - len(main_offers)]]
    failing = _failing_meters(state)
    remedies = [choice.id for choice in offered if failing and _improves(state, choice, failing)]
    default = remedies[0] if remedies else None
    return compose_prompt(
        state, "open_road", "open_road", title, text, [*main_offers, *offered], default
    )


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


def _camps(state: State, pricer: Pricer) -> Iterator[Suggestion]:
    """Suggest each camp that is available and not in its cooldown."""
    for camp in state.game.content.camps:
        used = state.camps_used.get(camp.id)
        if used is not None and state.day < used + camp.cooldown:
            continue
        if isinstance(choice := pricer.option(camp), Choice):
            urgency = max(
                MAX_URGENCY - distance_from_worst(state, state.game.meters[meter]) / within
                for meter, within in camp.urgent_within.items()
            )
            yield Suggestion(urgency, choice)


def _faster_pace(state: State, current: Forecast) -> Iterator[Suggestion]:
    """Suggest to a late crew the slowest pace that arrives in time, or else the fastest."""
    if current.on_time or current.target == "help" or state.pace is None:
        return
    paces = state.game.content.paces
    if faster := paces[paces.index(state.pace) + 1 :]:
        pace = next((p for p in faster if forecast(state, p, state.diet).on_time), faster[-1])
        yield _suggest_switch(CHANGE_PACE, "pace", pace, state.game.open_road.pace_text)


def _other_diet(state: State, current: Forecast) -> Iterator[Suggestion]:
    """Suggest a smaller diet if the food will not last, or the usual diet again once it will."""
    game, diets, usual = state.game, state.game.content.diets, state.game.usual_diet
    if state.diet is None or usual is None:
        return
    index = diets.index(state.diet)
    if not current.food_lasts and current.food_days and index > 0:
        yield _suggest_switch(CHANGE_DIET, "diet", diets[index - 1], game.open_road.diet_text)
    elif index < diets.index(usual) and forecast(state, state.pace, usual).food_lasts:
        yield _suggest_switch(CHANGE_DIET, "diet", usual, game.open_road.diet_text)


def _suggest_switch(name: str, setting: Setting, to: Influence, text: Lines) -> Suggestion:
    return Suggestion(
        MAX_URGENCY, Choice(name, to.label, (Outcome(1, text),), sets=Switch(setting, to.id))
    )
