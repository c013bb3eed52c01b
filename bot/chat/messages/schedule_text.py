"""Sentences that describe a run's schedule and who may vote, so that users can check them."""

from collections.abc import Iterator

from bot.chat.ui.text import escape
from bot.model.run import Admission, Presentation
from bot.model.schedule import QuorumRule, Schedule
from bot.runs.schedule.durations import format_duration
from bot.runs.schedule.time_zones import local_time
from bot.runs.schedule.times_of_day import format_times
from bot.runs.schedule.weekdays import format_days
from engine.language.messages import N_, _, ngettext
from engine.story.formatting import joined

_EARLY_CLOSE = {
    QuorumRule.ALL: N_("They close early once the whole active crew has voted."),
    QuorumRule.MAJORITY: N_("They close early once most of the active crew has voted."),
}


def describe_schedule(schedule: Schedule, now: float) -> str:
    sentences = list(_closing_sentences(schedule))
    if schedule.quiet:
        start, end = (format_times([each]) for each in schedule.quiet)
        sentences.append(_("It is quiet from {start} to {end}.", start=start, end=end))
    if schedule.days:
        sentences.append(_("Deadlines fall only on {days}.", days=format_days(schedule.days)))
    if (zone := schedule.timezone) and (schedule.times or schedule.quiet or schedule.days):
        text = N_("That is by the clock in {zone}, where it is now {time}.")
        sentences.append(_(text, zone=escape(zone), time=local_time(zone, now)))
    return " ".join(sentences)


def describe_zone(name: str, now: float) -> str:
    return _("{zone}, where it is now {time}", zone=escape(name), time=local_time(name, now))


def describe_admission(admission: Admission) -> str | None:
    role_id, seats = admission.role_id, admission.seats
    sentences = (
        _("Only {role} may vote.", role=f"<@&{role_id}>") if role_id else None,
        ngettext("The table has {count} seat.", "The table has {count} seats.", seats)
        if seats
        else None,
    )
    return joined(sentences, " ") or None


def describe_presentation(presentation: Presentation) -> str | None:
    role_id = presentation.ping_role_id
    blind = _("Votes are secret until a turn closes.") if presentation.blind else None
    ping = _("{role} is pinged when a turn opens.", role=f"<@&{role_id}>") if role_id else None
    return joined((blind, ping), " ") or None


def _closing_sentences(schedule: Schedule) -> Iterator[str]:
    quorum, min_open = schedule.quorum, format_duration(schedule.min_open)
    has_quorum = quorum is not QuorumRule.OFF
    is_moot = has_quorum and schedule.min_open >= schedule.every
    if schedule.times and is_moot:
        text = N_(
            "Turns close each day at {times}, and never close early, because min_open is "
            "{min_open}."
        )
    elif schedule.times:
        text = N_("Turns close each day at {times}.")
    elif is_moot:
        text = N_("Turns last {duration}, and never close early, because min_open is {min_open}.")
    else:
        text = N_("Turns last {duration}.")
    times, duration = format_times(schedule.times), format_duration(schedule.every)
    yield _(text, times=times, duration=duration, min_open=min_open)
    if has_quorum and not is_moot:
        if isinstance(quorum, QuorumRule):
            yield _(_EARLY_CLOSE[quorum])
        else:
            yield ngettext(
                "They close early at {count} vote.", "They close early at {count} votes.", quorum
            )
        if schedule.min_open:
            yield _("Each stays open for at least {duration}.", duration=min_open)
