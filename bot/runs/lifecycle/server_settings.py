"""A server's settings: parsing changes to them, and enforcing them when a run starts."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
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
from bot.runs.schedule.typed_words import AND, OFF, is_one_of, read_in_any_language
from bot.store.db.transaction import Transaction
from bot.store.queries import audit_log, runs, servers
from engine.errors import SettingsError, quote
from engine.language.messages import NP_, _
from engine.locale_options import parse_language, parse_units

T = TypeVar("T")

MAX_CHANNELS = 25
MAX_NAME = 24
MIN_WAIT, MAX_WAIT = HOUR, 90 * DAY
MODERATORS = "moderators"
AUTOMATIC = "auto"

_ALL_WORDS = NP_("typed words", "all, any, anywhere, anyone, everyone")
_MODERATOR_WORDS = NP_("typed words", "moderators, mods")
_AUTOMATIC_WORDS = NP_("typed words", "auto, automatic, default")


async def change_settings(services: Services, request: Request, typed: Mapping[str, str]) -> Server:
    """Apply the text that was typed for each option. With no options, only read the settings."""
    async with services.once(request) as db:
        now = services.now()
        server = before = await servers.get(db, server_of(request))
        for option, text in typed.items():
            server = _with_option(server, option, text, services.games.languages)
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
        raise WrongChannelError(_("This server keeps its runs to certain channels."), allowed)
    if server.starters and not request.manages_messages:
        if server.starters.role_id is None:
            raise RefusalError(
                _("In this server only moderators start runs. You can play in a DM.")
            )
        if server.starters.role_id not in request.role_ids:
            raise RefusalError(
                _("In this server it takes a role to start a run. You can play in a DM.")
            )
    return server


def _with_option(server: Server, option: str, typed: str, languages: Collection[str]) -> Server:
    def unless_off(read: Callable[[str, str], T]) -> T | None:
        return None if is_one_of(typed, OFF) else read(option, typed)

    def unless_automatic(read: Callable[[str], T]) -> T | None:
        return None if is_one_of(typed, _AUTOMATIC_WORDS) or is_one_of(typed, OFF) else read(typed)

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
        "language": lambda: server._replace(
            language=unless_automatic(partial(parse_language, others=languages))
        ),
        "units": lambda: server._replace(units=unless_automatic(parse_units)),
    }
    return changes[option]()


def _means_all(typed: str) -> bool:
    return is_one_of(typed, _ALL_WORDS) or typed.strip().lower() == "@everyone"


def _read_channels(option: str, typed: str) -> tuple[int, ...]:
    def read(text: str) -> tuple[int, ...]:
        mention = r"<#([0-9]{1,19})>"
        found = dict.fromkeys(re.findall(mention, text))
        if not 1 <= len(found) <= MAX_CHANNELS or re.sub(rf"{mention}|\band\b|[\s,;]", "", text):
            raise SettingsError(
                _(
                    "{option}: type # and pick each channel from Discord's list, {limit} at most. "
                    "Or give all.",
                    option=option,
                    limit=MAX_CHANNELS,
                )
            )
        return tuple(map(int, found))

    return () if _means_all(typed) else read_in_any_language(typed, {AND: "and"}, read)


def _read_starters(option: str, typed: str) -> Starters | None:
    if role := re.fullmatch(r"<@&([0-9]{1,19})>", typed.strip()):
        return Starters(int(role[1]))
    if is_one_of(typed, _MODERATOR_WORDS):
        return Starters()
    if _means_all(typed):
        return None
    raise SettingsError(
        _(
            "{option}: {typed} is not anyone, moderators or a @role.",
            option=option,
            typed=quote(typed),
        )
    )


def _read_name(option: str, typed: str) -> str:
    if not 1 <= len(name := " ".join(typed.split())) <= MAX_NAME or not name.isprintable():
        raise SettingsError(
            _(
                "{option}: give a name of 1 to {limit} characters, or off.",
                option=option,
                limit=MAX_NAME,
            )
        )
    return name


def _read_wait(option: str, typed: str) -> int:
    return read_duration_between(option, typed, MIN_WAIT, MAX_WAIT)
