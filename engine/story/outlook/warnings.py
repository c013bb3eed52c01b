"""This module writes a turn's warnings, with the most urgent first."""

from engine.language.messages import _
from engine.language.numbers import number
from engine.pack.schema.meters import Band, Meter
from engine.rules.mechanics.haul import haul_of
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import DEADLY, WARNING, joined
from engine.story.outlook import refuge
from engine.story.outlook.fatal_clock_text import clock_lines, first_failure_text
from engine.story.outlook.projection import MARGIN_DAYS
from engine.story.outlook.prospects import Prospects, is_late

LOW_FOOD_DAYS = 2
"""Food for this many days or fewer is always short, unless the journey ends as soon."""


def warnings(prospects: Prospects) -> tuple[str, ...]:
    """Return the lines for the fatal clocks, and then one line for all lesser problems."""
    if not prospects.is_under_way:
        return ()
    view, game = prospects.view, prospects.view.game
    lines = [f"{DEADLY} {line}" for line in clock_lines(prospects)]
    bad_bands = {name: band for name, band in view.bands.items() if band.danger or band.has_effects}
    # With a haul, each way out of a fork says how hungry the crew would come home.
    problems = [] if haul_of(game) else list(filter(None, [first_failure_text(prospects)]))
    for name, band in bad_bands.items():
        alone = len(bad_bands) == 1
        problems.append(_band_text(view, game.meters[name], band, alone))
    if not view.arrived:
        # With a haul, the line of position already sets the food beside the way out.
        if game.food and food_is_short(prospects) and not haul_of(game):
            problems.append(_food_text(prospects, game.meters[game.food]))
        if is_late(game, prospects.forecast):
            problems.append(_late_text(prospects))
    return (*lines, *([f"{WARNING} {joined(problems)}"] if problems else []))


def food_is_short(prospects: Prospects) -> bool:
    """Return whether the food is nearly gone, or may not last to the next town or the end."""
    forecast = prospects.forecast
    days, to_town = forecast.food_days, forecast.days_to_town
    wait = forecast.days_to_go if to_town is None else to_town + MARGIN_DAYS
    if forecast.target in (None, "home"):
        # The crew may yet go further, so food that only just covers the way back is short.
        return days <= max(wait, LOW_FOOD_DAYS)
    return days < wait or days <= LOW_FOOD_DAYS < forecast.days_to_go


def food_left(prospects: Prospects, food: Meter) -> str:
    """Say how many days the food will last, with its amount if that is a different number."""
    view, days = prospects.view, prospects.forecast.food_days
    held, span = view.levels[food.id], formatting.days(view.game, days)
    return f"{food.label} {span}" if held == days else f"{food.label} {number(held)} ({span})"


def _food_text(prospects: Prospects, food: Meter) -> str:
    game = prospects.view.game
    if prospects.forecast.food_days:
        text = food_left(prospects, food)
    elif no_food := game.content.no_food:
        text = formatting.labelled(game, no_food)
    else:
        text = _("No {food}", food=food.noun)
    return joined((text, _wait_for_food_text(prospects, food)), ", ")


def _wait_for_food_text(prospects: Prospects, food: Meter) -> str | None:
    """Say how long it is to the next food, or to the end of the need for it."""
    view, game, forecast = prospects.view, prospects.view.game, prospects.forecast
    town, to_town = game.content.words.town, forecast.days_to_town
    if view.town_reached:
        return _("but shopping is next")
    if prospects.awaits_help:
        return refuge.help_in_text(prospects)
    if to_town is not None:
        wait = to_town if forecast.food_days else formatting.days(game, to_town)
        cannot_afford = game.money and food.price and view.levels[game.money] < food.price
        if cannot_afford:
            return _("next {town_word} in {days}, and no money for it", town_word=town, days=wait)
        return _("next {town_word} in {days}", town_word=town, days=wait)
    if not (forecast.target and forecast.days_to_go):
        return None
    remaining = formatting.days(game, prospects.going_on.days_to_arrive)
    if forecast.target == "home":
        return _("and the way back takes {days}", days=remaining)
    if game.content.route and game.content.route.towns:
        return _("{days} to go and no {town_word} ahead", days=remaining, town_word=town)
    return _("{days} to go", days=remaining)


def _band_text(view: View, meter: Meter, band: Band, alone: bool) -> str:
    """Describe a harmful band. `alone` says that it is the only one.

    The level is given only for a meter that is in danger of ending the run, or that has no gauge.
    """
    level = f"{meter.noun} {formatting.level(meter, view.levels[meter.id])}"
    if alone and is_critical(view, meter):
        level = _("{level}, and {worst} ends the run", level=level, worst=meter.worst)
    label = (
        f"{band.label} ({level})" if is_critical(view, meter) or meter.sheet_only else band.label
    )
    return joined((label, formatting.effects(view.game, band.modifiers)), ": ")


def is_critical(view: View, meter: Meter) -> bool:
    """Return whether a meter that can end the run is in a dangerous band."""
    return bool(meter.ending and view.bands[meter.id].danger)


def _late_text(prospects: Prospects) -> str:
    view, word = prospects.view, prospects.view.game.content.words.pace
    if prospects.awaits_help:
        return _("At this rate nobody will come in time")
    if view.pace and prospects.can_be_on_time():
        return _(
            "Too slow: change the {pace_word} from {pace}", pace_word=word, pace=view.pace.label
        )
    game, forecast = view.game, prospects.forecast
    # Only a journey in miles has good and bad days. A link in days always takes as long.
    is_certain = not formatting.has_miles(game)
    if view.pace and is_certain:
        return _("Too late at any {pace_word}", pace_word=word)
    if view.pace:
        return _("Probably too late at any {pace_word}", pace_word=word)
    needed = formatting.days(game, forecast.arrival_day - view.day)
    facts = {"days": needed, "number": max(game.last_day - view.day, 0)}
    if is_certain:
        return _("Too late: {days} to go, with only {number} left", **facts)
    return _("Probably too late: {days} to go, with only {number} left", **facts)
