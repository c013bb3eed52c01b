"""Delivering the outbox to Discord."""

import asyncio
from contextlib import suppress

import aiohttp
import discord
import structlog

from bot.chat.postings import Posting
from bot.chat.revisions import Revisions
from bot.runs import deliveries, setbacks
from bot.runs.debriefs import reports
from bot.runs.deliveries import Delivery
from bot.runs.duty import Duty
from bot.runs.services import Services
from bot.store.database import DatabaseError
from bot.store.records import Parcel

MOST_AT_ONCE = 32
SEND_TIMEOUT = deliveries.LEASE - 20
UNKNOWN_MESSAGE = 10008

_REFUSALS = {
    10003: "the channel is gone.",
    50001: "I cannot see it. An admin can give me View Channel.",
    50013: "I lack permission. An admin can give me Send Messages.",
    50007: "your DMs are closed to me.",
    50278: "we no longer share a server.",
    160005: "the thread is locked.",
    200000: "AutoMod blocks my messages.",
}

log = structlog.get_logger()


class Courier:
    def __init__(
        self, client: discord.Client, services: Services, duty: Duty, revisions: Revisions
    ) -> None:
        self._client = client
        self._services = services
        self._duty = duty
        self._sending: set[asyncio.Task[None]] = set()
        self._stranded: list[Parcel] = []
        """Still leased, because the database failed while they were being sent."""
        self._stopped = False
        self._looking = asyncio.Lock()
        self._will_look_again = False
        """A caller waits its turn at the outbox, and will find whatever a later one would."""
        self.revisions = revisions

    async def dispatch(self) -> None:
        """Begin sending what is due. Each row has its own task, so a slow channel holds up none."""
        if self._looking.locked() and self._will_look_again:
            return
        self._will_look_again = True
        async with self._looking:
            self._will_look_again = False
            room = MOST_AT_ONCE - len(self._sending)
            if room > 0 and not self._stopped and self._duty.leads:
                await self._release_the_stranded()
                await self._begin(room)

    async def _begin(self, room: int) -> None:
        for parcel in await deliveries.lease(self._services, room):
            task = asyncio.create_task(self._deliver(parcel))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    async def idle(self) -> None:
        while self._sending:
            await asyncio.wait(self._sending)

    async def stop(self, patience: float) -> None:
        """What is cut off stays in the outbox, and is sent after the next start."""
        self._stopped = True
        if self._sending:
            await asyncio.wait(self._sending, timeout=patience)
        for task in self._sending:
            task.cancel()
        await self.idle()

    async def _release_the_stranded(self) -> None:
        while self._stranded:
            parcel = self._stranded.pop()
            try:
                await setbacks.failed(self._services, parcel)
            except DatabaseError:
                self._stranded.append(parcel)
                raise

    async def _deliver(self, parcel: Parcel) -> None:
        try:
            await self._attempt(parcel)
            with suppress(DatabaseError):  # The sweep tries again, and reports it.
                await self.dispatch()
        except DatabaseError as error:
            log.error("the database failed", cause=str(error))
            self._stranded.append(parcel)
        except Exception:
            log.exception("delivery failed", run=parcel.run_id, turn=parcel.turn, kind=parcel.kind)
            with suppress(DatabaseError):  # Its lease runs out, and it is tried again then.
                await setbacks.set_aside(self._services, parcel)
                await self.dispatch()

    async def _attempt(self, parcel: Parcel) -> None:
        services = self._services
        delivery = await deliveries.prepare(services, parcel)
        try:
            async with asyncio.timeout(SEND_TIMEOUT):
                await self._send(delivery)
        except discord.HTTPException as error:
            await self._turned_down(delivery, error)
        except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
            log.warning("Discord is out of reach", run=parcel.run_id, error=repr(error))
            await setbacks.failed(services, parcel)

    async def _turned_down(self, delivery: Delivery, error: discord.HTTPException) -> None:
        services, parcel = self._services, delivery.parcel
        log.warning("Discord refused", run=parcel.run_id, status=error.status, code=error.code)
        if error.status >= 500 or error.status == 429:
            await setbacks.failed(services, parcel)
        elif error.code == UNKNOWN_MESSAGE and parcel.kind in ("post", "edit"):
            await setbacks.message_was_deleted(services, parcel)
        elif parcel.kind in ("edit", "reminder"):
            await setbacks.declined(services, parcel)
        else:
            cause = _REFUSALS.get(error.code, f"Discord answers {error.status}, {error.code}.")
            await setbacks.failed(services, parcel, cause)

    async def _send(self, delivery: Delivery) -> None:
        services, posting, kind = (
            self._services,
            Posting(self._client, delivery),
            delivery.parcel.kind,
        )
        if kind == "post":
            await deliveries.posted(services, delivery, *await posting.post_turn())
            return
        if kind == "edit":
            await self._edit(delivery, posting)
        elif delivery.is_moot:
            log.debug("no longer owed", run=delivery.parcel.run_id, kind=kind)
        elif kind == "reminder":
            await deliveries.reminded(services, delivery, await posting.post_reminder())
        elif kind == "debrief":
            if report := await reports.report_on(services, delivery.board.run):
                await posting.post_debrief(report)
        else:
            await posting.post_notice()
        await deliveries.sent(services, delivery)

    async def _edit(self, delivery: Delivery, posting: Posting) -> None:
        board = delivery.board
        if board.turn.reminder_id and not board.is_open:
            await posting.delete_reminder(board.turn.reminder_id)
            await deliveries.reminded(self._services, delivery, None)
        message_id, revision = board.turn.message_id, board.run.revision
        if message_id is None or self.revisions.shows(message_id, revision):
            return
        with self.revisions.writing(message_id, revision) as sighting:
            await posting.edit_turn(message_id)
        if sighting.needs_repair:
            await deliveries.request_edit(self._services, board)
