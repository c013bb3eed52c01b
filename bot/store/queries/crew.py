"""Who has played in a run, and who is still active."""

from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Join, Table, bindparam, func, select, update

from bot.model.run import Run
from bot.store.db.dialects import Upsert
from bot.store.db.prepared import KeyInsert, Query, prepared_upsert
from bot.store.db.transaction import Transaction
from bot.store.tables import crew, players

MISSES_UNTIL_INACTIVE = 2
IS_ACTIVE = crew.c.misses < MISSES_UNTIL_INACTIVE

_PRESENCE = ("name", "last_turn", "misses", "seated")


def is_recent(turn: ColumnElement[int] | int) -> ColumnElement[bool]:
    """Return the condition that a player has voted on this turn or on the one before it."""
    return IS_ACTIVE & (crew.c.last_turn >= turn - 1)


def _update_presence(new: Upsert) -> Upsert:
    presence = {name: new.excluded[name] for name in _PRESENCE}
    return new.on_conflict_do_update(index_elements=crew.primary_key, set_=presence)


_UPSERT_MEMBER = prepared_upsert(crew, _update_presence)
_ADD_PLAYERS = KeyInsert(players.c.id)
_COUNT_ACTIVE = Query(
    select(func.count(), func.count().filter(crew.c.last_turn >= bindparam("since"))).where(
        crew.c.run_id == bindparam("run"), IS_ACTIVE
    )
)
_NAME = Query(select(crew.c.name).filter_by(run_id=bindparam("run"), player_id=bindparam("player")))


def joined_to(table: Table) -> Join:
    """Join a table that has `run_id` and `player_id` to those players' crew rows."""
    same_player = (table.c.run_id == crew.c.run_id) & (table.c.player_id == crew.c.player_id)
    return table.join(crew, same_player)


async def mark_present(db: Transaction, run: Run, player_id: int, name: str) -> None:
    """Record that a player took part in the open turn, which makes them active."""
    await mark_all_present(db, run, {player_id: name})


async def mark_all_present(db: Transaction, run: Run, names: Mapping[int, str]) -> None:
    """Do `mark_present` for each player. `names` maps their ids to their names."""
    present = {"run_id": run.id, "last_turn": run.turn, "misses": 0, "seated": True}
    rows = [present | {"player_id": player_id, "name": name} for player_id, name in names.items()]
    await _UPSERT_MEMBER.each(db, rows)


async def record_misses(db: Transaction, run: Run) -> None:
    """Count a missed turn for each active player who took no part in the open turn."""
    absent = update(crew).filter_by(run_id=run.id).where(crew.c.last_turn < run.turn, IS_ACTIVE)
    await db.execute(absent.values(misses=crew.c.misses + 1))


async def count_active(db: Transaction, run_id: str, turn: int) -> tuple[int, int]:
    """Count the active crew, and those of it who have voted on this turn or the one before."""
    [(active, recent)] = await _COUNT_ACTIVE.rows(db, run=run_id, since=turn - 1)
    return active, recent


async def recent_voters(db: Transaction, run: Run) -> set[int]:
    query = select(crew.c.player_id).where(crew.c.run_id == run.id, is_recent(run.turn))
    return set(await db.scalars(query))


async def most_recently_active(db: Transaction, run_id: str) -> list[int]:
    query = select(crew.c.player_id).where(crew.c.run_id == run_id, IS_ACTIVE)
    return list(await db.scalars(query.order_by(crew.c.last_turn.desc(), crew.c.player_id)))


async def members(db: Transaction, run_id: str) -> dict[int, str]:
    """Return the names of the players who hold a seat in the run, by player id."""
    query = select(crew.c.player_id, crew.c.name).filter_by(run_id=run_id, seated=True)
    return dict((await db.execute(query.order_by(crew.c.name))).all())


async def unseat(db: Transaction, run_id: str, player_id: int) -> bool:
    """Free a player's seat and make them inactive. Return whether they had a seat."""
    seat = update(crew).filter_by(run_id=run_id, player_id=player_id, seated=True)
    return (await db.execute(seat, {"seated": False, "misses": MISSES_UNTIL_INACTIVE})).rowcount > 0


async def name_of(db: Transaction, run_id: str, player_id: int) -> str | None:
    name: str | None = await _NAME.value(db, run=run_id, player=player_id)
    return name


async def mark_primer_shown_to_all(db: Transaction, player_ids: Collection[int]) -> set[int]:
    """Record that players have been shown the primer, and return those who had not been."""
    return await _ADD_PLAYERS(db, player_ids)
