"""What the bot needs in a channel, and the link that asks for it."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta

import discord
import structlog

from bot.chat.delivery.errors import DISCORD_ERRORS
from bot.chat.delivery.members import UNKNOWN_GUILD, UNKNOWN_MEMBER
from bot.chat.ui.components import custom_ids_on
from bot.chat.ui.text import mention
from bot.runs.refusals import RefusalError
from engine.language.messages import _, all_of

PANEL_LIFETIME = timedelta(minutes=15)
ACCESS_CHECK_TIMEOUT = 5
MISSING_ACCESS = 50001

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
    attach_files=True,
    embed_links=True,
)


log = structlog.get_logger()


class CannotPostError(RefusalError):
    """The bot cannot post here. The message is not escaped, so it can hold a link or a mention."""


def invite_link(application_id: int) -> str:
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS, scopes=scopes)


def posting_problem(interaction: discord.Interaction) -> str | None:
    """Return what the bot's permissions lack for posting here, or None if nothing."""
    if interaction.guild_id is None:
        return None
    permissions, channel = interaction.app_permissions, interaction.channel
    needed = {_("View Channel"): permissions.view_channel}
    if not isinstance(channel, discord.Thread):
        needed[_("Send Messages")] = permissions.send_messages
    elif channel.locked and not permissions.manage_threads:
        return _("I cannot post in this thread: it is locked. Ask a moderator to unlock it.")
    else:
        needed[_("Send Messages in Threads")] = permissions.send_messages_in_threads
    missing = [permission for permission, granted in needed.items() if not granted]
    if not missing:
        return None
    return _(
        "I cannot post in this channel: I lack {permissions}. Ask an admin to grant it.",
        permissions=all_of(missing),
    )


async def require_posting(interaction: discord.Interaction) -> None:
    """Refuse, with the remedy, if a run's messages could not be posted here.

    Commands also arrive from servers and private threads that the bot is not in, and the
    interaction's permissions do not show that.
    """
    if await _is_outside_server(interaction):
        # Translators: This is the text of the link in "Somebody with Manage Server can {add_me}".
        label = _("add me")
        raise CannotPostError(
            _(
                "I cannot post in this server: it has my commands, but I am not a member of it. "
                "Somebody with Manage Server can {add_me}. Then try again.",
                add_me=f"[{label}](<{invite_link(interaction.application_id)}>)",
            )
        )
    if cause := posting_problem(interaction) or await _private_thread_problem(interaction):
        remedy = _("Or start in another channel, or in a DM.")
        raise CannotPostError(f"{cause} {remedy}")


async def _is_outside_server(interaction: discord.Interaction) -> bool:
    """Return whether the bot is not in the server. One that is not cached may only be loading."""
    client, guild_id = interaction.client, interaction.guild_id
    if guild_id is None or client.get_guild(guild_id):
        return False
    return await _is_denied(client.fetch_guild(guild_id, with_counts=False))


async def _private_thread_problem(interaction: discord.Interaction) -> str | None:
    thread, me = interaction.channel, interaction.client.user
    if (
        me
        and isinstance(thread, discord.Thread)
        and thread.is_private()
        and not interaction.app_permissions.manage_threads
        and await _is_denied(thread.fetch_member(me.id))
    ):
        return _(
            "I cannot post in this private thread: I am not in it. Send a message here that "
            "mentions {bot} to add me, and then try again.",
            bot=mention(me.id),
        )
    return None


async def _is_denied(request: Awaitable[object]) -> bool:
    """Return True only if Discord answers that the bot has no access. Silence refuses nobody."""

    async def ask() -> bool:
        try:
            await request
        except DISCORD_ERRORS as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            if code in (UNKNOWN_GUILD, UNKNOWN_MEMBER, MISSING_ACCESS):
                return True
            log.warning("access could not be checked", error=type(error).__name__, code=code)
        return False

    try:
        # Cancelling a request during a global rate limit would block every later request.
        return await asyncio.wait_for(asyncio.shield(ask()), ACCESS_CHECK_TIMEOUT)
    except TimeoutError:
        log.warning("access could not be checked", error="TimeoutError")
        return False


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


def require_moderators_panel(interaction: discord.Interaction, custom_id: str) -> None:
    """Refuse a click on a moderators' button unless the user is entitled to it.

    Discord checks who may use a command, but not who may click. A server can give /trail-mod to any
    role, so a click is accepted from a recent private reply that has the button, as well as from
    anyone with Manage Messages.
    """
    message = interaction.message
    on_a_panel = (
        message is not None
        and message.flags.ephemeral
        and interaction.created_at - message.created_at < PANEL_LIFETIME
        and custom_id in custom_ids_on(message)
    )
    if not (on_a_panel or interaction.permissions.manage_messages):
        raise RefusalError(
            _("That button is for moderators. If you are one, use /trail-mod again.")
        )
