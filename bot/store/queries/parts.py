"""Members' characters and ambitions, and the players whom each turn names."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import bindparam, delete, func, insert, literal, select, update

from bot.model.part import Credit, Part, PlayedPart
from bot.store.db.prepared import KeyedQuery, Query, Write, insert_or_replace
from bot.store.db.transaction import Transaction
from bot.store.queries.crew import IS_ACTIVE, MISSES_UNTIL_INACTIVE, joined_to
from bot.store.tables import columns_for, crew, played_parts, turn_credits

_IN_RUN = crew.c.run_id == bindparam("run")

_PARTS = KeyedQuery(
    select(crew.c.player_id, *columns_for(Part, crew)).where(_IN_RUN), crew.c.player_id
)
_SET_PART = Write(update(crew).where(_IN_RUN, crew.c.player_id == bindparam("player")))
_COUNT_PLAYERS = Query(
    select(crew.c.character, func.count()).where(_IN_RUN, IS_ACTIVE).group_by(crew.c.character)
)
_CREDITS = Query(
    select(turn_credits.c.character, turn_credits.c.player_id, turn_credits.c.others, crew.c.name)
    .select_from(joined_to(turn_credits))
    .where(turn_credits.c.run_id == bindparam("run"), turn_credits.c.turn == bindparam("turn"))
)
_ADD_PLAYED = insert_or_replace(played_parts)


async def of_players(db: Transaction, run_id: str, player_ids: Collection[int]) -> dict[int, Part]:
    """Return the part of each of these players who is in the crew."""
    rows = await _PARTS.rows(db, player_ids, run=run_id)
    return {player_id: Part(*part) for player_id, *part in rows}


async def set_all(db: Transaction, run_id: str, parts: Mapping[int, Part]) -> None:
    rows = [{"run": run_id, "player": who, **part._asdict()} for who, part in parts.items()]
    await _SET_PART.each(db, rows)


async def count_players(db: Transaction, run_id: str) -> dict[str | None, int]:
    """Return how many of the active crew play each character."""
    return dict(await _COUNT_PLAYERS.rows(db, run=run_id))


async def active_players(db: Transaction, run_id: str) -> dict[str, list[int]]:
    """Return the ids of the active players of each character, in order."""
    query = select(crew.c.character, crew.c.player_id).filter_by(run_id=run_id)
    query = query.where(IS_ACTIVE, crew.c.character.is_not(None)).order_by(crew.c.player_id)
    players: dict[str, list[int]] = {}
    for character, player_id in await db.execute(query):
        players.setdefault(character, []).append(player_id)
    return players


async def credits_of(db: Transaction, run_id: str, turn: int) -> tuple[Credit, ...]:
    return tuple(map(Credit._make, await _CREDITS.rows(db, run=run_id, turn=turn)))


async def set_credits(db: Transaction, run_id: str, turn: int, named: Sequence[Credit]) -> None:
    key = {"run_id": run_id, "turn": turn}
    await db.execute(delete(turn_credits).filter_by(**key))
    rows = [
        key | {"character": each.character, "player_id": each.player_id, "others": each.others}
        for each in named
    ]
    if rows:
        await db.execute(insert(turn_credits), rows)


async def add_played(db: Transaction, run_id: str, played: Iterable[PlayedPart]) -> None:
    await _ADD_PLAYED.each(db, [{"run_id": run_id, **each._asdict()} for each in played])


async def forget_played_except(db: Transaction, run_id: str, characters: Collection[str]) -> None:
    others = played_parts.c.character.not_in(characters)
    await db.execute(delete(played_parts).filter_by(run_id=run_id).where(others))


async def of_voters(db: Transaction, run_id: str) -> dict[int, Part]:
    """Return the part of everybody who has taken part in this run, and not only in its origin."""
    query = select(crew.c.player_id, *columns_for(Part, crew)).filter_by(run_id=run_id)
    rows = await db.execute(query.where(crew.c.last_turn > 0))
    return {player_id: Part(*part) for player_id, *part in rows}


async def mark_fulfilled(db: Transaction, run_id: str, ambitions: Collection[str]) -> None:
    holders = update(crew).filter_by(run_id=run_id).where(crew.c.ambition.in_(ambitions))
    await db.execute(holders.values(fulfilled=True))


async def names_by_character(db: Transaction, run_id: str) -> dict[str, list[str]]:
    """Return the names of those who played each character of a finished run."""
    query = select(played_parts.c.character, crew.c.name).select_from(joined_to(played_parts))
    query = query.where(played_parts.c.run_id == run_id)
    return _grouped(await db.execute(query.order_by(crew.c.last_turn.desc(), crew.c.player_id)))


async def names_by_ambition(db: Transaction, run_id: str) -> dict[str, list[str]]:
    query = select(crew.c.ambition, crew.c.name).filter_by(run_id=run_id)
    query = query.where(crew.c.ambition.is_not(None), crew.c.last_turn > 0)
    return _grouped(await db.execute(query.order_by(crew.c.last_turn.desc(), crew.c.player_id)))


async def played_by(db: Transaction, player_id: int) -> list[tuple[str, PlayedPart]]:
    """Return every part that a person has played, each with the id of its run."""
    query = select(played_parts.c.run_id, *columns_for(PlayedPart, played_parts))
    rows = await db.execute(query.filter_by(player_id=player_id))
    return [(run_id, PlayedPart(*part)) for run_id, *part in rows]


async def ambitions_of(db: Transaction, player_id: int) -> dict[str, bool]:
    """Return whether a person's ambition was fulfilled, by the id of each run that dealt one."""
    query = select(crew.c.run_id, crew.c.fulfilled).filter_by(player_id=player_id)
    return dict((await db.execute(query.where(crew.c.ambition.is_not(None)))).all())


async def copy(db: Transaction, origin_id: str, run_id: str) -> None:
    """Keep the parts of a run for a copy of it. Nobody is in the copy's crew until they vote."""
    absent = {"run_id": run_id, "last_turn": 0, "misses": MISSES_UNTIL_INACTIVE, "seated": False}
    kept = ("player_id", "name", "character", "ambition")
    rows = select(*map(literal, absent.values()), *(crew.c[name] for name in kept))
    has_part = crew.c.character.is_not(None) | crew.c.ambition.is_not(None)
    rows = rows.where(crew.c.run_id == origin_id, has_part)
    await db.execute(insert(crew).from_select([*absent, *kept], rows))


def _grouped(rows: Iterable[Sequence[str]]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for key, name in rows:
        names.setdefault(key, []).append(name)
    return names
