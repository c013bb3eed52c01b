"""Roadside markers, and the votes on their epitaphs."""

from dataclasses import asdict

from sqlalchemy import delete, func, insert, select, update

from bot.model.results import Marker
from bot.store.db.dialects import upsert
from bot.store.db.transaction import Transaction
from bot.store.tables import epitaph_votes, markers, written_epitaphs

_NEWEST_FIRST = (markers.c.raised_at.desc(), markers.c.run_id)


async def add(db: Transaction, marker: Marker, most: int) -> None:
    """Add a marker, deleting the server's oldest ones so that it has no more than `most`."""
    others = select(markers.c.run_id).filter_by(guild_id=marker.guild_id).order_by(*_NEWEST_FIRST)
    for run_id in list(await db.scalars(others.offset(most - 1))):
        await remove(db, marker.guild_id, run_id)
    await db.execute(insert(markers), asdict(marker))


async def remove(db: Transaction, guild_id: int, run_id: str) -> bool:
    removed = await db.execute(delete(markers).filter_by(guild_id=guild_id, run_id=run_id))
    return removed.rowcount > 0


async def in_server(db: Transaction, guild_id: int) -> list[Marker]:
    query = select(markers).filter_by(guild_id=guild_id).order_by(*_NEWEST_FIRST)
    return [Marker(**row) for row in (await db.execute(query)).mappings()]


async def exists_for(db: Transaction, run_id: str) -> bool:
    return await db.scalar(select(markers.c.run_id).filter_by(run_id=run_id)) is not None


async def cast_epitaph_vote(db: Transaction, run_id: str, player_id: int, choice: int) -> None:
    vote = upsert(db, epitaph_votes).values(run_id=run_id, player_id=player_id, choice=choice)
    key = epitaph_votes.primary_key
    await db.execute(vote.on_conflict_do_update(index_elements=key, set_={"choice": choice}))


async def count_epitaph_votes(db: Transaction, run_id: str) -> dict[int, int]:
    query = select(epitaph_votes.c.choice, func.count()).filter_by(run_id=run_id)
    return dict((await db.execute(query.group_by(epitaph_votes.c.choice))).all())


async def set_epitaph(db: Transaction, run_id: str, epitaph: str, by: int | None) -> None:
    marker = update(markers).filter_by(run_id=run_id)
    await db.execute(marker.values(epitaph=epitaph, epitaph_by=by))


async def epitaph_of(db: Transaction, run_id: str) -> str | None:
    epitaph: str | None = await db.scalar(select(markers.c.epitaph).filter_by(run_id=run_id))
    return epitaph


async def written(db: Transaction, run_id: str) -> dict[int, tuple[str, int]]:
    """Return the text and the author of each epitaph that the crew wrote, by its number."""
    own = written_epitaphs.c
    query = select(own.choice, own.text, own.player_id).filter_by(run_id=run_id)
    return {choice: (text, by) for choice, text, by in await db.execute(query.order_by(own.choice))}


async def add_written(db: Transaction, run_id: str, choice: int, text: str, by: int) -> None:
    row = {"run_id": run_id, "choice": choice, "text": text, "player_id": by}
    await db.execute(insert(written_epitaphs), row)


async def remove_written(db: Transaction, run_id: str, by: int | None = None) -> bool:
    """Delete one person's written epitaph, or everybody's, with the votes for them.

    Return whether there was any.
    """
    found = await written(db, run_id)
    choices = [choice for choice, (_, author) in found.items() if by in (None, author)]
    if not choices:
        return False
    for table in (epitaph_votes, written_epitaphs):
        await db.execute(delete(table).filter_by(run_id=run_id).where(table.c.choice.in_(choices)))
    authors = [found[choice][1] for choice in choices]
    bearing_one = update(markers).filter_by(run_id=run_id).where(markers.c.epitaph_by.in_(authors))
    await db.execute(bearing_one.values(epitaph=None, epitaph_by=None))
    return True
