"""The ways to answer one interaction: with text, a panel, a file or a message update."""

import io
from collections.abc import Awaitable, Callable
from functools import partial

import discord
import structlog

from bot.chat.delivery.errors import DISCORD_ERRORS
from bot.chat.delivery.outbox_worker import OutboxWorker
from bot.chat.interactions.permissions import CannotPostError, may_attach
from bot.chat.interactions.response import Response
from bot.chat.messages.notices import ended_under_embargo, open_turn_pointer
from bot.chat.messages.pictures import picture_of
from bot.chat.messages.turn import turn_message
from bot.chat.ui.attachments import Picture, send_with_picture
from bot.chat.ui.command_mentions import with_mentions
from bot.chat.ui.components import GREY, Layout, box, layout
from bot.chat.ui.text import MAX_CONTENT, clip, escape_but_commands, utf16_length
from bot.model.errors import DatabaseError
from bot.model.run import Run
from bot.runs.context.services import Request, Services
from bot.runs.jobs import delivery
from bot.runs.lifecycle.stop import RunSave
from bot.runs.refusals import SeeOpenTurnError, WrongChannelError
from bot.runs.turns.turn_view import TurnView
from engine.errors import BackseatError
from engine.language.messages import _

Build = Callable[[Picture | None], Layout]
"""A function that builds a layout with the given picture, or without one."""

log = structlog.get_logger()


class AnswerNotSentError(Exception):
    """An answer did not reach Discord. The cause is the error of the request that carried it."""


def request_of(interaction: discord.Interaction) -> Request:
    user, channel = interaction.user, interaction.channel
    assert interaction.channel_id
    return Request(
        interaction.id,
        user.id,
        user.display_name,
        interaction.guild_id,
        interaction.channel_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=[role.id for role in user.roles] if isinstance(user, discord.Member) else (),
        manages_messages=interaction.permissions.manage_messages,
        message_version=_version_of(interaction.message) if interaction.message else None,
    )


def _version_of(message: discord.Message) -> int:
    """Only a private panel is ever edited to show another turn, so only its edits count."""
    if message.flags.ephemeral and message.edited_at:
        return max(message.id, discord.utils.time_snowflake(message.edited_at, high=True))
    return message.id


def save_filename(run: Run) -> str:
    return f"backseat-{run.id}.json"


