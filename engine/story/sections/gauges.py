"""This module chooses the meters that a turn's picture draws, and those that its text names."""

from collections.abc import Mapping
from dataclasses import replace

from engine.language.numbers import number, percentage
from engine.pack.schema.endings import Haul
from engine.pack.schema.meters import Meter
from engine.rules.mechanics.haul import haul_of
from engine.rules.mechanics.stock import cargo_capacity
from engine.rules.model.prompts import Prompt
from engine.rules.view import View
from engine.story import formatting
from engine.story.outlook.haul import build_help, build_of, load_text
from engine.story.outlook.prospects import Prospects
from engine.story.outlook.warnings import food_is_short, is_critical
from engine.story.picture_specs import Gauge
from engine.story.sections.status import is_listed

MAX_GAUGES = 8
_ODDS = ""
"""This key stands for the chance of the last roll, alongside the ids of the meters."""

Readings = Mapping[str, int]


def readings(view: View) -> Readings:
    """Return what the gauges show, for the next turn to compare its own with."""
    if not view.has_begun:
        return {}
    return {**view.levels, _ODDS: round(100 * (view.win_chance or 0))}


def gauges(prospects: Prospects, before: Readings) -> tuple[Gauge, ...]:
    game, now = prospects.view.game, readings(prospects.view)
    if not now:
        return ()
    changes = {name: level - before.get(name, level) for name, level in now.items()}
    if haul := haul_of(game):
        return _haul_gauges(prospects, haul, changes)
    meters = [
        meter
        for meter in game.content.meters
        if meter.id == game.food or is_listed(prospects, meter) or _has_just_emptied(meter, changes)
    ]
    odds = []
    if game.boss and prospects.last_roll_in_reach:
        odds = [Gauge(game.boss.label, percentage(now[_ODDS]), now[_ODDS] / 100, changes[_ODDS])]
    shown = meters[: MAX_GAUGES - len(odds)]
    return (*(_gauge(prospects, meter, changes[meter.id]) for meter in shown), *odds)


def at_stake(prospects: Prospects, prompt: Prompt) -> str:
    """Give the levels of the meters that some option would make worse, unless a warning does."""
    view, game = prospects.view, prospects.view.game
    if haul := haul_of(game):
        return load_text(view, haul) if view.has_begun else build_help(view, haul)
    worsened = {
        name
        for choice in prompt.choices
        for outcome in choice.outcomes
        for name, by in (*choice.cost, *outcome.changes)
        if not choice.knack_of and name in game.meters and by * game.meters[name].harm > 0
    }
    levels = [
        _level_text(view, meter)
        for meter in game.content.meters
        if meter.id in worsened and not (is_critical(view, meter) or _is_short(prospects, meter))
    ]
    if game.boss and prompt.kind == "boss":
        levels.append(f"{game.boss.label} {formatting.percent(view.win_chance or 0)}")
    return formatting.joined(levels)


def _haul_gauges(prospects: Prospects, haul: Haul, changes: Readings) -> tuple[Gauge, ...]:
    """Draw the food and the loot as shares of the cargo space, and hunger by its band."""
    view, game = prospects.view, prospects.view.game
    capacity = cargo_capacity(view) or 1
    drawn = {name: _gauge(prospects, meter, changes[name]) for name, meter in game.meters.items()}
    for name in (game.food or "", haul.loot):
        share = min(1, view.levels[name] * game.stock[name].weight / capacity)
        drawn[name] = replace(drawn[name], fraction=round(share, 3))
    paid = round(min(1, view.levels[haul.bank] / haul.target), 3) if haul.target else None
    drawn[haul.bank] = replace(drawn[haul.bank], label=game.stock[haul.bank].label, fraction=paid)
    hunger = f"{drawn[haul.hunger].label} ({view.bands[haul.hunger].label})"
    drawn[haul.hunger] = replace(drawn[haul.hunger], label=hunger)
    always = (game.food, haul.hunger, haul.loot, haul.bank)
    shown = [n for n in drawn if n in always or is_listed(prospects, game.meters[n])]
    build = [Gauge(label, number(amount), None, 0) for label, amount in build_of(view, haul)]
    return (*[drawn[name] for name in shown[: MAX_GAUGES - len(build)]], *build)


def _is_short(prospects: Prospects, meter: Meter) -> bool:
    is_eaten = meter.id == prospects.view.game.food and not prospects.view.arrived
    return is_eaten and prospects.is_under_way and food_is_short(prospects)


def _has_just_emptied(meter: Meter, changes: Readings) -> bool:
    return bool(changes[meter.id]) and not meter.sheet_only


def _level_text(view: View, meter: Meter) -> str:
    level = formatting.level(meter, view.levels[meter.id])
    level += f"/{number(meter.max)}" if meter.bad == "high" else ""
    return level if meter.symbol else f"{formatting.capitalized(meter.noun)} {level}"


def _gauge(prospects: Prospects, meter: Meter, change: int) -> Gauge:
    view = prospects.view
    level, band = view.levels[meter.id], view.bands.get(meter.id)
    is_failing = any(each.meter is meter for each in prospects.running_clocks)
    return Gauge(
        formatting.capitalized(meter.noun),
        formatting.level(meter, level),
        None if meter.symbol else round(level / meter.max, 3),
        change,
        danger=_is_short(prospects, meter) or is_failing or bool(band and band.danger),
        high_is_bad=meter.bad == "high",
        fatal=bool(meter.ending),
    )
