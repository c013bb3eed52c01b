"""Turning local times of day into timestamps, for a daily run's deadlines and for quiet hours.

Each timestamp is worked out from its date, so daylight saving neither drops nor doubles one. A time
that a clock change skips falls just after the change, and a time that it repeats falls on its first
occurrence.
"""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from itertools import pairwise

from bot.model.schedule import QuietHours, Schedule
from bot.runs.schedule.time_zones import zone_named

DAYS_A_WEEK = 7


def daily_periods(schedule: Schedule, around: float) -> list[tuple[float, float]]:
    """Return each time of day near a moment, as a pair with the one before it.

    A schedule that leaves some days out gets enough times to reach its next day twice.
    """
    assert schedule.timezone
    ahead = 3 + (DAYS_A_WEEK if schedule.days else 0)
    days = _timestamps_by_day(schedule.times, schedule.timezone, around, ahead)
    return list(pairwise(sorted({moment for day in days for moment in day})))


def wait_for_a_playing_day(schedule: Schedule, moment: float) -> float:
    """Return the seconds from a moment until a day on which deadlines fall, or 0 if it is one."""
    if not (schedule.days and schedule.timezone):
        return 0
    zone = zone_named(schedule.timezone)
    today = datetime.fromtimestamp(moment, zone).date()
    skipped = min((day - today.weekday()) % DAYS_A_WEEK for day in schedule.days)
    begins = datetime.combine(today + timedelta(skipped), time(), zone).timestamp()
    return max(0, begins - moment)


def quiet_period(schedule: Schedule, moment: float) -> tuple[float, float] | None:
    """Return the start and end of the quiet hours that a moment falls strictly inside."""
    quiet, zone = schedule.quiet, schedule.timezone
    if not quiet or not zone:
        return None
    for today, tomorrow in pairwise(_timestamps_by_day(quiet, zone, moment)):
        begins, ends = today[0], today[1] if quiet.start < quiet.end else tomorrow[1]
        if begins < moment < ends:
            return begins, ends
    return None


def is_quiet_at(quiet: QuietHours, at: time) -> bool:
    start, end = quiet
    return start < at < end if start < end else not end <= at <= start


def _timestamps_by_day(
    times: Iterable[time], zone: str, around: float, ahead: int = 3
) -> list[list[float]]:
    """Return the timestamps of the times for each day, from the day before to some days after."""
    tz = zone_named(zone)
    today = datetime.fromtimestamp(around, tz).date()
    return [
        [datetime.combine(today + timedelta(days), at, tz).timestamp() for at in times]
        for days in range(-1, ahead + 1)
    ]
