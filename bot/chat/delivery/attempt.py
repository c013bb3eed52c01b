"""One attempt to send an outbox row to Discord, and the handling of its result."""

import asyncio

import aiohttp
import discord
import structlog

from bot.chat.delivery.channel_requests import ChannelRequests
from bot.chat.delivery.members import look_up
from bot.chat.delivery.message_revisions import MessageRevisions
from bot.chat.messages import unreachable
from bot.model.outbox import OutboxItem
from bot.runs.context.services import Services
from bot.runs.jobs import buried_turns, delivery_retries
from bot.runs.jobs.delivery import (
    LEASE,
    Delivery,
    prepare,
    record_passing_messages,
    record_picture,
    record_post,
    record_sent,
    request_edit,
    stop_reminding,
)
from bot.runs.results.debriefs import reports
from engine.language.locales import using

SEND_TIMEOUT = LEASE - 20
UNKNOWN_MESSAGE = 10008


log = structlog.get_logger()


class Sender:
    def __init__(
        self, client: discord.Client, services: Services, revisions: MessageRevisions
    ) -> None:
        self._client, self._services, self._revisions = client, services, revisions

    async def attempt(self, item: OutboxItem) -> None:
        """Send one leased row, and record the outcome or schedule a retry."""
        services = self._services
        delivery = await prepare(services, item)
        try:
            async with asyncio.timeout(SEND_TIMEOUT):
                # This task began in the locale of whoever caused the outbox to be sent.
                with using(delivery.view.run.locale):
                    await self._send(delivery)
        except discord.HTTPException as error:
            await self._handle_http_error(delivery, error)
        except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
            log.warning("Discord is out of reach", run=item.run_id, error=repr(error))
            await delivery_retries.retry_later(services, item)

    async def _handle_http_error(self, delivery: Delivery, error: discord.HTTPException) -> None:
        services, item = self._services, delivery.item
        log.warning("Discord refused", run=item.run_id, status=error.status, code=error.code)
        if error.status >= 500 or error.status == 429:
            await delivery_retries.retry_later(services, item)
        elif error.code == UNKNOWN_MESSAGE and item.kind in ("post", "edit"):
            await delivery_retries.repost_deleted(services, item)
        elif item.kind in ("edit", "reminder", "moved", "ping", "buried"):
            await delivery_retries.retry_or_drop(services, item)
        else:
            cause = unreachable.cause_to_store(error.status, error.code)
            await delivery_retries.retry_later(services, item, cause)

    async def _send(self, delivery: Delivery) -> None:
        services, kind = self._services, delivery.item.kind
        if delivery.to_remind and (guild_id := delivery.view.run.guild_id):
            members = await look_up(self._client, guild_id, delivery.to_remind, SEND_TIMEOUT / 4)
            delivery = await stop_reminding(services, delivery, members.departed)
        requests = ChannelRequests(self._client, delivery)
        if kind == "post":
            await record_post(services, delivery, *await requests.post_turn())
            return
        if kind == "edit":
            await self._edit(delivery, requests)
        elif delivery.is_obsolete:
            log.debug("no longer owed", run=delivery.item.run_id, kind=kind)
        else:
            await self._send_other(delivery, requests)
        await record_sent(services, delivery)

    async def _send_other(self, delivery: Delivery, requests: ChannelRequests) -> None:
        services = self._services
        match delivery.item.kind:
            case "reminder":
                sent = await requests.post_reminder()
                await record_passing_messages(services, delivery, reminder_id=sent)
            case "ping":
                sent = await requests.post_ping()
                await record_passing_messages(services, delivery, ping_id=sent)
            case "buried":
                if await requests.is_followed_by(buried_turns.MESSAGES_THAT_BURY):
                    await buried_turns.move(services, delivery.item)
            case "debrief":
                if report := await reports.load_report(services, delivery.view.run):
                    await requests.post_debrief(report)
            case _:
                await requests.post_notice()

    async def _delete_passing_messages(self, delivery: Delivery, requests: ChannelRequests) -> None:
        """Delete a closed turn's reminder and ping, and a buried message that has been replaced."""
        services, turn, is_open = self._services, delivery.view.turn, delivery.view.is_open
        if turn.reminder_id and not is_open:
            await requests.delete(turn.reminder_id)
            await record_passing_messages(services, delivery, reminder_id=None)
        if turn.ping_id and not is_open:
            await requests.delete(turn.ping_id)
            await record_passing_messages(services, delivery, ping_id=None)
        if turn.buried_id and turn.message_id:
            await requests.delete(turn.buried_id)
            await record_passing_messages(services, delivery, buried_id=None)

    async def _edit(self, delivery: Delivery, requests: ChannelRequests) -> None:
        view = delivery.view
        await self._delete_passing_messages(delivery, requests)
        message_id, revision = view.turn.message_id, view.run.revision
        if message_id is None or self._revisions.shows(message_id, revision):
            return
        with self._revisions.writing(message_id, revision) as state:
            edited = await requests.edit_turn(message_id)
        if not view.run.solo:
            await record_picture(self._services, delivery, edited.pictured, edited.picture_id)
        if state.needs_repair:
            await request_edit(self._services, view)
