"""This module warns of options that would make a meter end the run in the following days."""

from engine.rules.model.prompts import Choice, Prompt
from engine.story import formatting
from engine.story.formatting import WARNING
from engine.story.outlook.projection import MARGIN_DAYS
from engine.story.outlook.prospects import WARNING_DAYS, Prospects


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
        name: f"{WARNING} {meter.noun} {meter.worst} in {formatting.days(view.game, days)}"
        for name, (meter, days) in early_failures.items()
        if days <= latest
    }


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
