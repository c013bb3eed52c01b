"""What each pace and diet would bring."""

from engine.pack.influences import Influence
from engine.rules.forecast import forecast
from engine.rules.intents import SETTINGS, Setting
from engine.rules.view import View
from engine.story import phrases
from engine.story.page import Entry, Menu
from engine.story.phrases import joined

OUTLOOK_DAYS = 7


def settings(view: View) -> dict[Setting, Menu]:
    present = {"pace": view.pace.id, "diet": view.diet.id}
    return {
        setting: Menu(
            tuple(
                Entry(name, choice.label, setting_text(view, setting, name))
                for name, choice in view.game.standing[setting].items()
            ),
            default=present[setting],
            title=phrases.setting(view.game, setting).capitalize(),
        )
        for setting in SETTINGS
    }


def setting_text(view: View, setting: Setting, choice: str, as_a_change: bool = False) -> str:
    """`as_a_change` counts only what it adds to going on as before, as an option's line must."""
    game = view.game
    to = game.standing[setting][choice]
    pace, diet = (to, view.diet) if setting == "pace" else (view.pace, to)
    plan, later = forecast(view, pace, diet), _levels_later(view, pace, diet)
    before = _levels_later(view, view.pace, view.diet) if as_a_change else view.levels
    drift = phrases.changes(game, ((name, level - before[name]) for name, level in later.items()))
    arrival = f"arrive about {game.content.words.day} {plan.arrival_day}"
    if not plan.on_time:
        arrival += ", too late"
    if view.at_refuge:
        arrival = "once you set out" if setting == "pace" else ""
    return joined(
        (
            arrival,
            f"{game.meters[game.food].noun} for {phrases.days(game, plan.food_days)}",
            drift and f"{drift} over {phrases.days(game, OUTLOOK_DAYS)}",
        )
    )


def _levels_later(view: View, pace: Influence, diet: Influence) -> dict[str, int]:
    """Each meter but the food, which runs out on the way if it is going to."""
    game = view.game
    fed, unfed = forecast(view, pace, diet), forecast(view, pace, game.content.no_food)
    fed_days = min(fed.food_days, OUTLOOK_DAYS)
    later = {name: view.stock[name] for name in game.meters if name != game.food}
    for plan, days in ((fed, fed_days), (unfed, OUTLOOK_DAYS - fed_days)):
        for name, level in later.items():
            later[name] = min(max(level + plan.daily.get(name, 0) * days, 0), game.caps[name])
    return {name: round(level) for name, level in later.items()}
