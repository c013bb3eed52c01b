"""Registering the slash commands with Discord when they differ from those that it holds."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Any, cast

import structlog
from discord import app_commands
from discord.http import Route

from bot.chat.retrying import REQUEST_ERRORS, cause_of, keep_trying
from bot.chat.ui import command_mentions
from bot.chat.ui.text import utf16_length
from bot.runs.jobs.time_limits import cancel_until_done, time_limit

Payload = dict[str, Any]

START_TIME_LIMIT = 5
"""The bot's start waits at most this many seconds for the commands."""
MAX_RETRY_DELAY = 600
MAX_COMMAND_SIZE = 8000
ENTRY_POINT = 4
"""This type of command launches an Activity. Discord creates one when Activities are enabled."""

_PATH = "/applications/{application_id}/commands"
_ORDERED_LISTS = ("options", "choices")
_UNORDERED_LISTS = ("contexts", "integration_types", "channel_types")
_PLAIN_FIELDS = (
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("nsfw", "handler", "required", "autocomplete", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)

log = structlog.get_logger()


class CommandSync:
    def __init__(self, tree: app_commands.CommandTree[Any], registers: bool = True) -> None:
        self._tree = tree
        self._registers = registers
        """Of several processes, one registers the commands. The others only learn their ids."""
        self._retrying: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Sync the commands. If that fails, go on trying in the background.

        The commands that Discord already holds keep working meanwhile.
        """
        await self.stop()  # A login that is tried again calls this again.
        try:
            async with time_limit(START_TIME_LIMIT):
                await self._sync()
        except REQUEST_ERRORS as error:
            _warn(cause_of(error), 0)
            self._retrying = asyncio.create_task(keep_trying(self._sync, _warn, MAX_RETRY_DELAY))

    async def stop(self) -> None:
        if self._retrying:
            await cancel_until_done([self._retrying])

    async def _sync(self) -> None:
        client = self._tree.client
        assert client.application_id
        held: list[Payload] = await client.http.request(
            Route("GET", _PATH, application_id=client.application_id),
            params={"with_localizations": "true"},
        )
        wanted = await command_payloads(self._tree) if self._registers else []
        # Discord refuses, with error 50240, an update that would remove the Entry Point command.
        wanted += [
            _definition(command) | {"id": command["id"]}
            for command in held
            if command.get("type") == ENTRY_POINT
        ]
        if self._registers and _by_name(wanted) != _by_name(held):
            registered = client.http.bulk_upsert_global_commands(client.application_id, wanted)
            held = cast(list[Payload], await registered)
            log.info("registered the slash commands")
        ids = {command["name"]: int(command["id"]) for command in held}
        command_mentions.remember(
            {
                command.qualified_name: ids[group]
                for command in self._tree.walk_commands()
                if isinstance(command, app_commands.Command)
                and (group := command.qualified_name.split()[0]) in ids
            }
        )


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    """Return the commands as Discord is to hold them, with the translations that fit."""
    assert tree.translator
    payloads = [
        await command.get_translated_payload(tree, tree.translator)
        for command in tree.get_commands()
    ]
    for payload in payloads:
        _keep_within_size(payload)
    return payloads


def _keep_within_size(command: Payload) -> None:
    """Leave in English the texts that translation lengthens most, until the command fits.

    Discord adds up a command's names, descriptions and values, each in its longest language.
    """

    def growth(text: tuple[str, dict[str, str]]) -> int:
        english, translations = text
        return max(map(utf16_length, (english, *translations.values()))) - utf16_length(english)

    texts = sorted(_texts_of(command), key=growth)
    size = sum(utf16_length(text[0]) + growth(text) for text in texts)
    while size > MAX_COMMAND_SIZE and texts:
        size -= growth(texts[-1])
        english, translations = texts.pop()
        for locale in [key for key, text in translations.items() if len(text) > len(english)]:
            log.warning("a translation does not fit in its command", text=english, locale=locale)
            del translations[locale]


def _texts_of(payload: Payload) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each text of a command, an option or a choice, with its translations by locale."""
    for field in ("name", "description", "value"):
        yield str(payload.get(field, "")), payload.get(f"{field}_localizations", {})
    for name in _ORDERED_LISTS:
        for part in payload.get(name, ()):
            yield from _texts_of(part)


def _by_name(commands: Iterable[Payload]) -> dict[tuple[int, str], Payload]:
    return {(each["type"], each["name"]): _definition(each) for each in commands}


def _definition(payload: Payload) -> Payload:
    """Return what defines a command, an option or a choice, in a form that can be compared.

    Discord adds fields of its own, leaves out some that are empty or false, and returns the
    permissions as text.
    """
    fields = {name: payload.get(name) for name in _PLAIN_FIELDS}
    fields |= {name: sorted(payload.get(name) or ()) for name in _UNORDERED_LISTS}
    fields |= {name: list(map(_definition, payload.get(name) or ())) for name in _ORDERED_LISTS}
    if (permissions := payload.get("default_member_permissions")) is not None:
        fields["default_member_permissions"] = int(permissions)
    return {
        name: value
        for name, value in fields.items()
        if value is not False and value not in (None, [], {})
    }


def _warn(cause: str, delay: float) -> None:
    log.warning("the slash commands could not be registered", cause=cause, retry_in=delay)
