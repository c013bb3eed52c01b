"""Messages that are owed to Discord. A row is written with the change that it announces."""

from dataclasses import replace

from sqlalchemy import ColumnElement, and_, case, delete, exists, select, update
from sqlalchemy.dialects.sqlite import insert as upsert

from bot.store.database import Transaction
from bot.store.records import Parcel, ParcelKind
from bot.store.tables import outbox


async def request(db: Transaction, run_id: str, turn: int, kind: ParcelKind, at: float) -> None:
    """Requests for the same message become one row, sent at the earliest time asked for."""
    statement = upsert(outbox).values(
        run_id=run_id, turn=turn, kind=kind, requests=1, attempts=0, not_before=at
    )
    sooner = case((outbox.c.not_before < at, outbox.c.not_before), else_=at)
    merged = {"requests": outbox.c.requests + 1, "not_before": sooner}
    await db.execute(statement.on_conflict_do_update(outbox.primary_key, set_=merged))


async def lease(db: Transaction, now: float, until: float, limit: int) -> list[Parcel]:
    """At most one row a run, so that a run's messages keep their order.

    New messages go before edits, because only a new message reopens an archived thread.
    """
    sibling = outbox.alias()
    busy = exists().where(sibling.c.run_id == outbox.c.run_id, sibling.c.leased_until > now)
    query = select(outbox).where(outbox.c.not_before <= now, ~busy)
    query = query.order_by(outbox.c.not_before, outbox.c.kind.desc(), outbox.c.turn)
    leased: dict[str, Parcel] = {}
    for row in (await db.execute(query.limit(limit))).mappings():
        if row["run_id"] not in leased:
            parcel = replace(Parcel(**row), attempts=row["attempts"] + 1, leased_until=until)
            leased[parcel.run_id] = parcel
            lease_it = {"attempts": parcel.attempts, "leased_until": until}
            await db.execute(update(outbox).where(_is(parcel)), lease_it)
    return list(leased.values())


async def finish(db: Transaction, parcel: Parcel, again_at: float) -> None:
    """Delete the row, unless it was requested again while it was being sent."""
    await db.execute(delete(outbox).where(_is(parcel), outbox.c.requests == parcel.requests))
    await release(db, replace(parcel, attempts=0), again_at)


async def release(db: Transaction, parcel: Parcel, again_at: float) -> None:
    waiting = {"leased_until": None, "not_before": again_at, "attempts": parcel.attempts}
    await db.execute(update(outbox).where(_is(parcel)), waiting)


async def hurry(db: Transaction, run_id: str, now: float) -> None:
    await db.execute(update(outbox).filter_by(run_id=run_id), {"not_before": now})


async def take_back_leases(db: Transaction) -> None:
    await db.execute(
        update(outbox).where(outbox.c.leased_until.is_not(None)), {"leased_until": None}
    )


def _is(parcel: Parcel) -> ColumnElement[bool]:
    return and_(
        outbox.c.run_id == parcel.run_id, outbox.c.turn == parcel.turn, outbox.c.kind == parcel.kind
    )
