"""Setting a turn's clock, which keeps its deadline, closing time and reminder consistent."""

from typing import Unpack

from bot.model.run import Run
from bot.model.turn import Turn, TurnChange
from bot.runs.schedule.deadlines import (
    due_time,
    has_quorum,
    moving_time,
    next_deadline,
    reminder_time,
)
from bot.runs.turns.tally import Tally, load_tally
from bot.store.db.transaction import Transaction
from bot.store.queries import reminders, runs, turns


async def set_clock(
    db: Transaction, run: Run, turn: Turn, now: float, **change: Unpack[TurnChange]
) -> Turn:
    """Change a turn, and work out again when it closes, reminds and may move."""
    tally, changed = await load_tally(db, run, turn.number), turn._replace(**change)
    remind_at = reminder_time(run, changed, now)
    change["due_at"] = due_time(run, changed, has_quorum(run, tally.votes, tally.active), now)
    change["move_at"] = moving_time(run, changed, now)
    change["remind_at"] = (
        remind_at if remind_at and await reminders.subscribers(db, run.id) else None
    )
    return await turns.update(db, turn, **change)


async def start_clock(
    db: Transaction, run: Run, turn: Turn, now: float, **change: Unpack[TurnChange]
) -> Turn:
    """Start the clock as if the turn had just been posted.

    A run's first deadline becomes its `grid_origin`, from which later deadlines are counted.
    """
    deadline = change.get("deadline") or next_deadline(run, now)
    if deadline and run.grid_origin is None and not run.in_lobby:
        await runs.update(db, run, grid_origin=deadline)
    change |= TurnChange(opened_at=now, deadline=deadline, parked=False, reopened=False)
    return await set_clock(db, run, turn, now, **change)


async def stop_clock(db: Transaction, turn: Turn, **change: Unpack[TurnChange]) -> Turn:
    change |= TurnChange(due_at=None, remind_at=None, move_at=None)
    return await turns.update(db, turn, **change)


async def reschedule(db: Transaction, run: Run, turn: Turn, tally: Tally, now: float) -> Turn:
    """Move the close after a change to the tally, which may have gained or lost the quorum."""
    due_at = due_time(run, turn, has_quorum(run, tally.votes, tally.active), now)
    return turn if due_at == turn.due_at else await turns.update(db, turn, due_at=due_at)
