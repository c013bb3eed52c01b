"""Messages that are owed to Discord. A row is written with the change that it announces."""

from dataclasses import replace

from sqlalchemy import case, delete, exists, select, update

from bot.store.database import Transaction
from bot.store.dialects import upsert
from bot.store.records import Parcel, ParcelKind, Run
from bot.store.tables import outbox


async def request(db: Transaction, run: Run, turn: int, kind: ParcelKind, at: float) -> None:
    """Requests for the same message become one row, sent at the earliest time asked for."""
    message = {"run_id": run.id, "turn": turn, "kind": kind}
    statement = upsert(db, outbox).values(
        **message, channel_id=run.channel_id, requests=1, attempts=0, not_before=at
    )
    sooner = case((outbox.c.not_before < at, outbox.c.not_before), else_=at)
    merged = {"requests": outbox.c.requests + 1, "not_before": sooner}
    await db.execute(statement.on_conflict_do_update(index_elements=list(message), set_=merged))


async def lease(db: Transaction, now: float, until: float, limit: int) -> list[Parcel]:
    """At most one row a channel. New messages go in the order that they were asked for.

    Edits wait for them all, because only a new message reopens an archived thread.
    """
    other = outbox.alias()
    goes_first = (other.c.kind != "edit") & ((other.c.id < outbox.c.id) | (outbox.c.kind == "edit"))
    in_the_way = (other.c.leased_until > now) | goes_first
    blocked = exists().where(other.c.channel_id == outbox.c.channel_id, in_the_way)
    query = select(outbox).where(outbox.c.not_before <= now, ~blocked)
    leased: dict[int, Parcel] = {}
    for row in (await db.execute(query.order_by(outbox.c.not_before).limit(limit))).mappings():
        if row["channel_id"] not in leased:
            parcel = replace(Parcel(**row), attempts=row["attempts"] + 1, leased_until=until)
            leased[parcel.channel_id] = parcel
            lease_it = {"attempts": parcel.attempts, "leased_until": until}
            await db.execute(update(outbox).filter_by(id=parcel.id), lease_it)
    return list(leased.values())


async def finish(db: Transaction, parcel: Parcel, again_at: float) -> None:
    """Delete the row, unless it was requested again while it was being sent."""
    deleted = await db.execute(delete(outbox).filter_by(id=parcel.id, requests=parcel.requests))
    if not deleted.rowcount:
        await release(db, replace(parcel, attempts=0), again_at)


async def release(db: Transaction, parcel: Parcel, again_at: float) -> None:
    waiting = {"leased_until": None, "not_before": again_at, "attempts": parcel.attempts}
    await db.execute(update(outbox).filter_by(id=parcel.id), waiting)


async def hurry(db: Transaction, channel_id: int, now: float) -> None:
    await db.execute(update(outbox).filter_by(channel_id=channel_id), {"not_before": now})


async def cancel_posts(db: Transaction, run_id: str) -> None:
    await db.execute(delete(outbox).filter_by(run_id=run_id).where(outbox.c.kind != "edit"))


async def take_back_leases(db: Transaction) -> None:
    leased = update(outbox).where(outbox.c.leased_until.is_not(None))
    await db.execute(leased, {"leased_until": None})
