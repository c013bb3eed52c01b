"""Options that are safe to take and fatal to live with."""

from engine.rules.forecast import forecast_on_setting_out
from engine.rules.prompts import Choice, Prompt
from engine.rules.view import View
from engine.story import phrases
from engine.story.phrases import WARNING
from engine.story.projection import CLOSE_CALL, Projection


def perils_of(view: View, prompt: Prompt) -> dict[str, str]:
    """For each that runs a meter out while it lasts, and sooner than another option would.

    What every option comes to alike is for the warnings to say.
    """
    choices = [choice for choice in prompt.choices if choice.risk < 1]
    if not (view.day and choices) or view.arrived or prompt.kind == "accusation":
        return {}
    spans = {choice.id: _span(view, prompt, choice) for choice in choices}
    horizon = max(spans.values()) + 1
    failures = {each.id: Projection.after(view, each).failure_within(horizon) for each in choices}
    longest = max(failure.days if failure else horizon for failure in failures.values())
    return {
        name: f"{WARNING} {meter.noun} {meter.worst} in about {phrases.days(view.game, days)}"
        for name, failure in failures.items()
        for meter, days in filter(None, [failure])
        if days <= spans[name] and days < longest
    }


def _span(view: View, prompt: Prompt, choice: Choice) -> int:
    """The days that it answers for. What is bought in a town must last until the next."""
    outcome, now = choice.outcomes[0], view.forecast
    effect, spans = outcome.effect, [1, outcome.time.days if outcome.time else 0]
    if effect and effect.note:
        spans.append((view.game.notes[effect.note].days or 0) + CLOSE_CALL)
    if effect and effect.sets_out and (walk := forecast_on_setting_out(view)).on_time:
        spans.append(walk.arrival_day - view.day)
    if prompt.kind == "town":
        spans.append(now.days_to_town or now.arrival_day - view.day)
    return min(max(spans), view.game.content.calendar.last_day)
