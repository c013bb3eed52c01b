"""What each pace and diet would bring, and staying or setting out."""

from engine.pack.game import Game
from engine.pack.influences import Influence
from engine.rules.forecast import Forecast, forecast, forecast_on_setting_out
from engine.rules.intents import SETTINGS, Setting
from engine.rules.view import View
from engine.story import phrases
from engine.story.page import Entry, Menu
from engine.story.phrases import WARNING, joined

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


def change_text(view: View, setting: Setting, choice: str) -> str:
    order = list(view.game.standing[setting])
    more = order.index(choice) > order.index((view.pace if setting == "pace" else view.diet).id)
    ways = ("go slower", "go faster") if setting == "pace" else ("eat less", "eat more")
    return f"{ways[more]} from now on · {setting_text(view, setting, choice, as_a_change=True)}"


def each_day_text(game: Game, plan: Forecast) -> str:
    moving = (
        (m.id, round(plan.daily.get(m.id, 0))) for m in (*game.fatal_meters, *game.goal_meters)
    )
    drift = phrases.changes(game, moving)
    return drift and f"each {game.content.words.day} about {drift}"


def setting_out_text(view: View) -> str:
    game, plan = view.game, forecast_on_setting_out(view)
    days = phrases.days(game, plan.arrival_day - view.day)
    late = "" if plan.on_time else f" ({WARNING} too late)"
    stops = (f"the {m.noun} stops" for m in game.goal_meters if plan.daily.get(m.id, 0) <= 0)
    return joined(
        (
            joined(("no way back", *stops), ", and "),
            f"{days} to the finish{late}, then a roll to win",
            each_day_text(game, plan),
        )
    )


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
