"""Sentences that describe a run's schedule and who may vote, so that users can check them."""

from bot.chat.ui.text import escape
from bot.model.run import Admission, Presentation
from bot.model.schedule import QuorumRule, Schedule
from bot.runs.schedule.durations import format_duration
from bot.runs.schedule.time_zones import local_time
from bot.runs.schedule.times_of_day import format_times
from bot.runs.schedule.weekdays import format_days
from engine.story.formatting import counted

_EARLY_CLOSE = {
    QuorumRule.OFF: "",
    QuorumRule.ALL: ", or close once the whole active crew has voted",
    QuorumRule.MAJORITY: ", or close once most of the active crew has voted",
}


def describe_schedule(schedule: Schedule, now: float) -> str:
    early = _early_close(schedule)
    if schedule.times:
        text = f"Turns close each day at {format_times(schedule.times)}{early}."
    else:
        text = f"Turns last {format_duration(schedule.every)}{early}."
    if schedule.quiet:
        text += f" It is quiet from {format_times(schedule.quiet, ' to ')}."
    if schedule.days:
        text += f" Deadlines fall only on {format_days(schedule.days)}."
    if schedule.timezone and (schedule.times or schedule.quiet or schedule.days):
        text += f" That is by the clock in {describe_zone(schedule.timezone, now)}."
    return text


def describe_zone(name: str, now: float) -> str:
    return f"{escape(name)}, where it is now {local_time(name, now)}"


def describe_admission(admission: Admission) -> str | None:
    role = f"Only <@&{admission.role_id}> may vote." if admission.role_id else None
    seats = f"The table has {admission.seats} seats." if admission.seats else None
    return " ".join(filter(None, (role, seats))) or None


def describe_presentation(presentation: Presentation) -> str | None:
    role_id = presentation.ping_role_id
    blind = "Votes are secret until a turn closes." if presentation.blind else None
    ping = f"<@&{role_id}> is pinged when a turn opens." if role_id else None
    return " ".join(filter(None, (blind, ping))) or None


def _early_close(schedule: Schedule) -> str:
    quorum, min_open = schedule.quorum, format_duration(schedule.min_open)
    if isinstance(quorum, QuorumRule):
        early = _EARLY_CLOSE[quorum]
    else:
        early = f", or close at {counted(quorum, 'vote')}"
    if early and schedule.min_open >= schedule.every:
        return f", and never close early, because min_open is {min_open}"
    return f"{early} (after {min_open} at least)" if early and schedule.min_open else early
