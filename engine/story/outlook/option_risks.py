"""This module warns of options that would leave the crew without food, or make a meter fail."""

from engine.language.messages import _
from engine.rules.forecast import Forecast
from engine.rules.model.prompts import Choice, Prompt
from engine.story import formatting
from engine.story.formatting import WARNING
from engine.story.outlook.projection import MARGIN_DAYS
from engine.story.outlook.prospects import WARNING_DAYS, Prospects

_SPENDS_FOOD = ("card", "scene", "crossing", "breakdown", "open_road")
"""These kinds of prompt can cost food or days, and are not followed by shopping."""


def option_risks(prospects: Prospects, prompt: Prompt) -> dict[str, str]:
    """Return a warning, by option id, for each option that would make a meter fail.

    An option is marked if a meter would fail while its effects last, and sooner than under another
    option. Any option that fails at least as soon as a marked one is marked too. A failure that all
    options share is left to the turn's warnings.
    """
    view = prospects.view
    choices = [each for each in prompt.choices if _may_go_on(each)]
    if len(choices) < 2 or view.arrived or prompt.kind in ("persona", "outfitting", "accusation"):
        return {}
    spans = {choice.id: _days_affected(prospects, prompt, choice) for choice in choices}
    horizon = max(spans.values()) + 1
    failures = {each.id: prospects.after(each).failure_within(horizon) for each in choices}
    longest = max(failure.days if failure else horizon for failure in failures.values())
    early_failures = {name: each for name, each in failures.items() if each and each.days < longest}
    latest = max(
        (each.days for name, each in early_failures.items() if each.days <= spans[name]), default=0
    )
    return {
        name: f"{WARNING} "
        + _(
            "{meter} {level} in {days}",
            meter=meter.noun,
            level=meter.worst,
            days=formatting.days(view.game, days),
        )
        for name, (meter, days) in early_failures.items()
        if days <= latest
    }


def food_risks(prospects: Prospects, prompt: Prompt) -> dict[str, str]:
    """Return a warning for each option that would make the food run out before the next town.

    A crew that shops by a standing order carries little to spare, and did not choose how much.
    A shortage that all options share is left to the turn's warnings.
    """
    view, game = prospects.view, prospects.view.game
    store, choices = game.content.store, [each for each in prompt.choices if _may_go_on(each)]
    if not (game.food and store and store.standing_order) or prompt.kind not in _SPENDS_FOOD:
        return {}
    missing = {each.id: _days_without_food(prospects.after(each).forecast) for each in choices}
    least, food = min(missing.values(), default=0), game.meters[game.food].noun
    return {
        name: f"{WARNING} "
        + _("{days} without {food}", days=formatting.days(game, days), food=food)
        for name, days in missing.items()
        if days >= least + MARGIN_DAYS and not view.town_reached
    }


def _days_without_food(forecast: Forecast) -> int:
    days = forecast.days_to_go if forecast.days_to_town is None else forecast.days_to_town
    return max(0, round(days) - forecast.food_days)


def _may_go_on(choice: Choice) -> bool:
    return any(outcome.chance and not outcome.ending for outcome in choice.outcomes)


def _days_affected(prospects: Prospects, prompt: Prompt, choice: Choice) -> int:
    """Return the number of days for which an option is held responsible for a failure.

    What is bought in a town must last until the next town. The crew must survive to the finish
    after leaving its refuge, and after a delay or a fork near the end.
    """
    outcome, after = choice.outcomes[0], prospects.after(choice)
    effect, spans = outcome.effect, [1, outcome.time.days if outcome.time else 0]
    if effect and effect.note:
        spans.append((prospects.view.game.notes[effect.note].days or 0) + MARGIN_DAYS)
    finish = after.days_to_finish
    if prospects.awaits_help and after.forecast.target == "goal" and after.forecast.on_time:
        spans.append(finish)
    if (outcome.time or choice.trip) and finish <= WARNING_DAYS:
        spans.append(finish)
    if prompt.kind == "town":
        spans.append(prospects.forecast.days_to_town or finish)
    return max(spans)
