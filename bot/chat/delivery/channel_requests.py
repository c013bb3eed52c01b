"""The requests to Discord that deliver one outbox row."""

from contextlib import suppress
from typing import Any, NamedTuple, cast

import discord

from bot.chat.messages import notices
from bot.chat.messages.button_ids import LobbyId, RematchId, StatsId, VoteId
from bot.chat.messages.debrief import debrief_message
from bot.chat.messages.pictures import picture_of, picture_of_debrief
from bot.chat.messages.turn import turn_message
from bot.chat.ui.attachments import Files, Picture, send_with_picture
from bot.chat.ui.components import Layout, custom_ids_on
from bot.chat.ui.custom_ids import CustomId
from bot.runs.jobs.delivery import Delivery
from bot.runs.results.debriefs.reports import Report
from bot.runs.turns.turn_view import TurnView

MESSAGES_SEARCHED = 200
THREAD_IS_ARCHIVED = 50083


class TurnMessage(NamedTuple):
    """A turn's message, as it is after a post or an edit."""

    id: int
    pictured: bool
    picture_id: int | None

    @classmethod
    def of(cls, message: discord.Message, shown: Picture | None) -> "TurnMessage":
        return cls(message.id, shown is not None, shown.id_on(message) if shown else None)


class ChannelRequests:
    def __init__(self, client: discord.Client, delivery: Delivery) -> None:
        self._client = client
        self._delivery = delivery
        self._view = view = delivery.view
        channel_id = delivery.item.channel_id
        self._channel = client.get_partial_messageable(channel_id, guild_id=view.run.guild_id)

    async def post_turn(self) -> TurnMessage:
        """Post the turn, unless an earlier attempt has done so."""

        async def send(shown: Picture | None, files: Files) -> TurnMessage:
            return TurnMessage.of(await self._post(turn_message(self._view, shown), files), shown)

        picture = picture_of(self._view)
        if earlier := await self.find_earlier_turn():
            shown = picture if picture and picture.media_on(earlier) else None
            return TurnMessage.of(earlier, shown)
        return await send_with_picture(picture, send, may_upload=self._may_attach())

    async def find_earlier_turn(self) -> discord.Message | None:
        """Return the turn's message if an earlier attempt posted it."""
        return await self._find_earlier_post(_identifying_button(self._view))

    async def post_notice(self) -> None:
        """Post word that a stalled run will be ended, that a run was ended, or that it moved."""
        view, nonce = self._view, self._delivery.nonce
        if self._delivery.item.kind == "warning":
            await self._channel.send(view=notices.warning(view), nonce=nonce)
        elif self._delivery.item.kind == "moved":
            await self._channel.send(view=notices.moved(view.run), nonce=nonce)
        elif not await self._find_earlier_post(RematchId(view.run.id)):
            await self._channel.send(view=notices.ended(view), nonce=nonce)

    async def post_debrief(self, report: Report) -> None:
        if not await self._find_earlier_post(StatsId(report.run.id)):
            await send_with_picture(
                picture_of_debrief(report),
                lambda shown, files: self._post(debrief_message(report, shown), files),
                may_upload=self._may_attach(),
            )

    async def post_reminder(self) -> int:
        """Post the reminder and return its id."""
        delivery = self._delivery
        content, view = notices.reminder(self._view, delivery.to_remind)
        pinged = [discord.Object(player_id) for player_id in delivery.to_remind]
        message = await self._channel.send(
            content,
            view=cast(Any, view),
            allowed_mentions=discord.AllowedMentions(users=pinged),
            nonce=delivery.nonce,
        )
        return message.id

    async def post_ping(self) -> int:
        """Mention the run's role, and return the message's id."""
        role_id = self._view.run.presentation.ping_role_id
        assert role_id
        message = await self._channel.send(
            notices.ping(self._view),
            allowed_mentions=discord.AllowedMentions(roles=[discord.Object(role_id)]),
            nonce=self._delivery.nonce,
        )
        return message.id

    async def is_followed_by(self, count: int) -> bool:
        """Return whether at least so many messages have come after the turn's."""
        assert self._view.turn.message_id
        later = self._channel.history(limit=count, after=discord.Object(self._view.turn.message_id))
        return len([message async for message in later]) >= count

    async def delete(self, message_id: int) -> None:
        with suppress(discord.NotFound, discord.Forbidden):
            await self._channel.get_partial_message(message_id).delete()

    async def edit_turn(self, message_id: int) -> TurnMessage:
        """Edit the turn's message.

        Discord refuses edits in an archived thread, so the thread is unarchived if the turn is
        still open.
        """
        try:
            return await self._edit(message_id)
        except discord.HTTPException as error:
            if error.code != THREAD_IS_ARCHIVED or not self._view.is_open:
                raise
            thread = await self._client.fetch_channel(self._channel.id)
            if isinstance(thread, discord.Thread):
                await thread.edit(archived=False)
            return await self._edit(message_id)

    async def _post(self, layout: Layout, files: Files) -> discord.Message:
        uploads = cast(list[discord.File], files)
        return await self._channel.send(view=layout, files=uploads, nonce=self._delivery.nonce)

    async def _edit(self, message_id: int) -> TurnMessage:
        async def edit(shown: Picture | None, files: Files) -> TurnMessage:
            edited = await message.edit(
                view=turn_message(view, shown),
                attachments=cast(Any, files),
                allowed_mentions=self._client.allowed_mentions,
            )
            return TurnMessage.of(edited, shown)

        view, message = self._view, self._channel.get_partial_message(message_id)
        picture = picture_of(view) if view.run.solo or view.turn.pictured else None
        attachment_id = None
        # A solo run's one message may still show an earlier turn's picture, so it gets an upload.
        if picture and not view.run.solo:
            attachment_id = view.turn.picture_id or await _fetch_picture_id(message, picture)
        return await send_with_picture(
            picture, edit, attachment_id=attachment_id, may_upload=self._may_attach()
        )

    async def _find_earlier_post(self, button_id: CustomId) -> discord.Message | None:
        """Return the message with this button that an earlier attempt posted, if there is one.

        Discord remembers a nonce only for minutes, so the nonce cannot protect a late retry.
        """
        if self._delivery.item.attempts > 1:
            # If the bot cannot read the history, only the nonce prevents a duplicate.
            with suppress(discord.Forbidden, discord.NotFound):
                async for message in self._channel.history(limit=MESSAGES_SEARCHED):
                    is_own = message.author == self._client.user
                    is_replaced = message.id == self._view.turn.buried_id
                    if is_own and not is_replaced and str(button_id) in custom_ids_on(message):
                        return message
        return None

    def _may_attach(self) -> bool:
        """Return whether the bot may attach files here, or True if the channel is not cached."""
        channel = self._client.get_channel(self._channel.id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
            return True
        return channel.permissions_for(channel.guild.me).attach_files


async def _fetch_picture_id(message: discord.PartialMessage, picture: Picture) -> int | None:
    """Ask Discord for the id of a picture's file. Return None if the history cannot be read."""
    try:
        return picture.id_on(await message.fetch())
    except discord.Forbidden:
        return None


def _identifying_button(view: TurnView) -> CustomId:
    """Return a button that is on this turn's message, and on no other message of the run."""
    run, question = view.run, view.page.question
    if question is None:
        return RematchId(run.id)
    if run.in_lobby:
        return LobbyId(run.id, "go")
    return VoteId(run.id, view.turn.number, question.options.default)
