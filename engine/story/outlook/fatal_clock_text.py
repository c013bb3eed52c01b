"""This module says how many days are left before a meter or the calendar ends the run.

The rules decide which meters have a fatal clock, from today's rates alone. A number of days that
follows "about" comes from a projection.
"""

from collections.abc import Iterator, Sequence

from engine.language.messages import _, pgettext
from engine.pack.game import Game
from engine.rules.model.prompts import Prompt
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.outlook.projection import MARGIN_DAYS, MeterFailure
from engine.story.outlook.prospects import WARNING_DAYS, Prospects
from engine.story.outlook.ways import home_of

NEAR_DAYS = 5
"""A breakdown is unlikely within this many days."""


def _is_the_sealed_last_vote(prompt: Prompt) -> bool:
    """Return whether every option ends the run with a sealed result, so that no clock matters."""
    outcomes = (outcome for choice in prompt.choices for outcome in choice.outcomes)
    return all(outcome.effect and outcome.effect.sealed for outcome in outcomes)


def clock_lines(prospects: Prospects) -> Iterator[str]:
    """Yield the warnings for the fatal clocks. Meters that are counting down share one line."""
    view, game = prospects.view, prospects.view.game
    if view.prompt and _is_the_sealed_last_vote(view.prompt):
        return
    if prospects.running_clocks:
        yield _running_clocks_text(prospects)
    for clock in view.prompt.clocks if view.prompt else ():
        if clock.meter is None:
            when = formatting.days(game, clock.days or 0)
            text = _(
                "{deadline} in {days}, which ends the run",
                deadline=formatting.deadline(game),
                days=when,
            )
            yield joined((text, _calendar_comparison(prospects)), "; ")
        elif clock.days is None:
            meter = game.meters[clock.meter]
            level = formatting.meter_level(view, meter)
            if meter.bad == "low":
                yield _("{level}: no more reprieves, the next loss can end the run", level=level)
            else:
                yield _("{level}: no more reprieves, the next rise can end the run", level=level)


def first_failure_text(prospects: Prospects) -> str | None:
    """Say which meters would fail first. Return None if none would, or if a clock says so."""
    failures = prospects.failures
    if not failures or prospects.running_clocks:
        return None
    first_days = failures[0].days
    earliest = [each for each in failures if each.days <= first_days + MARGIN_DAYS]
    return joined((_estimate(prospects, earliest), _finish_comparison(prospects, first_days)), "; ")


def _running_clocks_text(prospects: Prospects) -> str:
    """Describe the meters that are counting down, and say so if the projection gives them longer.

    A meter that eases is usually still getting worse, so the text never says that it will stop.
    """
    game, running, failures = prospects.view.game, prospects.running_clocks, prospects.failures
    soon = [each for each in failures if each.days <= running[-1].days + MARGIN_DAYS]
    easing = [each for each in running if all(each.meter is not other.meter for other in soon)]
    if soon:
        also = (
            _("{meter} {level} in {number} at this rate", meter=m.noun, level=m.worst, number=days)
            for m, days in easing
        )
        countdown = joined((_estimate(prospects, soon), *also), ", ")
        text = _("{countdown}, which ends the run", countdown=countdown)
        return joined((text, _finish_comparison(prospects, soon[0].days)), "; ")
    countdown = _countdown(game, easing, is_exact=True)
    text = _(
        "{countdown} at this rate, which ends the run, but it should ease", countdown=countdown
    )
    later = [each for each in failures if any(each.meter is other.meter for other in easing)]
    if not later:
        return text
    meter, days = later[0]
    when = formatting.days(game, days)
    eased = _("{meter} {level} in about {days}", meter=meter.noun, level=meter.worst, days=when)
    return joined((f"{text}: {eased}", _caveat(prospects, later[:1])), ", ")


def _estimate(prospects: Prospects, failures: Sequence[MeterFailure]) -> str:
    countdown = _countdown(prospects.view.game, failures, is_exact=False)
    return joined((countdown, _caveat(prospects, failures)), ", ")


def _countdown(game: Game, failures: Sequence[MeterFailure], is_exact: bool) -> str:
    (first, days), *others = failures
    other_meters = (
        _("{meter} in {number}", meter=meter.noun, number=later)
        if meter.worst == first.worst
        else _("{meter} {level} in {number}", meter=meter.noun, level=meter.worst, number=later)
        for meter, later in others
    )
    facts = {"meter": first.label, "level": first.worst, "days": formatting.days(game, days)}
    if is_exact:
        text = _("{meter} reaches {level} in {days}", **facts)
    else:
        text = _("{meter} reaches {level} in about {days}", **facts)
    return joined((text, *other_meters), ", ")


def _caveat(prospects: Prospects, failures: Sequence[MeterFailure]) -> str:
    """Say that the days to a distant failure of the vehicle leave out its breakdowns."""
    game = prospects.view.game
    distant = any(meter.id == game.vehicle and days > NEAR_DAYS for meter, days in failures)
    can_break_down = game.content.parts and not prospects.awaits_help
    caveat = _("barring {breakdowns}", breakdowns=game.content.words.breakdowns)
    return caveat if distant and can_break_down else ""


def _calendar_comparison(prospects: Prospects) -> str | None:
    """Say whether the crew should arrive before the calendar ends, or return None if it won't."""
    failures = prospects.failures
    if failures and failures[0].days + MARGIN_DAYS <= prospects.going_on.days_to_finish:
        return None
    forecast = prospects.forecast
    days_to_spare = prospects.view.game.last_day - forecast.arrival_day
    if days_to_spare < 0 or not _finish_name(prospects) or forecast.target is None:
        return None
    return _("you should be on time") if days_to_spare else _("it is too close to call")


def _finish_comparison(prospects: Prospects, days_left: int) -> str | None:
    """Say whether the end of the journey or of the wait comes within `days_left`.

    The result is None if the crew is late, or is on the road and still far from the end.
    """
    end, finish_days = _finish_name(prospects), prospects.going_on.days_to_finish
    is_near = prospects.awaits_help or finish_days <= WARNING_DAYS
    if not (end and prospects.forecast.on_time and is_near):
        return None
    # A bare number after the name of a place would not read as a time.
    is_a_place = prospects.forecast.target == "home"
    span = formatting.days(prospects.view.game, finish_days) if is_a_place else finish_days
    event = pgettext("subject", "reaching {place}", place=end) if is_a_place else end
    if abs(finish_days - days_left) < MARGIN_DAYS:
        return _(
            "{event} in {days} may come just in time, or just too late", event=event, days=span
        )
    if finish_days < days_left:
        return _("{event} in {days} should come first", event=event, days=span)
    return _("{event} is {days} away", event=end, days=span)


def _finish_name(prospects: Prospects) -> str | None:
    """Return the name of what the crew must last until, or None if there is no such thing."""
    game, target = prospects.view.game, prospects.forecast.target
    if target == "help":
        return pgettext("subject", "help")
    if target == "goal":
        return pgettext("subject", "the last roll") if game.boss else pgettext("subject", "arrival")
    if target == "home" and (home := home_of(game)):
        return home.name if prospects.forecast.days_to_go else None
    last_day = pgettext("subject", "the last {day_word}", day_word=game.content.words.day)
    return last_day if game.content.calendar else None
