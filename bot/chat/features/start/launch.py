"""Starting a run with a thread or a ping. If a permission is missing, it starts without them."""

from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

import discord

from bot.chat.delivery.errors import DISCORD_ERRORS
from bot.chat.features.start.confirmation import announce
from bot.chat.interactions.permissions import CannotPostError
from bot.chat.interactions.responder import Responder
from bot.chat.ui.text import clip, escape, mention
from bot.model.run import Admission, Presentation
from bot.model.schedule import Schedule
from bot.runs.lifecycle import new_game
from bot.runs.lifecycle.new_game import GameChoice
from bot.runs.refusals import RefusalError, SeeOpenTurnError
from bot.runs.schedule.deadlines import may_be_moved
from bot.runs.schedule.tempo_options import TempoOptions
from engine.language.locales import using
from engine.language.messages import N_, _, all_of
from engine.pack.game import Game

MAX_THREAD_NAME = 100
MINUTES_UNTIL_ARCHIVED: Final = 10080

_CANNOT_MOVE = N_(
    "I cannot tell when chat has buried a turn, so turns will stay where they are posted. An admin "
    "can give me Read Message History."
)


class Extras(NamedTuple):
    """What a starter can ask for to suit a busy channel."""

    thread: bool = False
    blind: bool = False
    ping: discord.Role | None = None


class _NoThreadError(Exception):
    """A thread could not be opened. The message gives the cause and the remedy."""


async def launch(
    responder: Responder,
    choice: GameChoice,
    schedule: Schedule,
    options: TempoOptions,
    admission: Admission,
    extras: Extras,
) -> None:
    services, request, interaction = responder.services, responder.request, responder.interaction
    ping_problem = _ping_problem(interaction, extras.ping) if extras.ping else None
    ping_role_id = extras.ping.id if extras.ping and not ping_problem else None
    thread, thread_problem = None, None
    if extras.thread and (server := await new_game.check_start(services, request, True)):
        options.apply_to(schedule, server)  # A refusal must not leave an empty thread behind.
        try:
            game = await new_game.game_of(services, choice, server)
            thread = await _open_thread(responder, game)
            request = replace(request, channel_id=thread.id, parent_id=request.channel_id)
        except _NoThreadError as error:
            thread_problem = str(error)
    presentation = Presentation(extras.blind, ping_role_id)
    try:
        started = await new_game.start_run(
            services, request, choice, schedule, options, admission, presentation
        )
    except RefusalError as refusal:
        if thread:
            with suppress(*DISCORD_ERRORS):
                await _link_message(responder, thread.id).delete()
        if thread_problem and isinstance(refusal, SeeOpenTurnError):
            occupied = _("This channel already has a run.")
            raise CannotPostError(f"{thread_problem} {occupied}") from None
        raise
    is_unread = may_be_moved(started.run) and not interaction.app_permissions.read_message_history
    remedies = (
        thread_problem and f"{thread_problem} " + _("The run is in this channel instead."),
        ping_problem and f"{ping_problem} " + _("The run goes on without pings."),
        _(_CANNOT_MOVE) if is_unread else None,
    )
    await announce(responder, started, remedies=list(filter(None, remedies)))


def _ping_problem(interaction: discord.Interaction, role: discord.Role) -> str | None:
    if role.is_default():
        return _("I do not ping everyone. Give ping a role that people choose to take.")
    remedy = _("An admin can let anyone mention that role, in its settings.")
    if role.mentionable:
        return None
    if not interaction.permissions.mention_everyone:
        problem = _("You may not mention {role}, so I will not do it for you.", role=role.mention)
        return f"{problem} {remedy}"
    if not interaction.app_permissions.mention_everyone:
        problem = _("I may not mention {role}.", role=role.mention)
        return f"{problem} {remedy}"
    return None


async def _open_thread(responder: Responder, game: Game) -> discord.Thread:
    """Post one message in the channel, and open a thread on it that the message links to."""
    interaction, allowed = responder.interaction, responder.interaction.app_permissions
    channel = interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise _NoThreadError(_("Only a text channel can have a thread."))
    needed = {
        _("Create Public Threads"): allowed.create_public_threads,
        _("Send Messages in Threads"): allowed.send_messages_in_threads,
        _("Read Message History"): allowed.read_message_history,
    }
    if missing := all_of(name for name, granted in needed.items() if not granted):
        raise _NoThreadError(
            _(
                "I cannot open a thread: I lack {permissions}. An admin can grant it.",
                permissions=missing,
            )
        )
    message = None
    try:
        message = await channel.send(_news(interaction, game), nonce=interaction.id)
        name = clip(game.content.title, MAX_THREAD_NAME)
        thread = await message.create_thread(
            name=name, auto_archive_duration=MINUTES_UNTIL_ARCHIVED
        )
    except DISCORD_ERRORS:
        if message:
            with suppress(*DISCORD_ERRORS):
                await message.delete()
        raise _NoThreadError(_("Discord would not open a thread here.")) from None
    with suppress(*DISCORD_ERRORS):  # The thread shows under the message even without the link.
        await message.edit(content=_news(interaction, game, thread))
    return thread


def _news(
    interaction: discord.Interaction, game: Game, thread: discord.Thread | None = None
) -> str:
    who, title = mention(interaction.user.id), escape(game.content.title)
    with using(game.locale):
        if thread is None:
            return _("{who} has started **{title}**. Vote to join.", who=who, title=title)
        return _(
            "{who} has started **{title}**. Vote to join, in {thread}.",
            who=who,
            title=title,
            thread=thread.mention,
        )


def _link_message(responder: Responder, thread_id: int) -> discord.PartialMessage:
    """Return the message that a thread was opened on, whose id the thread shares."""
    channel = responder.interaction.client.get_partial_messageable(responder.request.channel_id)
    return channel.get_partial_message(thread_id)
