"""A Discord server's settings, and the entries of its audit log."""

from dataclasses import dataclass
from datetime import time
from typing import NamedTuple

from bot.model.schedule import Tempo
from engine.language.locales import Units

DEFAULT_STALLED_AFTER = 3 * 86_400


class Starters(NamedTuple):
    """A limit on who may start a run. Moderators always may."""

    role_id: int | None = None
    """The holders of this role may start runs too."""


class Server(NamedTuple):
    id: int
    channels: tuple[int, ...] = ()
    """Runs may start only in these channels, or anywhere if there are none."""
    starters: Starters | None = None
    """Who may start a run, or None if anybody may."""
    tempo: Tempo | None = None
    times: tuple[time, ...] = ()
    timezone: str | None = None
    stalled_after: int = DEFAULT_STALLED_AFTER
    auto_end: int | None = None
    """How many seconds after its warning a stalled run is ended, or None if it never is."""
    removed_at: float | None = None
    """When the bot was removed from the server, or None while it is a member."""
    listed_as: str | None = None
    """The server's name on the cross-server leaderboards, or None if it has not opted in."""
    own_words: bool = False
    """Whether hosts may name the van, and crews may write their own epitaphs."""
    language: str | None = None
    """The language of new runs, or None to follow Discord's locale for the server."""
    units: Units | None = None
    """The units of new runs, or None for those that are usual in their language."""


@dataclass(frozen=True, slots=True)
class AuditEntry:
    guild_id: int
    run_id: str | None
    done_at: float
    actor_id: int | None
    """Who acted, or None if it was the bot or its operator."""
    action: str
    subject_id: int | None = None
    """The person to whom it was done."""
    reason: str | None = None
    reason_by: int | None = None
    """Who typed the reason, if that was not the actor."""
