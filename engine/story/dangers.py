"""What threatens the crew, the soonest first."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from engine.pack.stock import Band, Meter
from engine.rules.prompts import Clock
from engine.rules.rates import rates_now
from engine.rules.view import View
from engine.rules.warning import WARNING_DAYS, days_to_worst
from engine.story import phrases
from engine.story.phrases import DEADLY, WARNING, joined

LAST_MEALS = 2
IN_SIGHT = 3 * WARNING_DAYS
"""Days ahead at which a failing meter is first named."""


def warnings(view: View) -> tuple[str, ...]:
    """Fatal clocks first; then all that is merely bad, on one."""
    if view.prompt is None or not view.day:
        return ()
    game, now = view.game, view.forecast
    lines = [f"{DEADLY} {line}" for line in _clock_lines(view, view.prompt.clocks)]
    bad = {name: band for name, band in view.bands.items() if band.danger or band.has_effects}
    troubles = list(filter(None, [_failing_text(view)]))
    troubles += [_band_text(view, game.meters[n], band, len(bad) == 1) for n, band in bad.items()]
    if not view.arrived:
        troubles += [_food_text(view)] if food_is_short(view) else []
        troubles += [] if now.on_time else [_late_text(view)]
    return (*lines, *([f"{WARNING} {joined(troubles)}"] if troubles else []))


def food_is_short(view: View) -> bool:
    now = view.forecast
    return not now.food_lasts or now.food_days <= LAST_MEALS < now.days_to_go


def food_left(view: View) -> str:
    game = view.game
    return f"{game.meters[game.food].label} {phrases.days(game, view.forecast.food_days)}"


def _failing_text(view: View) -> str | None:
    """The meter that would give out first, while it is still too far off for a clock."""
    game, rates = view.game, rates_now(view)
    left = {meter.id: days_to_worst(view, meter, rates) for meter in game.fatal_meters}
    soonest = min(left, key=left.__getitem__, default=None)
    if soonest is None or not WARNING_DAYS < left[soonest] <= min(
        IN_SIGHT, view.forecast.days_to_go
    ):
        return None
    meter, days = game.meters[soonest], phrases.days(game, ceil(left[soonest]))
    return f"{meter.label} reaches {meter.worst} in about {days}"


def _food_text(view: View) -> str:
    game, now = view.game, view.forecast
    text = food_left(view) if now.food_days else _without_food(view)
    town = game.content.words.town
    if view.at_refuge:
        return f"{text}, help in {now.arrival_day - view.day}" if now.on_time else text
    if now.days_to_town is None:
        return f"{text}, {phrases.days(game, now.arrival_day - view.day)} to go and no {town} ahead"
    wait = now.days_to_town if now.food_days else phrases.days(game, now.days_to_town)
    return f"{text}, next {town} in {wait}"


def _without_food(view: View) -> str:
    """With where it leads, for a meter that does its harm through its bands."""
    game = view.game
    rule = game.content.no_food
    for name, daily in rule.modifiers.daily.items():
        meter = game.meters[name]
        if meter.bad == "high" and len(meter.bands) > 1 and daily > 0:
            days = ceil((meter.bands[-2].up_to + 1 - view.levels[name]) / daily)
            if days <= 0:
                return rule.label
            worst = f"“{meter.bands[-1].label}” in {phrases.days(game, days)}"
            return f"{phrases.labelled(game, rule)}, {worst}"
    return phrases.labelled(game, rule)


def _band_text(view: View, meter: Meter, band: Band, alone: bool) -> str:
    """Among several, only a meter that is not on the line below has its number here."""
    level = f" ({meter.noun} {view.levels[meter.id]})" if alone or meter.sheet_only else ""
    return joined((band.label + level, phrases.effects(view.game, band.modifiers)), ": ")


def _late_text(view: View) -> str:
    word = view.game.content.words.pace
    if view.at_refuge:
        return "At this rate nobody will come in time"
    if any(view.forecast_with("pace", pace).on_time for pace in view.game.paces):
        return f"Too slow: change the {word} from {view.pace.label}"
    return f"Too late at any {word}, without luck"


def _clock_lines(view: View, clocks: Sequence[Clock]) -> Iterator[str]:
    """Meters that are heading for the same end share a line."""
    game = view.game
    running = sorted((clock.days, clock.meter) for clock in clocks if clock.meter and clock.days)
    for worst, alike in groupby(running, key=lambda clock: game.meters[clock[1]].worst):
        (days, first), *others = alike
        when = f"{game.meters[first].label} reaches {worst} in about {phrases.days(game, days)}"
        also = (f"{game.meters[name].noun} in {days}" for days, name in others)
        yield joined((when, *also, "which ends the run"), ", ")
    for clock in clocks:
        if clock.meter is None:
            when = phrases.days(game, clock.days or 0)
            yield f"{game.content.calendar.label} in {when}: arrive by then or the run ends"
        elif clock.days is None:
            meter = game.meters[clock.meter]
            setback = "loss" if meter.bad == "low" else "rise"
            level = phrases.reading(view, meter)
            yield f"{level}: no more reprieves, the next {setback} can end the run"