class Responder:
    """Answers one interaction. New messages are private (ephemeral) unless a method says not.

    A method raises `AnswerNotSentError` if Discord refuses its answer or cannot be reached.
    """

    def __init__(
        self, interaction: discord.Interaction, services: Services, outbox_worker: OutboxWorker
    ):
        self.interaction = interaction
        self.services = services
        self.outbox_worker = outbox_worker
        self.request = request_of(interaction)
        self._response = Response(interaction)

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def say(self, text: str) -> None:
        room = MAX_CONTENT - (utf16_length(text) - len(text))
        await _answer(self._response.send(content=with_mentions(clip(text, MAX_CONTENT), room)))

    async def ask(self, form: discord.ui.Modal) -> None:
        await _answer(self._response.ask(form))

    async def show(self, panel: Layout) -> None:
        await _answer(self._response.send(view=panel))

    async def show_in_place(self, panel: Layout) -> None:
        """Show the panel, replacing the clicked message if it is private so that none pile up."""
        await (self.update if self.on_private_message else self.show)(panel)

    async def say_in_place(self, text: str) -> None:
        await (self.update(layout(box(GREY, text))) if self.on_private_message else self.say(text))

    async def show_pictured(
        self, build: Build, picture: Picture | None, *, in_place: bool = False
    ) -> None:
        if in_place and self.on_private_message:
            await self._update_pictured(build, picture, may_upload=True)
        else:
            sending = send_with_picture(
                picture,
                lambda shown, files: self._response.send(files, view=build(shown)),
                may_upload=may_attach(self.interaction),
            )
            await _answer(sending)

    async def show_turn(self, view: TurnView) -> None:
        await self.show_pictured(partial(turn_message, view), picture_of(view), in_place=True)

    async def send_save(self, text: str, saved: RunSave) -> None:
        """Send a run's save, or say why it is withheld.

        A solo run's save is sent as an ordinary message, because a private one does not last.
        """
        if saved.save is None:
            await self.say(ended_under_embargo(saved.run))
        else:
            await self.attach(text, save_filename(saved.run), saved.save, lasting=saved.run.solo)

    async def attach(self, text: str, filename: str, data: bytes, lasting: bool = False) -> None:
        """Send text with a file. If the upload fails, send the text and say so."""
        file = discord.File(io.BytesIO(data), filename)
        try:
            await self._response.send([file], lasting, content=text)
        except DISCORD_ERRORS as error:
            log.warning("a file did not reach Discord", file=filename, error=type(error).__name__)
            warning = _("The file could not be sent to Discord. Ask for it again in a moment.")
            await self.say(f"{text}\n⚠ {warning}")

    async def confirm(self, view: TurnView, text: str) -> None:
        """Confirm an action, and start sending the outbox.

        A click on the turn's message or on a private message is confirmed by showing the updated
        turn there. Anything else is answered with `text`.
        """
        message = self.interaction.message
        on_the_turn = self.on_private_message or (message and message.id == view.turn.message_id)
        await (self.update_turn(view) if on_the_turn else self.say(text))
        await self.outbox_worker.dispatch()

    async def update(self, panel: Layout) -> None:
        """Replace the message that was clicked."""
        await _answer(self._response.update(panel))

    async def update_turn(self, view: TurnView) -> None:
        """Show the turn on the clicked message, and queue an edit if that may leave it stale."""
        message = self.interaction.message
        if message is None or self.on_private_message:
            await self.show_turn(view)
            return
        with self.outbox_worker.revisions.writing(message.id, view.run.revision) as state:
            build = partial(turn_message, view)
            await self._update_pictured(build, picture_of(view), may_upload=view.run.solo)
        if state.needs_repair or self.outbox_worker.revisions.shared:
            try:
                await delivery.request_edit(self.services, view)
            except DatabaseError as error:
                # What the user asked for has been saved and shown, so they are not told of this.
                log.error("the database failed", cause=str(error))

    async def defer(self) -> None:
        await self._response.defer()

    async def explain(self, error: Exception) -> None:
        """Tell the user what went wrong, and log the error unless it is an ordinary refusal."""
        if isinstance(error, DatabaseError):
            log.error("the database failed", cause=str(error))
        elif not isinstance(error, BackseatError):
            log.error("interaction failed", channel=self.request.channel_id, exc_info=error)
        if isinstance(error, SeeOpenTurnError):
            await self.show(open_turn_pointer(str(error), error.run, error.turn))
        elif isinstance(error, CannotPostError):
            await self.say(str(error))
        elif isinstance(error, WrongChannelError):
            channels = ", ".join(f"<#{each}>" for each in error.allowed)
            remedy = _("Try {channels}.", channels=channels)
            await self.say(f"{error} {remedy}")
        elif isinstance(error, BackseatError):
            await self.say(escape_but_commands(str(error)))
        else:
            await self.say(
                _(
                    "Something went wrong on my side, and it is in the log. /trail status shows "
                    "where you are."
                )
            )

    async def _update_pictured(
        self, build: Build, picture: Picture | None, may_upload: bool
    ) -> None:
        """Replace the clicked message, and keep its picture if it is the one that is wanted."""
        message = self.interaction.message
        media = picture.media_on(message) if picture and message else None
        updating = send_with_picture(
            picture if media or may_upload else None,
            lambda shown, files: self._response.update(build(shown), files),
            attachment_id=media.attachment_id if media else None,
            may_upload=may_upload and may_attach(self.interaction),
        )
        await _answer(updating)


async def _answer(request: Awaitable[None]) -> None:
    """Send an answer, and mark its failure so that it is not confused with any other request's."""
    try:
        await request
    except DISCORD_ERRORS as error:
        raise AnswerNotSentError from error
