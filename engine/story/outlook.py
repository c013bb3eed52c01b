"""What each pace and diet would bring, and staying or setting out."""

from engine.pack.game import Game
from engine.rules.forecast import forecast_on_setting_out
from engine.rules.intents import SETTINGS, Setting
from engine.rules.prompts import Choice
from engine.rules.view import View
from engine.story import phrases
from engine.story.page import Entry, Menu
from engine.story.phrases import WARNING, joined
from engine.story.projection import Projection

OUTLOOK_DAYS = 7
MOST_DIFFERENCES = 2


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


def next_day_text(view: View, projection: Projection) -> str:
    """What the meters that decide the run would gain or lose."""
    game, before = view.game, dict(projection.at.stock)
    projection.levels_after(1)
    moving = (meter.id for meter in (*game.fatal_meters, *game.goal_meters))
    moved = ((name, round(projection.at.stock[name] - before[name])) for name in moving)
    drift = phrases.changes(game, moved)
    return drift and f"next {game.content.words.day} about {drift}"


def wear_text(view: View, choice: Choice) -> str | None:
    """What a passing note that multiplies the wear comes to."""
    game, effect = view.game, choice.outcomes[0].effect
    note = game.notes[effect.note] if effect and effect.note else None
    if not (note and note.days and note.modifiers.wear > 1):
        return None
    worn, usual = (
        each.levels_after(note.days)[game.vehicle]
        for each in (Projection.after(view, choice), Projection.of(view))
    )
    loss = phrases.changes(game, [(game.vehicle, worn - usual)])
    return loss and f"about {loss} in all"


def setting_out_text(view: View, choice: Choice) -> str:
    game, plan = view.game, forecast_on_setting_out(view)
    days = phrases.days(game, plan.arrival_day - view.day)
    late = "" if plan.on_time else f" ({WARNING} too late)"
    stops = (f"the {m.noun} stops" for m in game.goal_meters if plan.daily.get(m.id, 0) <= 0)
    return joined(
        (
            joined(("no way back", *stops), ", "),
            f"{days} to go{late}, then a roll to win",
            next_day_text(view, Projection.after(view, choice)),
        )
    )


def setting_text(view: View, setting: Setting, choice: str, as_a_change: bool = False) -> str:
    """`as_a_change` sets it beside going on as before, as an option's line must."""
    game, plan = view.game, view.forecast_with(setting, choice)
    later = Projection.with_setting(view, setting, choice).levels_after(OUTLOOK_DAYS)
    span = phrases.days(game, OUTLOOK_DAYS)
    if as_a_change:
        effect = _differences(game, later, Projection.of(view).levels_after(OUTLOOK_DAYS))
        effect = effect and f"in {span}: {effect}"
    else:
        moved = ((name, later[name] - view.levels[name]) for name in _besides_food(game))
        effect = phrases.changes(game, moved)
        effect = effect and f"{effect} over {span}"
    arrival = f"arrive about {game.content.words.day} {plan.arrival_day}"
    if not plan.on_time:
        arrival += ", too late"
    if view.at_refuge:
        arrival = "once you set out" if setting == "pace" else ""
    food = f"{game.meters[game.food].noun} for {phrases.days(game, plan.food_days)}"
    return joined((arrival, food, effect))


def _besides_food(game: Game) -> list[str]:
    return [name for name in game.meters if name != game.food]


def _differences(game: Game, later: dict[str, int], otherwise: dict[str, int]) -> str:
    names = sorted(_besides_food(game), key=lambda name: -abs(later[name] - otherwise[name]))
    told = (
        f"{game.meters[name].noun} {later[name]}, not {otherwise[name]}"
        for name in names[:MOST_DIFFERENCES]
        if later[name] != otherwise[name]
    )
    return joined(told, "; ")
