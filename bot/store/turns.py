"""Turns, how each one closed, and the intents that came of it."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import insert, select, update

from bot.store.database import Transaction
from bot.store.records import Close, Turn
from bot.store.shards import Shards
from bot.store.tables import closes, intents, turns
from engine.rules.intents import Intent


async def add(db: Transaction, turn: Turn) -> None:
    await db.execute(insert(turns), asdict(turn))


async def change(db: Transaction, turn: Turn, **fields: Any) -> Turn:
    await db.execute(update(turns).filter_by(run_id=turn.run_id, number=turn.number), fields)
    return replace(turn, **fields)


async def get(db: Transaction, run_id: str, number: int) -> Turn:
    rows = await db.execute(select(turns).filter_by(run_id=run_id, number=number))
    return Turn(**rows.mappings().one())


async def since(db: Transaction, run_id: str, first: int) -> list[Turn]:
    query = select(turns).filter_by(run_id=run_id).where(turns.c.number >= first)
    return [Turn(**row) for row in (await db.execute(query.order_by(turns.c.number))).mappings()]


async def due(
    db: Transaction, now: float, limit: int, offline: Shards | None = None
) -> list[tuple[str, int]]:
    query = select(turns.c.run_id, turns.c.number).where(turns.c.due_at <= now)
    if offline:
        query = query.where(~offline.carry(turns.c.run_id))
    rows = await db.execute(query.order_by(turns.c.due_at).limit(limit))
    return [(run_id, number) for run_id, number in rows]


async def add_close(db: Transaction, close: Close, decided: Sequence[Intent]) -> None:
    """The primary key refuses a second close of the same turn."""
    await db.execute(insert(closes), asdict(close))
    key = {"run_id": close.run_id, "turn": close.turn}
    rows = [key | {"position": at} | intent._asdict() for at, intent in enumerate(decided)]
    await db.execute(insert(intents), rows)


async def close_of(db: Transaction, run_id: str, number: int) -> Close | None:
    rows = await db.execute(select(closes).filter_by(run_id=run_id, turn=number))
    row = rows.mappings().first()
    return Close(**row) if row else None


async def intents_of(db: Transaction, run_id: str) -> list[Intent]:
    query = select(intents.c.kind, intents.c.value).filter_by(run_id=run_id)
    rows = await db.execute(query.order_by(intents.c.turn, intents.c.position))
    return [Intent(kind, value) for kind, value in rows]
