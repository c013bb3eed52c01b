"""What threatens the crew, the soonest first."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from engine.pack.stock import Band, Meter
from engine.rules.prompts import Clock
from engine.rules.view import View
from engine.rules.warning import WARNING_DAYS
from engine.story import phrases
from engine.story.phrases import DEADLY, WARNING, joined
from engine.story.projection import CLOSE_CALL, Projection

LAST_MEALS = 2
IN_SIGHT = 3 * WARNING_DAYS
"""Days ahead at which a failing meter is first named."""
FURTHER_IN_DANGER = 3


def warnings(view: View, brief: bool = False) -> tuple[str, ...]:
    """Fatal clocks first; then all that is merely bad, on one line. In brief, by name alone."""
    if view.prompt is None or not view.day:
        return ()
    game, now = view.game, view.forecast
    lines = [f"{DEADLY} {line}" for line in _clock_lines(view, view.prompt.clocks)]
    bad = {name: band for name, band in view.bands.items() if band.danger or band.has_effects}
    troubles = list(filter(None, [_failing_text(view, view.prompt.clocks)]))
    for name, band in bad.items():
        alone = len(bad) == 1
        troubles.append(band.label if brief else _band_text(view, game.meters[name], band, alone))
    if not view.arrived:
        troubles += [_food_text(view, brief)] if food_is_short(view) else []
        troubles += [] if now.on_time else [_late_text(view)]
    return (*lines, *([f"{WARNING} {joined(troubles)}"] if troubles else []))


def food_is_short(view: View) -> bool:
    now = view.forecast
    return not now.food_lasts or now.food_days <= LAST_MEALS < now.days_to_go


def food_left(view: View) -> str:
    """With the amount too, where that is not the number of days."""
    game, days = view.game, view.forecast.food_days
    held, label = view.levels[game.food], game.meters[game.food].label
    span = phrases.days(game, days)
    return f"{label} {span}" if held == days else f"{label} {held} ({span})"


def _failing_text(view: View, clocks: Sequence[Clock]) -> str | None:
    """The meter that would give out first, where no clock says so."""
    if view.arrived or any(clock.meter and clock.days for clock in clocks):
        return None
    in_danger = any(view.bands[name].danger for name in view.bands)
    sight = IN_SIGHT * (FURTHER_IN_DANGER if in_danger else 1)
    horizon = min(sight, ceil(view.forecast.days_to_go) + CLOSE_CALL)
    failure = Projection.of(view).failure_within(horizon, unless_found=False)
    if failure is None:
        return None
    now = view.forecast
    rescue = f"help in {now.arrival_day - view.day}" if view.at_refuge and now.on_time else None
    return joined((_running_out(view, *failure), rescue), ", ")


def _running_out(view: View, meter: Meter, days: int) -> str:
    return f"{meter.label} reaches {meter.worst} in about {phrases.days(view.game, days)}"


def _food_text(view: View, brief: bool) -> str:
    game, now = view.game, view.forecast
    without = game.content.no_food.label if brief else phrases.labelled(game, game.content.no_food)
    text = food_left(view) if now.food_days else without
    town = game.content.words.town
    if view.town_reached:
        return f"{text}, and {view.town_reached.name} is next"
    if view.at_refuge:
        return f"{text}, help in {now.arrival_day - view.day}" if now.on_time else text
    if now.days_to_town is None:
        return f"{text}, {phrases.days(game, now.arrival_day - view.day)} to go and no {town} ahead"
    wait = now.days_to_town if now.food_days else phrases.days(game, now.days_to_town)
    return f"{text}, next {town} in {wait}"


def _band_text(view: View, meter: Meter, band: Band, alone: bool) -> str:
    """Among several, only a meter that is not on the line below has its number here."""
    level = f"{meter.noun} {view.levels[meter.id]}"
    if band.danger and meter.ending:
        level = f" ({level}, and {meter.worst} ends the run)" if alone else f" ({level})"
    else:
        level = f" ({level})" if alone or meter.sheet_only else ""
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
    for _, alike in groupby(running, key=lambda clock: game.meters[clock[1]].worst):
        (days, first), *others = alike
        when = _running_out(view, game.meters[first], days)
        also = (f"{game.meters[name].noun} in {days}" for days, name in others)
        fate = joined((when, *also, "which ends the run"), ", ")
        yield joined((fate, _reprieve(view, game.meters[first], days)), ". ")
    for clock in clocks:
        if clock.meter is None:
            when = phrases.days(game, clock.days or 0)
            yield f"{game.content.calendar.label} in {when}: arrive by then or the run ends"
        elif clock.days is None:
            meter = game.meters[clock.meter]
            setback = "loss" if meter.bad == "low" else "rise"
            level = phrases.reading(view, meter)
            yield f"{level}: no more reprieves, the next {setback} can end the run"


def _reprieve(view: View, meter: Meter, days: int) -> str | None:
    """A clock counts days like today. This says why it may not run out, if there is a reason."""
    game, now = view.game, view.forecast
    if view.at_refuge and now.on_time and now.days_to_go <= days + CLOSE_CALL:
        return f"Help is due in {now.arrival_day - view.day}, and wins a tie."
    if Projection.of(view).failure_within(days + CLOSE_CALL):
        return None
    level = Projection.of(view).levels_after(days)[meter.id]
    return f"But it should ease, to about {level} in {phrases.days(game, days)}."
