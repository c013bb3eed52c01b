"""Queries on turns, how each one closed, and the intents that it produced."""

from collections.abc import Sequence
from typing import Any, Unpack

from sqlalchemy import bindparam, insert, select

from bot.model.schedule import REALTIME_TEMPOS
from bot.model.turn import Close, Turn, TurnChange
from bot.store import page_archives
from bot.store.db.prepared import Query, Write
from bot.store.db.transaction import Transaction
from bot.store.rows import TURN_COLUMNS, to_turn, turn_columns
from bot.store.shard_filter import Shards
from bot.store.tables import closes, columns_for, crew, intents, runs, turns
from engine.rules.intents import Intent

_IS_TURN = (turns.c.run_id == bindparam("run")) & (turns.c.number == bindparam("turn"))

_GET = Query(select(*TURN_COLUMNS).where(_IS_TURN))
_UPDATE = Write(turns.update().where(_IS_TURN))
_CLOSE = Query(
    select(*columns_for(Close, closes)).filter_by(run_id=bindparam("run"), turn=bindparam("turn"))
)
_ROLLER = (crew.c.run_id == closes.c.run_id) & (crew.c.player_id == closes.c.roller_id)
_CLOSE_AND_ROLLER = Query(
    select(*columns_for(Close, closes), crew.c.name)
    .select_from(closes.outerjoin(crew, _ROLLER))
    .where(closes.c.run_id == bindparam("run"), closes.c.turn == bindparam("turn"))
)


async def add(db: Transaction, turn: Turn) -> None:
    await db.execute(insert(turns), turn_columns(turn._asdict()))


async def update(db: Transaction, turn: Turn, **change: Unpack[TurnChange]) -> Turn:
    """Write the given fields, and return the turn with them changed."""
    await _UPDATE(db, run=turn.run_id, turn=turn.number, **turn_columns(change))
    return turn._replace(**change)


async def get(db: Transaction, run_id: str, number: int) -> Turn:
    [row] = await _GET.rows(db, run=run_id, turn=number)
    [turn] = await _with_pages(db, [to_turn(row)])
    return turn


async def since(db: Transaction, run_id: str, first: int) -> list[Turn]:
    """Return the run's turns from number `first` on, except those that were undone."""
    query = select(turns).filter_by(run_id=run_id, undone=False).where(turns.c.number >= first)
    rows = await db.execute(query.order_by(turns.c.number))
    return await _with_pages(db, list(map(to_turn, rows)))


async def due(
    db: Transaction, now: float, limit: int, offline: Shards | None = None
) -> list[tuple[str, int, bool]]:
    """Return the turns that are due to close, as (run id, turn number, is live or solo).

    The turns of live and solo runs come first. Runs on `offline` shards are left out.
    """
    turn_run = runs.alias()
    tempo = select(turn_run.c.tempo).where(turn_run.c.id == turns.c.run_id).scalar_subquery()
    realtime = tempo.in_(REALTIME_TEMPOS).label("watched")
    query = select(turns.c.run_id, turns.c.number, realtime).where(turns.c.due_at <= now)
    if offline:
        query = query.where(~offline.contains_run(turns.c.run_id))
    rows = await db.execute(query.order_by(realtime.desc(), turns.c.due_at).limit(limit))
    return [(run_id, number, is_realtime) for run_id, number, is_realtime in rows]


async def due_for_reminder(db: Transaction, now: float, limit: int) -> list[tuple[str, int]]:
    query = select(turns.c.run_id, turns.c.number).where(turns.c.remind_at <= now)
    rows = await db.execute(query.order_by(turns.c.remind_at).limit(limit))
    return [(run_id, number) for run_id, number in rows]


async def due_for_moving(db: Transaction, now: float, limit: int) -> list[tuple[str, int]]:
    query = select(turns.c.run_id, turns.c.number).where(turns.c.move_at <= now)
    rows = await db.execute(query.order_by(turns.c.move_at).limit(limit))
    return [(run_id, number) for run_id, number in rows]


async def closes_of(db: Transaction, run_id: str) -> dict[int, Close]:
    rows = await db.execute(select(*columns_for(Close, closes)).filter_by(run_id=run_id))
    return {close.turn: close for close in map(Close._make, rows)}


async def undo_from(db: Transaction, run_id: str, first: int) -> None:
    later = turns.update().filter_by(run_id=run_id).where(turns.c.number >= first)
    await db.execute(later, {"undone": True, "due_at": None, "remind_at": None, "move_at": None})


async def add_history(
    db: Transaction, played: Sequence[Turn], decided: Sequence[Sequence[Intent]]
) -> None:
    """Insert a new run's turns, with the intents of every turn but the last, which is open."""
    await db.execute(insert(turns), [turn_columns(turn._asdict()) for turn in played])
    pairs = zip(played, decided, strict=False)
    if rows := [
        row
        for turn, turn_intents in pairs
        for row in _intent_rows(turn.run_id, turn.number, turn_intents)
    ]:
        await db.execute(insert(intents), rows)


async def add_close(db: Transaction, close: Close, decided: Sequence[Intent]) -> None:
    """Record a turn's close and its intents. The primary key rejects a second close."""
    await db.execute(insert(closes), close._asdict())
    await db.execute(insert(intents), _intent_rows(close.run_id, close.turn, decided))


async def close_of(db: Transaction, run_id: str, number: int) -> Close | None:
    rows = await _CLOSE.rows(db, run=run_id, turn=number)
    return Close(*rows[0]) if rows else None


async def close_and_roller(
    db: Transaction, run_id: str, number: int
) -> tuple[Close | None, str | None]:
    """Return how a turn closed, and the name of the voter who is shown as rolling its dice."""
    for *close, roller in await _CLOSE_AND_ROLLER.rows(db, run=run_id, turn=number):
        return Close(*close), roller
    return None, None


async def intents_of(db: Transaction, run_id: str) -> list[Intent]:
    query = select(intents.c.kind, intents.c.value).join_from(intents, turns)
    query = query.where(turns.c.run_id == run_id, ~turns.c.undone)
    rows = await db.execute(query.order_by(intents.c.turn, intents.c.position))
    return [Intent(kind, value) for kind, value in rows]


def _intent_rows(run_id: str, number: int, decided: Sequence[Intent]) -> list[dict[str, Any]]:
    key = {"run_id": run_id, "turn": number}
    return [
        key | {"position": position} | intent._asdict() for position, intent in enumerate(decided)
    ]


async def _with_pages(db: Transaction, found: list[Turn]) -> list[Turn]:
    """Fill in the pages of one run's turns that have been moved to its archive."""
    if all(turn.page for turn in found):
        return found
    archived = await page_archives.load(db, found[0].run_id)
    return [turn._replace(page=turn.page or archived[turn.number]) for turn in found]
