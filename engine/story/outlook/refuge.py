"""This module holds the wording for a crew that waits for help at its refuge."""

from engine.language.messages import _
from engine.pack.game import Game
from engine.pack.schema.influences import Situation
from engine.pack.schema.text import mid_sentence
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import WARNING, joined
from engine.story.outlook.meter_changes import food_lasts_text, next_day_text
from engine.story.outlook.prospects import Prospects, has_deadline, is_late
from engine.story.page import Line


def whereabouts(view: View) -> str | None:
    """Return the refuge's name if the crew is there."""
    refuge = view.game.content.refuge
    return mid_sentence(refuge.label) if refuge and view.at_refuge else None


def help_due_text(prospects: Prospects) -> str | None:
    """Say when help should come, or return None if the pack has no goal that would bring it."""
    game, forecast = prospects.view.game, prospects.forecast
    if not game.goal_meters:
        return None
    facts = {
        "day_word": game.content.words.day,
        "number": forecast.arrival_day,
        "last": game.last_day,
    }
    if not forecast.on_time:
        return (
            _("no help due by {day_word} {last}", **facts)
            if has_deadline(game)
            else _("no help due")
        )
    if has_deadline(game):
        return _("help due about {day_word} {number} of {last}", **facts)
    return _("help due about {day_word} {number}", **facts)


def help_in_text(prospects: Prospects) -> str | None:
    """Give the days until help comes, if it comes in time."""
    if not prospects.forecast.on_time:
        return None
    return _("help in {days}", days=prospects.going_on.days_to_arrive)


def sheet_line(view: View) -> Line | None:
    refuge = view.game.content.refuge
    if not (refuge and view.at_refuge):
        return None
    return Line(refuge.label, formatting.effects(view.game, refuge.modifiers))


def situation_effects(game: Game, situation: Situation) -> str | None:
    """Describe what a situation does only while the crew is at the refuge."""
    waiting, refuge = situation.at_refuge, game.content.refuge
    if not (waiting and refuge):
        return None
    return f"{formatting.effects(game, waiting.modifiers)} {mid_sentence(refuge.label)}"


def note_under_options(view: View, prompt: Prompt) -> str | None:
    has_remedies = prompt.kind == "open_road" and len(prompt.choices) > 2
    return (
        _("You stay put unless you choose to leave.") if view.at_refuge and has_remedies else None
    )


def days_ahead_text(prospects: Prospects, choice: Choice) -> str | None:
    """Describe the days after an option that stays at the refuge or leaves it, or return None."""
    view, effect = prospects.view, choice.outcomes[0].effect
    refuge = view.game.content.refuge
    if not (refuge and view.at_refuge and effect):
        return None
    if refuge.asks_again:
        return _long_view_text(prospects, choice)
    if effect is refuge.stay.outcome:
        next_day = next_day_text(prospects.going_on)
        return next_day and joined((_("no extra cost"), next_day))
    return None if prospects.after(choice).start.at_refuge else _setting_out_text(prospects, choice)


def _long_view_text(prospects: Prospects, choice: Choice) -> str | None:
    """Describe the whole wait or the whole journey, for a crew that is not asked every day."""
    view, after = prospects.view, prospects.after(choice)
    game, refuge = view.game, view.game.content.refuge
    if not after.start.at_refuge:
        days = formatting.days(game, after.days_to_arrive)
        to_go = (
            _("at least {days} to go", days=days) if game.graph else _("{days} to go", days=days)
        )
        late = f"{WARNING} {_('too late')}" if is_late(game, after.forecast) else None
        has_goal = after.forecast.target == "goal"
        return joined((_("no way back"), to_go if has_goal else None, late), ", ")
    if not (refuge and choice.option is refuge.stay):
        return None
    return _("you are asked again if things change")


def _setting_out_text(prospects: Prospects, choice: Choice) -> str:
    view = prospects.view
    game, forecast = view.game, view.once_set_out().forecast
    days = formatting.days(game, forecast.arrival_day - view.day)
    stopping = (meter for meter in game.goal_meters if forecast.daily.get(meter.id, 0) <= 0)
    stops = (_("the {meter} stops", meter=meter.noun) for meter in stopping)
    permanent_effects = joined((_("no way back"), *stops), ", ")
    if is_late(game, forecast):
        late = _("{days} to go is too late, and loses the run", days=days)
        return f"{permanent_effects} · {WARNING} {late}"
    to_go = (
        _("{days} to go, then a roll to win", days=days)
        if game.boss
        else _("{days} to go", days=days)
    )
    return joined(
        (
            permanent_effects,
            to_go if forecast.target == "goal" else None,
            None if forecast.food_days >= forecast.days_to_go else food_lasts_text(game, forecast),
            next_day_text(prospects.after(choice)),
        )
    )
