"""The queue of messages to send to Discord.

A row is written in the same transaction as the change that its message announces.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, case, delete, exists, select, update

from bot.model.outbox import OutboxItem, OutboxKind
from bot.model.run import Run
from bot.model.schedule import REALTIME_TEMPOS
from bot.store.db.dialects import Upsert
from bot.store.db.prepared import Query, Write, prepared_upsert
from bot.store.db.transaction import Transaction
from bot.store.tables import columns_for, outbox, runs, turns

ShowsRevision = Callable[[int, int], bool]
"""Given a message id and a revision, this says whether the message is known to show it."""


def _merge_on_conflict(new: Upsert) -> Upsert:
    requested, planned = new.excluded.not_before, outbox.c.not_before
    when = case(((planned < requested) | (outbox.c.attempts > 0), planned), else_=requested)
    merged = {"requests": outbox.c.requests + 1, "not_before": when}
    return new.on_conflict_do_update(index_elements=["run_id", "turn", "kind"], set_=merged)


# A row is blocked while its channel has a leased row or a row that goes before it. New messages
# go in order of id, and edits go after all of them.
_OTHER = outbox.alias()
_GOES_FIRST = (_OTHER.c.kind != "edit") & ((_OTHER.c.id < outbox.c.id) | (outbox.c.kind == "edit"))
_IS_BLOCKED = exists().where(
    _OTHER.c.channel_id == outbox.c.channel_id,
    (_OTHER.c.leased_until > bindparam("now")) | _GOES_FIRST,
)

_ENQUEUE = prepared_upsert(outbox, _merge_on_conflict)
_SENDABLE = Query(
    select(*columns_for(OutboxItem, outbox))
    .where(outbox.c.urgent == bindparam("urgent"), outbox.c.not_before <= bindparam("now"))
    .where(~_IS_BLOCKED)
    .order_by(outbox.c.not_before)
    .limit(bindparam("most"))
)
_MESSAGE_AND_REVISION = Query(
    select(turns.c.message_id, runs.c.revision)
    .join_from(turns, runs)
    .where(turns.c.run_id == bindparam("run"), turns.c.number == bindparam("turn"))
    .where(turns.c.message_id.is_not(None), turns.c.reminder_id.is_(None))
    .where(turns.c.ping_id.is_(None), turns.c.buried_id.is_(None))
)
_UPDATE = Write(update(outbox).filter_by(id=bindparam("row")))
_DELETE_IF_UNCHANGED = Write(
    delete(outbox).filter_by(id=bindparam("row"), requests=bindparam("served"))
)


async def enqueue(db: Transaction, run: Run, turn: int, kind: OutboxKind, at: float) -> None:
    """Request a message. Requests for the same one merge, and the earliest time applies.

    A row that has already been attempted keeps its time. Otherwise every vote would cause another
    attempt on a channel that is refusing messages.
    """
    message = {"run_id": run.id, "turn": turn, "kind": kind, "channel_id": run.channel_id}
    fresh = {
        "requests": 1,
        "attempts": 0,
        "not_before": at,
        "queued_at": at,
        "urgent": run.schedule.tempo in REALTIME_TEMPOS,
    }
    await _ENQUEUE(db, **message, **fresh)


async def lease(
    db: Transaction, now: float, until: float, limit: int, shows: ShowsRevision
) -> list[OutboxItem]:
    """Lease up to `limit` due rows until `until`, those of live and solo runs first.

    At most one row is leased for each channel, so its new messages are sent in order. Edits wait
    for all of a channel's new messages, because only a new message reopens an archived thread.
    """
    leased: dict[int, OutboxItem] = {}
    for urgent in (True, False):
        for found in await _sendable_items(db, urgent, now, limit - len(leased), shows):
            if found.channel_id not in leased:
                change: dict[str, Any] = {"attempts": found.attempts + 1, "leased_until": until}
                leased[found.channel_id] = replace(found, **change)
                await _UPDATE(db, row=found.id, **change)
    return list(leased.values())


async def count_sendable(db: Transaction, now: float, limit: int) -> int:
    """Count the rows that are ready to send and are not urgent, up to `limit`."""
    return len(await _SENDABLE.rows(db, urgent=False, now=now, most=limit))


async def finish(db: Transaction, item: OutboxItem, again_at: float) -> None:
    """Delete the row, unless it was requested again while it was being sent."""
    if not await _DELETE_IF_UNCHANGED(db, row=item.id, served=item.requests):
        await release(db, replace(item, attempts=0), again_at)


async def drop(db: Transaction, item: OutboxItem) -> None:
    await db.execute(delete(outbox).filter_by(id=item.id))


async def release(db: Transaction, item: OutboxItem, again_at: float) -> None:
    """End a row's lease, and schedule its next attempt for `again_at`."""
    waiting = {"leased_until": None, "not_before": again_at, "attempts": item.attempts}
    await _UPDATE(db, row=item.id, **waiting)


async def retry_now(db: Transaction, channel_id: int, now: float) -> None:
    await db.execute(update(outbox).filter_by(channel_id=channel_id), {"not_before": now})


async def retry_now_in_guild(db: Transaction, guild_id: int, now: float) -> None:
    channels = select(runs.c.channel_id).filter_by(guild_id=guild_id)
    await db.execute(update(outbox).where(outbox.c.channel_id.in_(channels)), {"not_before": now})


async def cancel_posts(db: Transaction, run_id: str) -> None:
    """Delete all of a run's rows except its edits."""
    await db.execute(delete(outbox).filter_by(run_id=run_id).where(outbox.c.kind != "edit"))


async def release_all_leases(db: Transaction) -> None:
    leased = update(outbox).where(outbox.c.leased_until.is_not(None))
    await db.execute(leased, {"leased_until": None})


async def _sendable_items(
    db: Transaction, urgent: bool, now: float, limit: int, shows: ShowsRevision
) -> list[OutboxItem]:
    """Return the rows that are ready to send, deleting any edits that are not needed.

    An edit is usually not needed, because the response to the vote has already updated the message.
    """
    while True:
        found = [
            OutboxItem(*row) for row in await _SENDABLE.rows(db, urgent=urgent, now=now, most=limit)
        ]
        needed = [item for item in found if not await _delete_if_redundant(db, item, shows)]
        if len(needed) == len(found):
            return needed


async def _delete_if_redundant(db: Transaction, item: OutboxItem, shows: ShowsRevision) -> bool:
    """Delete an edit whose message is already up to date, and return whether it was deleted."""
    if item.kind == "edit":
        for message_id, revision in await _MESSAGE_AND_REVISION.rows(
            db, run=item.run_id, turn=item.turn
        ):
            if shows(message_id, revision):
                return await _DELETE_IF_UNCHANGED(db, row=item.id, served=item.requests) == 1
    return False
