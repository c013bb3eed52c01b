"""Ending stalled runs automatically, after a warning, in the servers that have set `auto_end`.

A review is scheduled when a run gets stuck and when its server's settings change. A vote does not
cancel the review, because the review itself sees that there has been activity.
"""

from bot.model.run import Run, RunEnd
from bot.runs.context.audit import audit
from bot.runs.context.services import Services
from bot.runs.jobs.outages import ShardStatus
from bot.runs.lifecycle.stop import stop_run
from bot.runs.schedule.deadlines import is_stalled, is_stuck
from bot.runs.schedule.durations import format_duration
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, runs, servers, turns
from engine.language.locales import using
from engine.language.messages import _

SWEEP_BATCH = 50


async def review(services: Services, run_id: str, shards: ShardStatus) -> None:
    async with services.database.transaction(run_id) as db:
        if run := await runs.get(db, run_id):
            await _review(db, run, services.now(), shards.online_since(run))


def is_warned(run: Run) -> bool:
    """Return whether the run has been warned since its last activity."""
    return run.stall.warned_at is not None and run.stall.warned_at > run.last_move_at


async def _review(db: Transaction, run: Run, now: float, online_since: float) -> None:
    """Warn the run, end it, or set the time of its next review."""

    async def review_again(at: float | None, warned_at: float | None) -> None:
        await runs.update(db, run, stall=run.stall._replace(review_at=at, warned_at=warned_at))

    turn, warned_at = await turns.get(db, run.id, run.turn), run.stall.warned_at
    grace = (await servers.get(db, run.guild_id)).auto_end if run.guild_id else None
    if not grace or run.status != "open" or not is_stuck(run, turn):
        await review_again(None, warned_at=None)
    elif not is_stalled(run, turn, now):
        await review_again(run.last_move_at + run.stall.stalled_after, warned_at=None)
    elif warned_at is None or not is_warned(run):
        await review_again(now + grace, warned_at=now)
        await outbox.enqueue(db, run, run.turn, "warning", now)
        await audit(db, run, now, None, "warned that the run will be ended")
    elif now < warned_at + grace:
        await review_again(warned_at + grace, warned_at)
    elif warned_at + grace < online_since:
        # The grace period ended during an outage, when nobody could vote, so it starts again.
        await review_again(now + grace, warned_at=now)
    else:
        with using(run.locale):
            reason = _(
                "It had stalled, and nobody voted within {duration} of the warning.",
                duration=format_duration(grace),
            )
        await stop_run(db, run, RunEnd(now, reason=reason))
