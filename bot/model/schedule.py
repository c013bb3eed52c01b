"""When a run's turns close. Lengths of time are in seconds."""

from datetime import time
from enum import StrEnum
from typing import Literal, NamedTuple

Tempo = Literal["campaign", "daily", "live", "solo"]

REALTIME_TEMPOS: tuple[Tempo, ...] = ("live", "solo")
"""Somebody is waiting at the screen in these runs, so they are closed and delivered first."""


class QuorumRule(StrEnum):
    """How much of the active crew must vote for a turn to close early."""

    ALL = "all"
    MAJORITY = "majority"
    OFF = "off"


Quorum = QuorumRule | int
"""A quorum is either a rule or a fixed number of votes."""


class QuietHours(NamedTuple):
    """No turn closes and nobody is pinged between these local times, which may span midnight."""

    start: time
    end: time


class Schedule(NamedTuple):
    tempo: Tempo
    every: int
    """How long a turn lasts."""
    quorum: Quorum
    min_open: int
    """How long a turn stays open even after it has its quorum."""
    lobby: bool = False
    """Whether the run begins with a lobby. A rematch does the same."""
    times: tuple[time, ...] = ()
    """The local times at which a daily run's turns close."""
    timezone: str | None = None
    quiet: QuietHours | None = None
    days: tuple[int, ...] = ()
    """The local days of the week on which deadlines may fall, with Monday as 0, or none for any."""
