"""The database side of delivery: leasing outbox items, and recording that they were sent."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Unpack

from bot.model.outbox import OutboxItem
from bot.model.turn import TurnChange
from bot.runs.context.services import Services
from bot.runs.jobs.stalled_runs import is_warned
from bot.runs.play.voting import TALLY_EDIT_DELAY
from bot.runs.schedule.deadlines import next_deadline
from bot.runs.schedule.durations import MINUTE
from bot.runs.schedule.local_times import quiet_period
from bot.runs.turns.turn_clock import start_clock
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store import clock_steps
from bot.store.queries import outbox, reminders, runs, turns

LEASE = 2 * MINUTE
DEADLINE_TOLERANCE = 2
"""A turn keeps the deadline that its message shows if that costs it at most this many seconds."""
MAX_ATTEMPTS_TO_REMIND = 4
"""This many attempts fit in the time that Discord remembers a nonce, so nobody is pinged twice."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """An outbox item, with what is needed to render its message."""

    item: OutboxItem
    view: TurnView
    to_remind: list[int]

    @property
    def is_obsolete(self) -> bool:
        """Whether this is a ping, a check, a warning or a pointer that events have overtaken."""
        run, item = self.view.run, self.item
        running = self.view.is_open and not run.paused_by
        if item.kind == "moved":
            return item.channel_id == run.channel_id
        if item.kind == "reminder":
            return not (running and self.to_remind and item.attempts <= MAX_ATTEMPTS_TO_REMIND)
        if item.kind == "ping":
            is_wanted = running and run.presentation.ping_role_id and not self.view.turn.parked
            return not (is_wanted and item.attempts <= MAX_ATTEMPTS_TO_REMIND)
        if item.kind == "buried":
            return not (running and self.view.turn.message_id)
        return item.kind == "warning" and not (running and run.stall.review_at and is_warned(run))

    @property
    def nonce(self) -> str:
        """Every attempt at a message has the same nonce. Discord allows it 25 characters.

        After a backup has been restored, a turn's number is used a second time. The moment at
        which the item was queued keeps the two messages apart.
        """
        item = self.item
        identity = item.run_id, item.turn, item.kind, item.queued_at, self.view.turn.reposts
        return hashlib.blake2s(repr(identity).encode(), digest_size=12).hexdigest()


async def take_over_outbox(services: Services) -> None:
    """End the last leader's leases, and the waits that it set by a clock ahead of this one."""
    async with services.database.transaction() as db:
        await outbox.release_all_leases(db)
        await clock_steps.limit_wait_of_untried(db, services.now() + TALLY_EDIT_DELAY)


async def lease(services: Services, limit: int, shows: outbox.ShowsRevision) -> list[OutboxItem]:
    now = services.now()
    async with services.database.transaction("outbox") as db:
        return await outbox.lease(db, now, now + LEASE, limit, shows)


async def prepare(services: Services, item: OutboxItem) -> Delivery:
    """Load what an item's message should show.

    A turn's clock starts only on delivery, so a new turn shows the deadline that it will get.
    """
    async with services.database.transaction(item.run_id) as db:
        view = await view_of_message(services, db, item.run_id, item.turn)
        is_reminder = item.kind == "reminder" and not view.turn.parked
        to_remind = (
            await reminders.subscribers_yet_to_vote(db, item.run_id, item.turn)
            if is_reminder
            else []
        )
    if item.kind == "post" and view.is_open and view.turn.opened_at is None:
        now = services.now()
        turn = view.turn._replace(opened_at=now, deadline=next_deadline(view.run, now))
        view = replace(view, turn=turn, run=view.run._replace(unreachable=None))
    return Delivery(item, view, to_remind)


async def record_post(
    services: Services,
    delivery: Delivery,
    message_id: int,
    pictured: bool,
    picture_id: int | None = None,
) -> None:
    """Record a turn's message, and start its clock."""
    item, shown = delivery.item, delivery.view
    async with services.database.transaction(item.run_id) as db:
        now = services.now()
        view = await view_of_message(services, db, item.run_id, item.turn)
        run = view.run
        turn = await turns.update(
            db, view.turn, message_id=message_id, pictured=pictured, picture_id=picture_id
        )
        if view.is_open and turn.opened_at is None:
            deadline, announced = next_deadline(run, now), shown.turn.deadline
            # The announced deadline is the later one if the clock has stepped back meanwhile.
            if deadline and announced and 0 <= deadline - announced <= DEADLINE_TOLERANCE:
                deadline = announced
            turn = await start_clock(db, run, turn, now, deadline=deadline)
            if run.presentation.ping_role_id and not quiet_period(run.schedule, now):
                await outbox.enqueue(db, run, turn.number, "ping", now)
        # A retry may have been answered with the message of an earlier attempt.
        outdated = item.attempts > 1 or run.revision != shown.run.revision
        if outdated or turn.buried_id or turn.deadline != shown.turn.deadline:
            await outbox.enqueue(db, run, turn.number, "edit", now)
        if run.unreachable or run.broken:
            await runs.update(db, run, unreachable=None, broken=False)
        await outbox.finish(db, item, now)


async def record_picture(
    services: Services, delivery: Delivery, pictured: bool, picture_id: int | None
) -> None:
    """Store what an edit has shown about a turn's picture, if that differs from what is stored."""
    turn = delivery.view.turn
    if (pictured, picture_id) != (turn.pictured, turn.picture_id):
        async with services.database.transaction(turn.run_id) as db:
            await turns.update(db, turn, pictured=pictured, picture_id=picture_id)


async def record_passing_messages(
    services: Services, delivery: Delivery, **ids: Unpack[TurnChange]
) -> None:
    """Store the ids of a turn's messages that are to be deleted, or None for those that have been.

    A reminder or a ping that arrives after its turn has closed is deleted by one more edit.
    """
    item = delivery.item
    async with services.database.transaction(item.run_id) as db:
        view = await view_of_message(services, db, item.run_id, item.turn)
        await turns.update(db, view.turn, **ids)
        if any(ids.values()) and not view.is_open:
            await outbox.enqueue(db, view.run, item.turn, "edit", services.now())


async def record_sent(services: Services, delivery: Delivery) -> None:
    async with services.database.transaction(delivery.item.run_id) as db:
        await outbox.finish(db, delivery.item, services.now() + TALLY_EDIT_DELAY)


async def request_edit(services: Services, view: TurnView) -> None:
    """Have a turn's message edited. Requests that wait together share one transaction."""

    async def enqueue(take_requests: Callable[[], list[None]]) -> list[None]:
        async with services.database.transaction(view.run.id) as db:
            requests, at = take_requests(), services.now() + TALLY_EDIT_DELAY
            await outbox.enqueue(db, view.run, view.turn.number, "edit", at)
        return requests

    await services.batches.submit(("edit", view.run.id, view.turn.number), None, enqueue)


async def stop_reminding(
    services: Services, delivery: Delivery, departed: Collection[int]
) -> Delivery:
    """Cancel the reminders of people who have left the server, and leave them out of this one."""
    if departed:
        async with services.database.transaction(delivery.item.run_id) as db:
            for player_id in departed:
                await reminders.remove(db, delivery.item.run_id, player_id)
    return replace(delivery, to_remind=[who for who in delivery.to_remind if who not in departed])
