"""Votes on a turn's prompt."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, func, select

from bot.model.run import Run
from bot.store.db.prepared import KeyedQuery, Query, insert_or_replace
from bot.store.db.transaction import Transaction
from bot.store.queries.crew import joined_to
from bot.store.tables import crew, votes

_ON_TURN = (votes.c.run_id == bindparam("run")) & (votes.c.turn == bindparam("turn"))

_CAST = insert_or_replace(votes)
_VOTES = KeyedQuery(select(votes.c.player_id, votes.c.option).where(_ON_TURN), votes.c.player_id)
_COUNT = Query(select(votes.c.option, func.count()).where(_ON_TURN).group_by(votes.c.option))
_NEWEST = Query(
    select(votes.c.option, crew.c.name)
    .select_from(joined_to(votes))
    .where(_ON_TURN)
    .order_by(votes.c.revision.desc())
    .limit(bindparam("most"))
)


async def cast_all(db: Transaction, run: Run, choices: Sequence[tuple[int, str]]) -> None:
    """Store (player id, option) pairs, the oldest first, so that a player's last one stands.

    The votes take the revisions up to the run's own, which is how the newest voters are found.
    """
    turn, first = {"run_id": run.id, "turn": run.turn}, run.revision - len(choices) + 1
    rows = [
        turn | {"player_id": player_id, "option": option, "revision": revision}
        for revision, (player_id, option) in enumerate(choices, first)
    ]
    await _CAST.each(db, rows)


async def withdraw(db: Transaction, run: Run, player_id: int) -> bool:
    """Delete a player's vote on the open turn, and return whether they had one."""
    own = delete(votes).filter_by(run_id=run.id, turn=run.turn, player_id=player_id)
    return (await db.execute(own)).rowcount > 0


async def vote_of(db: Transaction, run: Run, player_id: int) -> str | None:
    return (await votes_of(db, run, [player_id])).get(player_id)


async def votes_of(db: Transaction, run: Run, player_ids: Collection[int]) -> dict[int, str]:
    """Return the option of each of these players who has voted on the open turn."""
    return dict(await _VOTES.rows(db, player_ids, run=run.id, turn=run.turn))


async def count(db: Transaction, run_id: str, turn: int) -> dict[str, int]:
    return dict(await _COUNT.rows(db, run=run_id, turn=turn))


async def newest(db: Transaction, run_id: str, turn: int, limit: int) -> Sequence[tuple[str, str]]:
    """Return the option and the voter's name of the turn's latest votes, the newest first."""
    return await _NEWEST.rows(db, run=run_id, turn=turn, most=limit)


async def voters_for(db: Transaction, run: Run, option: str) -> list[int]:
    query = select(votes.c.player_id).filter_by(run_id=run.id, turn=run.turn, option=option)
    return list(await db.scalars(query.order_by(votes.c.player_id)))


async def most_frequent_voter(db: Transaction, run: Run) -> int | None:
    """Return which of the open turn's voters has voted most often in the run, if any."""
    present = select(votes.c.player_id).filter_by(run_id=run.id, turn=run.turn)
    query = select(votes.c.player_id).filter_by(run_id=run.id)
    query = query.where(votes.c.player_id.in_(present.correlate(None))).group_by(votes.c.player_id)
    player_id: int | None = await db.scalar(query.order_by(func.count().desc(), votes.c.player_id))
    return player_id


async def last_earlier_turn(db: Transaction, run: Run, player_id: int) -> int:
    """Return the last turn before the open one that the player voted on, or 0 if none."""
    query = select(func.max(votes.c.turn)).filter_by(run_id=run.id, player_id=player_id)
    return await db.scalar(query.where(votes.c.turn < run.turn)) or 0


async def by_player(db: Transaction, run_id: str) -> list[tuple[str, int]]:
    """Return each player's name and number of votes, the most frequent voter first."""
    query = select(crew.c.name, func.count()).select_from(joined_to(votes))
    query = query.where(votes.c.run_id == run_id).group_by(crew.c.player_id, crew.c.name)
    rows = await db.execute(query.order_by(func.count().desc(), crew.c.player_id))
    return [(name, cast_votes) for name, cast_votes in rows]
