"""Parsing and validating the command options that override parts of a tempo's schedule."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Self

from bot.model.schedule import QuietHours, Quorum, QuorumRule, Schedule, Tempo
from bot.model.server import Server
from bot.runs.schedule.deadlines import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from bot.runs.schedule.durations import DAY, read_duration_between
from bot.runs.schedule.local_times import is_quiet_at
from bot.runs.schedule.tempos import TEMPOS
from bot.runs.schedule.time_zones import read_zone
from bot.runs.schedule.times_of_day import read_quiet_hours, read_times
from bot.runs.schedule.typed_words import OFF, is_one_of
from bot.runs.schedule.weekdays import read_days
from engine.errors import SettingsError, quote
from engine.language.messages import NP_, _

MAX_QUORUM = 9999

_QUORUM_WORDS = {
    NP_("typed words", "all, everyone, everybody"): QuorumRule.ALL,
    NP_("typed words", "majority, most"): QuorumRule.MAJORITY,
    OFF: QuorumRule.OFF,
}
_VOTES = NP_("typed words", "vote, votes, voter, voters, player, players, people")


@dataclass(frozen=True, slots=True)
class TempoOptions:
    """The options that were typed. Each one that was left out keeps the schedule's own value."""

    every: int | None = None
    quorum: Quorum | None = None
    min_open: int | None = None
    times: tuple[time, ...] = ()
    timezone: str | None = None
    quiet: QuietHours | None = None
    sets_quiet: bool = False
    """Whether `quiet` was given. If it was, None turns the quiet hours off."""
    days: tuple[int, ...] | None = None

    @classmethod
    def read(
        cls,
        every: str | None = None,
        quorum: str | None = None,
        min_open: str | None = None,
        at: str | None = None,
        timezone: str | None = None,
        quiet: str | None = None,
        days: str | None = None,
    ) -> Self:
        return cls(
            None
            if every is None
            else read_duration_between("every", every, MIN_TURN_SECONDS, MAX_TURN_SECONDS),
            None if quorum is None else _read_quorum(quorum),
            None
            if min_open is None
            else read_duration_between("min_open", min_open, 0, MAX_TURN_SECONDS),
            () if at is None else read_times("at", at),
            None if timezone is None else read_zone("timezone", timezone),
            None if quiet is None else read_quiet_hours("quiet", quiet),
            sets_quiet=quiet is not None,
            days=None if days is None else read_days("days", days),
        )

    def apply_to(self, schedule: Schedule, server: Server | None = None) -> Schedule:
        """Apply the options to a schedule. The server's settings fill in missing times or zone."""
        daily = schedule.tempo == "daily"
        if self.every if daily else self.times:
            raise SettingsError(_("The daily tempo takes at, and the others take every."))
        times = self.times or schedule.times or (server.times if server and daily else ())
        merged = schedule._replace(
            every=DAY // len(times) if times else self.every or schedule.every,
            quorum=self.quorum or schedule.quorum,
            min_open=schedule.min_open if self.min_open is None else self.min_open,
            times=times,
            timezone=self.timezone or schedule.timezone or (server.timezone if server else None),
            quiet=self.quiet if self.sets_quiet else schedule.quiet,
            days=schedule.days if self.days is None else self.days,
        )
        _validate(merged)
        return merged

    def base_schedule(self, named: Tempo | None) -> Schedule | None:
        """Return the schedule of the named tempo. Only `daily` takes `at`, so `at` implies it."""
        tempo = named or ("daily" if self.times else None)
        return TEMPOS[tempo] if tempo else None


def default_schedule(server: Server | None) -> Schedule | None:
    """Return the schedule of the server's default tempo, or None if it asks each time."""
    return TEMPOS[server.tempo] if server and server.tempo else None


def _validate(schedule: Schedule) -> None:
    if schedule.tempo == "daily" and not schedule.times:
        raise SettingsError(
            _("The daily tempo needs at: one or more times, as in 8pm or 9am, 6pm.")
        )
    if (schedule.times or schedule.quiet or schedule.days) and not schedule.timezone:
        raise SettingsError(
            _("Whose clock is that by? Add a timezone, such as new york, Europe/Berlin or UTC+2.")
        )
    if schedule.quiet and any(is_quiet_at(schedule.quiet, at) for at in schedule.times):
        raise SettingsError(
            _("at: one of those times is in the quiet hours. Change one or the other.")
        )


def _read_quorum(typed: str) -> Quorum:
    number = re.fullmatch(r"([0-9]{1,9})(\D*)", typed.strip())
    is_a_count = number and (not number[2] or is_one_of(number[2], _VOTES))
    if number and is_a_count and 1 <= int(number[1]) <= MAX_QUORUM:
        return int(number[1])
    for words, rule in _QUORUM_WORDS.items():
        if is_one_of(typed, words):
            return rule
    raise SettingsError(
        _(
            "quorum: {typed} is not one. "
            "It takes all, majority, off, or a number of votes from 1 to {limit}.",
            typed=quote(typed),
            limit=str(MAX_QUORUM),
        )
    )
