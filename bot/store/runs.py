"""Runs, and the packs that they pin."""

from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Select, insert, select, update

from bot.store.database import Transaction
from bot.store.dialects import upsert
from bot.store.records import Run
from bot.store.tables import packs, runs


async def add(db: Transaction, run: Run) -> None:
    await db.execute(insert(runs), asdict(run))


async def change(db: Transaction, run: Run, **fields: Any) -> Run:
    await db.execute(update(runs).where(runs.c.id == run.id), fields)
    return replace(run, **fields)


async def get(db: Transaction, run_id: str) -> Run | None:
    return await _first(db, select(runs).where(runs.c.id == run_id))


async def open_in_channel(db: Transaction, channel_id: int) -> Run | None:
    return await _first(db, select(runs).filter_by(channel_id=channel_id, status="open"))


async def latest_in_channel(db: Transaction, channel_id: int) -> Run | None:
    newest_first = (runs.c.started_at.desc(), runs.c.ended_at.desc().nulls_first())
    query = select(runs).filter_by(channel_id=channel_id).order_by(*newest_first)
    return await _first(db, query.limit(1))


async def open_in_guild(db: Transaction, guild_id: int) -> list[Run]:
    rows = await db.execute(select(runs).filter_by(guild_id=guild_id, status="open"))
    return [Run(**row) for row in rows.mappings()]


async def pin_pack(db: Transaction, pack_hash: str, source: str) -> None:
    await db.execute(
        upsert(db, packs).on_conflict_do_nothing(), {"hash": pack_hash, "source": source}
    )


async def pack_source(db: Transaction, hash_start: str) -> str | None:
    query = select(packs.c.source).where(packs.c.hash.startswith(hash_start))
    source: str | None = await db.scalar(query.limit(1))
    return source


async def _first(db: Transaction, query: Select[Any]) -> Run | None:
    row = (await db.execute(query)).mappings().first()
    return Run(**row) if row else None
