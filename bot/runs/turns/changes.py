"""Changing a run together with the outbox items that bring its messages up to date."""

from typing import Unpack

from bot.model.part import Credit
from bot.model.run import Run, RunChange
from bot.model.turn import Turn
from bot.runs.games.pages import page_of
from bot.runs.turns import cast
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, parts, runs, turns


async def revise(db: Transaction, run: Run, edit_at: float, **change: Unpack[RunChange]) -> Run:
    """Update the run, raise its revision, and have its open turn's message edited at `edit_at`."""
    await outbox.enqueue(db, run, run.turn, "edit", edit_at)
    change.setdefault("revision", run.revision + 1)
    return await runs.update(db, run, **change)


async def add_turn(db: Transaction, run: Run, before: Turn, turn: Turn, now: float) -> list[Credit]:
    """Store a new turn, have it posted, and return the players whom it names.

    A solo run keeps the one message that it has.
    """
    if run.solo:
        await turns.add(db, turn._replace(message_id=before.message_id, reposts=before.reposts))
        return []
    players = await cast.active_players(db, run, turn)
    await turns.add(db, turn._replace(withheld=cast.knacks_held(page_of(turn), players)))
    if named := cast.credits_for(players, turn.number):
        await parts.set_credits(db, run.id, turn.number, named)
    await outbox.enqueue(db, run, turn.number, "post", now)
    return named
