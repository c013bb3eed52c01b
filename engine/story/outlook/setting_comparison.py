"""This module describes the effects of each pace and diet, and of resting or setting out."""

from engine.pack.game import Game
from engine.rules.forecast import Forecast
from engine.rules.intents import SETTINGS, Setting
from engine.rules.model.prompts import Choice
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import WARNING, joined
from engine.story.outlook.projection import Projection
from engine.story.page import Entry, Menu

OUTLOOK_DAYS = 7
MAX_DIFFERENCES = 2
NOTICEABLE_CHANGE = 4
"""A meter must change by this much for some optional remarks to be made."""


def settings(view: View) -> dict[Setting, Menu]:
    """Return the menus for the pace and the diet, with the present choice as each default."""
    present = {"pace": view.pace, "diet": view.diet}
    return {
        setting: Menu(
            tuple(
                Entry(name, choice.label, setting_text(view, setting, name))
                for name, choice in view.game.standing[setting].items()
            ),
            default=present[setting].id,
            title=formatting.setting(view.game, setting).capitalize(),
        )
        for setting in SETTINGS
        if len(view.game.standing[setting]) > 1
    }


def change_text(view: View, setting: Setting, choice: str) -> str:
    """Return the text of an option that changes the pace or the diet."""
    order = list(view.game.standing[setting])
    more = order.index(choice) > order.index((view.pace if setting == "pace" else view.diet).id)
    directions = ("go slower", "go faster") if setting == "pace" else ("eat less", "eat more")
    return (
        f"{directions[more]} from now on · {setting_text(view, setting, choice, as_a_change=True)}"
    )


def next_day_text(view: View, projection: Projection, at_least: int = 0) -> str:
    """Describe the next day's meter changes, or return "" if none is as large as `at_least`."""
    deltas = _meter_changes(projection, 1)
    changes_text = formatting.changes(view.game, deltas.items())
    if not changes_text or max(map(abs, deltas.values())) < at_least:
        return ""
    return f"next {view.game.content.words.day} about {changes_text}"


def net_rest_text(view: View, choice: Choice) -> str | None:
    """Give a rest's net effect on the meters where it differs noticeably from the healing."""
    time = choice.outcomes[0].time
    if not (time and time.activity.rest):
        return None
    healed, at_once = dict(time.heals), dict(choice.outcomes[0].changes)
    net = [
        (name, delta + at_once.get(name, 0))
        for name, delta in _meter_changes(Projection.after(view, choice), time.days).items()
        if abs(delta - healed.get(name, 0)) >= NOTICEABLE_CHANGE
    ]
    phrases = (
        formatting.changes(view.game, [change]) or f"no {view.game.meters[change[0]].noun}"
        for change in net
    )
    return f"net {joined(phrases, ', ')}" if net else None


def wear_text(view: View, choice: Choice) -> str | None:
    """Give the extra damage to the vehicle from an option's temporary note, if it raises wear."""
    game, effect = view.game, choice.outcomes[0].effect
    note = game.notes[effect.note] if effect and effect.note else None
    if not (note and note.days and note.modifiers.wear > 1):
        return None
    worn, usual = (
        each.levels_after(note.days)[game.vehicle]
        for each in (Projection.after(view, choice), Projection.of(view))
    )
    loss = formatting.changes(game, [(game.vehicle, worn - usual)])
    return loss and f"about {loss} extra"


def setting_out_text(view: View, choice: Choice) -> str:
    """Return the text of the option that leaves the refuge."""
    game, forecast = view.game, view.once_set_out().forecast
    days = formatting.days(game, forecast.arrival_day - view.day)
    stops = (f"the {m.noun} stops" for m in game.goal_meters if forecast.daily.get(m.id, 0) <= 0)
    permanent_effects = joined(("no way back", *stops), ", ")
    if not forecast.on_time:
        return f"{permanent_effects} · {WARNING} {days} to go is too late, and loses the run"
    return joined(
        (
            permanent_effects,
            f"{days} to go, then a roll to win",
            None if forecast.food_days >= forecast.days_to_go else _food_text(game, forecast),
            next_day_text(view, Projection.after(view, choice)),
        )
    )


def setting_text(view: View, setting: Setting, choice: str, as_a_change: bool = False) -> str:
    """Describe a pace or a diet: the arrival day, how long the food lasts, and the meters.

    With `as_a_change`, the meters are compared with keeping the present setting, which is what an
    option's text needs.
    """
    game, forecast = view.game, view.forecast_with(setting, choice)
    days = min(OUTLOOK_DAYS, max(forecast.arrival_day - view.day, 1))
    for projection in (Projection.of(view), Projection.with_setting(view, setting, choice)):
        for failure in projection.failures_within(days)[:1]:
            # Stop before a meter reaches its worst level, which would hide the difference.
            days = max(failure.days - 1, 1)
    later = Projection.with_setting(view, setting, choice).levels_after(days)
    span = formatting.days(game, days)
    if as_a_change:
        effect = _differences(game, later, Projection.of(view).levels_after(days))
        effect = effect and f"in {span}: {effect}"
    else:
        deltas = ((name, later[name] - view.levels[name]) for name in _meters_except_food(game))
        effect = formatting.changes(game, deltas)
        effect = effect and f"{effect} over {span}"
    arrival = f"arrive about {game.content.words.day} {forecast.arrival_day}"
    if not forecast.on_time:
        arrival += ", too late"
    if view.at_refuge:
        arrival = "once you set out" if setting == "pace" else ""
    elif as_a_change and forecast.arrival_day == view.forecast.arrival_day:
        arrival = ""
    return joined((arrival, _food_text(game, forecast), effect))


def _food_text(game: Game, forecast: Forecast) -> str:
    return f"{game.meters[game.food].noun} for {formatting.days(game, forecast.food_days)}"


def _meters_except_food(game: Game) -> list[str]:
    return [name for name in game.meters if name != game.food]


def _differences(game: Game, later: dict[str, int], otherwise: dict[str, int]) -> str:
    """Compare the meters that differ most between two sets of projected levels."""

    def level(name: str, levels: dict[str, int]) -> str:
        """Format a level, adding its band if the meter is shown only on the sheet."""
        meter = game.meters[name]
        band = meter.band_at(levels[name]) if meter.sheet_only and meter.bands else None
        return f"{levels[name]} ({band.label})" if band else str(levels[name])

    names = sorted(_meters_except_food(game), key=lambda name: -abs(later[name] - otherwise[name]))
    min_difference = max(abs(later[names[0]] - otherwise[names[0]]) / 2, 1)
    phrases = (
        f"{game.meters[name].noun} {level(name, later)}, not {level(name, otherwise)}"
        for name in names[:MAX_DIFFERENCES]
        if abs(later[name] - otherwise[name]) >= min_difference
    )
    return joined(phrases, "; ")


def _meter_changes(projection: Projection, days: int) -> dict[str, int]:
    """Return how much each fatal meter and each goal meter would change over `days`."""
    game, before = projection.view.game, dict(projection.view.stock)
    projection.levels_after(days)
    names = (meter.id for meter in (*game.fatal_meters, *game.goal_meters))
    return {name: round(projection.view.stock[name] - before[name]) for name in names}
