"""The sweep, which runs every second and deals with whatever has fallen due."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import structlog

from bot.model.errors import DatabaseError
from bot.runs.context.services import Services
from bot.runs.jobs import archiving, buried_turns, clock_steps, stalled_runs
from bot.runs.jobs.failed_work import RETRY_BROKEN_AFTER, FailedWork
from bot.runs.jobs.outages import ShardStatus
from bot.runs.play import reminders
from bot.runs.play.close_turn import close_if_due
from bot.runs.weekly import close_week
from bot.store import page_archives
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, runs, turns
from bot.store.queries.weekly import weeks
from bot.store.shard_filter import Shards

SWEEP_BATCH = 40
"""Closing a turn costs two requests, so this many a second is already over Discord's rate limit."""
MAX_BACKLOG = 100
"""The outbox worker needs the time of two sweeps to send this many messages."""
MIN_CLOSES_PER_SWEEP = 5
"""A sweep may close this many turns despite a backlog, so that edits cannot keep all turns open."""

Item = str | tuple[str, int]
"""A piece of work is named by a run's id, or by that and a turn's number."""

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class SweepMemory:
    """What one sweep leaves for the next."""

    failed: FailedWork = field(default_factory=FailedWork)
    clock: clock_steps.ClockSteps = field(default_factory=clock_steps.ClockSteps)


@dataclass(frozen=True, slots=True)
class _Step:
    name: str
    batch: int
    find: Callable[[Transaction, float, int], Awaitable[Sequence[Item]]]
    """Given the time and a limit, this returns the items that are due."""
    handle: Callable[..., Awaitable[None]]
    """This takes the services and the parts of one item."""


async def sweep(
    services: Services, shards: ShardStatus | None = None, memory: SweepMemory | None = None
) -> None:
    """Close the turns that are due, and then do the other steps of `_steps`.

    Work that fails is put off, and the other runs go on. `DatabaseError` is raised if the database
    cannot be read, or if it has refused some work and accepted none.
    """
    shards, memory = shards or ShardStatus(), memory or SweepMemory()
    current = _Pass(services, memory.failed)
    await memory.clock.check(services)
    if not shards.online:
        return
    for step in _steps(shards, memory.clock):
        await current.run(step)
    if current.database_error and not current.handled_any:
        raise DatabaseError(current.database_error)


def _steps(shards: ShardStatus, clock: clock_steps.ClockSteps) -> list[_Step]:
    find_turns = partial(_turns_to_close, offline=shards.offline)
    find_reviews = partial(runs.due_for_review, offline=shards.offline)
    review = partial(stalled_runs.review, shards=shards)
    moving = _Step("clock", clock_steps.SWEEP_BATCH, clock.turns_to_move, clock.move_turn)
    return [
        *([moving] if clock.has_turns_to_move else []),
        _Step("close", SWEEP_BATCH, find_turns, partial(_close, shards=shards)),
        _Step("week", close_week.SWEEP_BATCH, weeks.runs_past_embargo, close_week.release_run),
        _Step("reminder", reminders.SWEEP_BATCH, turns.due_for_reminder, reminders.remind_if_due),
        _Step("move", buried_turns.SWEEP_BATCH, turns.due_for_moving, buried_turns.check_if_due),
        _Step("archive", archiving.MAX_PER_SWEEP, page_archives.due, archiving.archive_run),
        _Step("stall", stalled_runs.SWEEP_BATCH, find_reviews, review),
    ]


@dataclass(slots=True)
class _Pass:
    """One sweep, and how its work has gone so far."""

    services: Services
    failed: FailedWork
    handled_any: bool = False
    database_error: str | None = None
    """Why the database refused an item that is still due, or None if it has refused none."""

    async def run(self, step: _Step) -> None:
        services = self.services
        waiting = self.failed.waiting(step.name, services.now())
        async with services.database.read() as db:
            due = await step.find(db, services.now(), step.batch + len(waiting))
        for item in due:
            if item in waiting:
                self.database_error = waiting[item].database_error or self.database_error
                continue
            try:
                await self._handle(step, item)
            except DatabaseError as error:
                self.database_error = str(error)
                return  # If the whole database has failed, each further item would wait for it.

    async def _handle(self, step: _Step, item: Item) -> None:
        parts = (item,) if isinstance(item, str) else item
        try:
            await step.handle(self.services, *parts)
        except BaseException as error:
            self.failed.record(step.name, item, error, self.services.now())
            if isinstance(error, DatabaseError) or not isinstance(error, Exception):
                log.warning("the sweep put off a run", step=step.name, run=parts[0])
                raise
            log.exception("the sweep failed on a run", step=step.name, run=parts[0])
        else:
            self.failed.forget(step.name, item)
            self.handled_any = True


async def _turns_to_close(
    db: Transaction, now: float, limit: int, offline: Shards | None
) -> list[tuple[str, int]]:
    """Return the run id and the number of each due turn that this sweep should close.

    Real-time turns are never held back. A slower run's turn stays open, and takes votes, until the
    outbox has room for its messages. A `limit` over `SWEEP_BATCH` allows for turns to be skipped.
    """
    due = await turns.due(db, now, limit, offline)
    realtime = [(run_id, number) for run_id, number, is_realtime in due if is_realtime]
    others = [(run_id, number) for run_id, number, is_realtime in due if not is_realtime]
    if len(others) > MIN_CLOSES_PER_SWEEP:
        room = MAX_BACKLOG - await outbox.count_sendable(db, now, MAX_BACKLOG)
        del others[max(room, MIN_CLOSES_PER_SWEEP) + limit - SWEEP_BATCH :]
    return realtime + others


async def _close(services: Services, run_id: str, number: int, shards: ShardStatus) -> None:
    """Close a turn. If a bug prevents that, mark the run as broken and postpone its turn."""
    try:
        await close_if_due(services, run_id, number, shards.online_since)
    except DatabaseError:
        raise
    except Exception:
        log.exception("turn could not be closed", run=run_id, turn=number)
        async with services.database.transaction(run_id) as db:
            run, turn = await runs.get(db, run_id), await turns.get(db, run_id, number)
            if run and turn.due_at is not None:
                await runs.update(db, run, broken=True)
                await turns.update(db, turn, due_at=services.now() + RETRY_BROKEN_AFTER)
