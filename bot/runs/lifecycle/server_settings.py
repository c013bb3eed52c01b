"""A server's settings: parsing changes to them, and enforcing them when a run starts."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.model.server import AuditEntry, Server, Starters
from bot.runs.context.lookup import require_not_excluded, server_of
from bot.runs.context.services import Request, Services
from bot.runs.refusals import RefusalError, WrongChannelError
from bot.runs.schedule.durations import DAY, HOUR, read_duration_between
from bot.runs.schedule.tempo_options import TempoOptions
from bot.runs.schedule.tempos import DAILY, TEMPOS
from bot.runs.schedule.time_zones import read_zone
from bot.runs.schedule.times_of_day import read_times
from bot.store.db.transaction import Transaction
from bot.store.queries import audit_log, runs, servers
from engine.errors import SettingsError, quote

T = TypeVar("T")

MAX_CHANNELS = 25
MAX_NAME = 24
MIN_WAIT, MAX_WAIT = HOUR, 90 * DAY
MODERATORS = "moderators"

_OFF_WORDS = ("off", "none", "no", "never")
_ALL_WORDS = ("all", "any", "anywhere", "anyone", "everyone", "@everyone")


async def change_settings(services: Services, request: Request, typed: Mapping[str, str]) -> Server:
    """Apply the text that was typed for each option. With no options, only read the settings."""
    async with services.once(request) as db:
        now = services.now()
        server = before = await servers.get(db, server_of(request))
        for option, text in typed.items():
            server = _with_option(server, option, text)
        if server.tempo == "daily":
            TempoOptions().apply_to(
                DAILY, server
            )  # This refuses a default that could not start a run.
        if server != before:
            await servers.save(db, server)
            await runs.set_stalled_after(db, server.id, server.stalled_after, now)
            action = f"changed the settings: {', '.join(typed)}"
            await audit_log.add(db, AuditEntry(server.id, None, now, request.player_id, action))
        return server


async def require_permission_to_start(db: Transaction, request: Request) -> Server | None:
    """Return the server's settings, or None in a DM. A thread is allowed where its channel is."""
    if request.guild_id is None:
        return None
    await require_not_excluded(db, request)
    server = await servers.get(db, request.guild_id)
    allowed = server.channels
    if allowed and request.channel_id not in allowed and request.parent_id not in allowed:
        raise WrongChannelError("This server keeps its runs to certain channels.", allowed)
    if server.starters and not request.manages_messages:
        if server.starters.role_id is None:
            raise RefusalError("In this server only moderators start runs. You can play in a DM.")
        if server.starters.role_id not in request.role_ids:
            raise RefusalError(
                "In this server it takes a role to start a run. You can play in a DM."
            )
    return server


def _with_option(server: Server, option: str, typed: str) -> Server:
    def unless_off(read: Callable[[str, str], T]) -> T | None:
        return None if typed.strip().lower() in _OFF_WORDS else read(option, typed)

    changes: dict[str, Callable[[], Server]] = {
        "channels": lambda: server._replace(channels=_read_channels(option, typed)),
        "starters": lambda: server._replace(starters=_read_starters(option, typed)),
        "tempo": lambda: server._replace(tempo=next((t for t in TEMPOS if t == typed), None)),
        "at": lambda: server._replace(times=unless_off(read_times) or ()),
        "timezone": lambda: server._replace(timezone=unless_off(read_zone)),
        "stalled_after": lambda: server._replace(stalled_after=_read_wait(option, typed)),
        "auto_end": lambda: server._replace(auto_end=unless_off(_read_wait)),
        "listed_as": lambda: server._replace(listed_as=unless_off(_read_name)),
        "own_words": lambda: server._replace(own_words=typed == "on"),
    }
    return changes[option]()


def _read_channels(option: str, typed: str) -> tuple[int, ...]:
    if typed.strip().lower() in _ALL_WORDS:
        return ()
    mention = r"<#([0-9]{1,19})>"
    found = dict.fromkeys(re.findall(mention, typed))
    if not 1 <= len(found) <= MAX_CHANNELS or re.sub(rf"{mention}|\band\b|[\s,;]", "", typed):
        raise SettingsError(
            f"{option}: type # and pick each channel from Discord's list, {MAX_CHANNELS} at most. "
            "Or give all."
        )
    return tuple(map(int, found))


def _read_starters(option: str, typed: str) -> Starters | None:
    text = typed.strip().lower()
    if role := re.fullmatch(r"<@&([0-9]{1,19})>", text):
        return Starters(int(role[1]))
    if text not in (*_ALL_WORDS, MODERATORS, "mods"):
        raise SettingsError(f"{option}: {quote(typed)} is not anyone, moderators or a @role.")
    return None if text in _ALL_WORDS else Starters()


def _read_name(option: str, typed: str) -> str:
    if not 1 <= len(name := " ".join(typed.split())) <= MAX_NAME or not name.isprintable():
        raise SettingsError(f"{option}: give a name of 1 to {MAX_NAME} characters, or off.")
    return name


def _read_wait(option: str, typed: str) -> int:
    return read_duration_between(option, typed, MIN_WAIT, MAX_WAIT)
