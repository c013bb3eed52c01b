"""This module describes how the days that follow an option would change the meters."""

from engine.language.messages import _
from engine.pack.game import Game
from engine.rules.forecast import Forecast
from engine.rules.model.prompts import Choice
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.outlook.projection import Projection
from engine.story.outlook.prospects import Prospects

NOTICEABLE_CHANGE = 4
"""A meter must change by this much for some optional remarks to be made."""


def next_day_text(projection: Projection, at_least: int = 0) -> str:
    """Describe the next day's meter changes, or return "" if none is as large as `at_least`."""
    game, deltas = projection.start.game, _meter_changes(projection, 1)
    changes_text = formatting.changes(game, deltas.items())
    if not changes_text or max(map(abs, deltas.values())) < at_least:
        return ""
    return _(
        "next {day_word} about {changes}", day_word=game.content.words.day, changes=changes_text
    )


def net_rest_text(prospects: Prospects, choice: Choice) -> str | None:
    """Give a rest's net effect on the meters where it differs noticeably from the healing."""
    game, time = prospects.view.game, choice.outcomes[0].time
    if not (time and time.activity.rest):
        return None
    healed, at_once = dict(time.heals), dict(choice.outcomes[0].changes)
    net = [
        (name, delta + at_once.get(name, 0))
        for name, delta in _meter_changes(prospects.after(choice), time.days).items()
        if abs(delta - healed.get(name, 0)) >= NOTICEABLE_CHANGE
    ]
    phrases = (
        formatting.changes(game, [change]) or f"±0 {game.meters[change[0]].noun}" for change in net
    )
    return _("net {changes}", changes=joined(phrases, ", ")) if net else None


def wear_text(prospects: Prospects, choice: Choice) -> str | None:
    """Give the extra damage to the vehicle from an option's temporary note, if it raises wear."""
    game, effect = prospects.view.game, choice.outcomes[0].effect
    note = game.notes[effect.note] if effect and effect.note else None
    if not (game.vehicle and note and note.days and note.modifiers.wear > 1):
        return None
    worn, usual = (
        each.levels_after(note.days)[game.vehicle]
        for each in (prospects.after(choice), prospects.going_on)
    )
    loss = formatting.changes(game, [(game.vehicle, worn - usual)])
    return loss and _("about {loss} extra", loss=loss)


def food_lasts_text(game: Game, forecast: Forecast) -> str | None:
    """Say how long the food lasts, as in "food for 3 days", if the pack has food."""
    span = formatting.days(game, forecast.food_days)
    return (
        _("{food} for {days}", food=game.meters[game.food].noun, days=span) if game.food else None
    )


def _meter_changes(projection: Projection, days: int) -> dict[str, int]:
    """Return how much each fatal meter and each goal meter would change over `days`."""
    game, before, after = (
        projection.start.game,
        projection.start.stock,
        projection.stock_after(days),
    )
    names = (meter.id for meter in (*game.fatal_meters, *game.goal_meters))
    return {name: round(after[name] - before[name]) for name in names}
