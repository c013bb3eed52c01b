"""When a turn closes, when its reminder goes out, and when a run has stalled."""

import math

from bot.model.run import Run
from bot.model.schedule import QuorumRule
from bot.model.turn import Turn
from bot.runs.schedule.durations import DAY, HOUR, MINUTE
from bot.runs.schedule.local_times import (
    DAYS_A_WEEK,
    daily_periods,
    quiet_period,
    wait_for_a_playing_day,
)

MIN_TURN_SECONDS, MAX_TURN_SECONDS = 10, 7 * DAY
MAX_REOPENING = 15 * MINUTE
MAX_LOBBY = 10 * MINUTE
MIN_REMINDED_TURN = 10 * MINUTE
MAX_REMINDER_LEAD = 2 * HOUR
MIN_MOVED_TURN = HOUR


def votes_needed(run: Run, active: int) -> int | None:
    """Return how many votes close the open turn early, or None if no number does."""
    match run.schedule.quorum:
        case QuorumRule.OFF:
            return None
        case QuorumRule.ALL:
            return max(active, 1)
        case QuorumRule.MAJORITY:
            return active // 2 + 1
        case votes:
            return votes


def has_quorum(run: Run, votes: int, active: int) -> bool:
    needed = votes_needed(run, active)
    return needed is not None and votes >= needed


def next_deadline(run: Run, now: float) -> float | None:
    """Return the deadline of a turn whose clock starts now, or None in a solo or paused run.

    A live turn gets one full period. Other runs have regular deadlines, at their times of day or at
    whole periods after `grid_origin`, and a turn gets the first that is at least half a period
    away.
    """
    schedule = run.schedule
    if run.solo or run.paused_by:
        return None
    if run.in_lobby:
        return now + MAX_LOBBY
    if schedule.times and schedule.timezone:
        # Half a period guards against a short turn after an early close. A new schedule has had
        # no early close, so its first deadline needs only short notice.
        return next(
            due
            for before, due in daily_periods(schedule, now)
            if due - now >= ((due - before) / 2 if run.grid_origin else MAX_REOPENING)
            and not wait_for_a_playing_day(schedule, due)
        )
    if schedule.tempo == "live" or run.grid_origin is None:
        return _on_a_playing_day(run, now + schedule.every)
    periods = math.ceil((now + schedule.every / 2 - run.grid_origin) / schedule.every)
    return _on_a_playing_day(run, run.grid_origin + periods * schedule.every)


def _on_a_playing_day(run: Run, regular: float) -> float:
    """Move a deadline out of the quiet hours, and off the days on which the run has none.

    It moves by whole turns, or by whole days if a turn is longer, so that it keeps its time of day.
    """
    step = min(run.schedule.every, DAY)
    for _ in range(DAYS_A_WEEK):
        wait = wait_for_a_playing_day(run.schedule, after_quiet_hours(run, regular))
        if not wait:
            break
        regular += step * math.ceil(wait / step)
    return after_quiet_hours(run, regular)


def after_quiet_hours(run: Run, moment: float) -> float:
    """Move a moment that falls in quiet hours to their end."""
    quiet = quiet_period(run.schedule, moment)
    return quiet[1] if quiet else moment


def due_time(run: Run, turn: Turn, quorate: bool, now: float) -> float | None:
    """Return when the turn should close as things stand, or None if its clock is not running."""
    if run.solo:
        return now if quorate else None
    if turn.opened_at is None or turn.deadline is None or run.paused_by:
        return None
    if not quorate:
        return turn.deadline
    earliest = turn.opened_at + run.schedule.min_open
    quiet = quiet_period(run.schedule, max(earliest, now))
    return min(turn.deadline, quiet[1] if quiet else earliest)


def reminder_time(run: Run, turn: Turn, now: float) -> float | None:
    """Return the moment a quarter of a turn before the deadline, moved ahead of any quiet hours."""
    if turn.deadline is None or turn.reminded or run.in_lobby or run.paused_by:
        return None
    moment = turn.deadline - min(run.schedule.every / 4, MAX_REMINDER_LEAD)
    quiet = quiet_period(run.schedule, moment)
    moment = quiet[0] if quiet else moment
    return moment if has_reminders(run) and moment > now else None


def moving_time(run: Run, turn: Turn, now: float) -> float | None:
    """Return the middle of a long turn, which is when it is moved if it has been buried."""
    if turn.deadline is None or turn.opened_at is None or turn.moved or run.paused_by:
        return None
    is_long = may_be_moved(run) or turn.deadline - turn.opened_at >= MIN_MOVED_TURN
    middle = (turn.opened_at + turn.deadline) / 2
    return middle if is_long and middle > now and not run.in_lobby else None


def may_be_moved(run: Run) -> bool:
    return run.schedule.every >= MIN_MOVED_TURN


def has_reminders(run: Run) -> bool:
    return run.schedule.every >= MIN_REMINDED_TURN


def reopening_window(run: Run) -> int:
    """Return how long a turn that fell due during an outage stays open after it."""
    return min(run.schedule.every, MAX_REOPENING)


def is_stuck(run: Run, turn: Turn) -> bool:
    """Return whether an unpaused run cannot go on, because it is parked or cannot post."""
    return (turn.parked or run.unreachable is not None) and not run.paused_by


def is_stalled(run: Run, turn: Turn, now: float) -> bool:
    """Return whether a stuck run has had no activity for its server's `stalled_after`."""
    return is_stuck(run, turn) and now - run.last_move_at >= run.stall.stalled_after
