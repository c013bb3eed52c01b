"""This module describes the effects of each pace and diet."""

from engine.language.messages import _
from engine.language.numbers import number
from engine.pack.game import Game
from engine.rules.forecast import Forecast
from engine.rules.intents import SETTINGS, Setting
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.outlook.meter_changes import food_lasts_text
from engine.story.outlook.projection import Projection
from engine.story.outlook.prospects import Prospects, is_late, present_choice
from engine.story.page import Entry, Menu

OUTLOOK_DAYS = 7
MAX_DIFFERENCES = 2


def settings(prospects: Prospects) -> dict[Setting, Menu]:
    """Return a menu for each setting that offers a choice, with the present one as its default."""
    view, game = prospects.view, prospects.view.game
    return {
        setting: Menu(
            tuple(
                Entry(name, choice.label, _comparison_text(prospects, setting, name))
                for name, choice in game.standing[setting].items()
            ),
            default=present_choice(view, setting),
            title=formatting.capitalized(formatting.setting(game, setting)),
        )
        for setting in SETTINGS
        if len(game.standing[setting]) > 1
    }


def _comparison_text(prospects: Prospects, setting: Setting, choice: str) -> str:
    """Give a pace's or a diet's arrival and food, and how it would differ from the present one."""
    game = prospects.view.game
    projection = prospects.with_setting(setting, choice)
    days = _days_to_compare(prospects, projection)
    later, otherwise = projection.stock_after(days), prospects.going_on.stock_after(days)
    gaps = [(name, round(later[name] - otherwise[name])) for name in _meters_except_food(game)]
    largest = sorted(gaps, key=lambda gap: -abs(gap[1]))[:MAX_DIFFERENCES]
    effect = formatting.changes(game, largest)
    return joined(
        (
            _arrival_text(prospects, setting, projection.forecast),
            food_lasts_text(game, projection.forecast),
            effect and _("{changes} in {days}", changes=effect, days=formatting.days(game, days)),
        )
    )


def change_text(prospects: Prospects, setting: Setting, choice: str) -> str:
    """Return the text of an option that changes the pace or the diet."""
    order = list(prospects.view.game.standing[setting])
    more = order.index(choice) > order.index(present_choice(prospects.view, setting))
    if setting == "pace":
        direction = _("go faster from now on") if more else _("go slower from now on")
    else:
        direction = _("eat more from now on") if more else _("eat less from now on")
    effects = setting_text(prospects, setting, choice, as_a_change=True)
    return joined((direction, effects))


def setting_text(
    prospects: Prospects, setting: Setting, choice: str, as_a_change: bool = False
) -> str:
    """Describe a pace or a diet: the arrival day, how long the food lasts, and the meters.

    With `as_a_change`, the meters are compared with keeping the present setting, which is what an
    option's text needs.
    """
    view, game = prospects.view, prospects.view.game
    projection = prospects.with_setting(setting, choice)
    forecast, days = projection.forecast, _days_to_compare(prospects, projection)
    later, span = projection.levels_after(days), formatting.days(game, days)
    if as_a_change:
        effect = _differences(game, later, prospects.going_on.levels_after(days))
        effect = effect and _("in {days}: {levels}", days=span, levels=effect)
    else:
        deltas = ((name, later[name] - view.levels[name]) for name in _meters_except_food(game))
        effect = formatting.changes(game, deltas)
        effect = effect and _("{changes} over {days}", changes=effect, days=span)
    unchanged = as_a_change and forecast.arrival_day == prospects.forecast.arrival_day
    is_told = prospects.awaits_help or not unchanged
    arrival = _arrival_text(prospects, setting, forecast) if is_told else None
    return joined((arrival, food_lasts_text(game, forecast), effect))


def _arrival_text(prospects: Prospects, setting: Setting, forecast: Forecast) -> str | None:
    game = prospects.view.game
    if prospects.awaits_help:
        return _("once you set out") if setting == "pace" else None
    if not (forecast.target == "goal" or (forecast.target and forecast.days_to_go)):
        return None
    word, day = game.content.words.day, forecast.arrival_day
    arrival = _("arrive about {day_word} {number}", day_word=word, number=day)
    return joined((arrival, _("too late") if is_late(game, forecast) else None), ", ")


def _days_to_compare(prospects: Prospects, projection: Projection) -> int:
    days = OUTLOOK_DAYS
    if projection.forecast.target in ("goal", "help"):
        days = min(days, max(projection.days_to_arrive, 1))
    for each in (prospects.going_on, projection):
        for failure in [] if each.is_safe_for(days) else each.failures_within(days)[:1]:
            # Stop before a meter reaches its worst level, which would hide the difference.
            days = max(failure.days - 1, 1)
    return days


def _meters_except_food(game: Game) -> list[str]:
    return [name for name in game.meters if name != game.food]


def _differences(game: Game, later: dict[str, int], otherwise: dict[str, int]) -> str:
    """Compare the meters that differ most between two sets of projected levels."""

    def level(name: str, levels: dict[str, int]) -> str:
        """Format a level, adding its band if the meter is shown only on the sheet."""
        meter = game.meters[name]
        band = meter.band_at(levels[name]) if meter.sheet_only and meter.bands else None
        return f"{number(levels[name])} ({band.label})" if band else number(levels[name])

    gaps = {name: abs(later[name] - otherwise[name]) for name in _meters_except_food(game)}
    min_gap = max(max(gaps.values(), default=0) / 2, 1)
    phrases = (
        _(
            "{meter} {level}, not {otherwise}",
            meter=game.meters[name].noun,
            level=level(name, later),
            otherwise=level(name, otherwise),
        )
        for name in sorted(gaps, key=lambda name: -gaps[name])[:MAX_DIFFERENCES]
        if gaps[name] >= min_gap
    )
    return joined(phrases, "; ")
