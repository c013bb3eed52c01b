"""Ending a run early. Nothing is deleted, and whoever ends the run gets its save."""

from dataclasses import dataclass

from bot.model.run import Ranking, Run, RunEnd
from bot.runs.context.audit import MAX_REASON, audit
from bot.runs.context.services import Services
from bot.runs.games.pages import ARCHIVE_AFTER
from bot.runs.turns.changes import revise
from bot.runs.turns.turn_clock import stop_clock
from bot.store import page_archives
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, runs, turns
from engine.language.messages import N_

# Translators: This follows "Unranked, because".
UNRANKED_SAVE_EXPORTED = N_("its save was handed out before the ending")


@dataclass(frozen=True, slots=True)
class RunSave:
    run: Run
    save: bytes | None
    """The save, or None while the weekly challenge keeps the seed secret."""


async def stop_with_save(
    services: Services,
    db: Transaction,
    run: Run,
    ended_by: int | None,
    reason: str | None,
    reason_by: int | None = None,
) -> RunSave:
    """End a run. `ended_by` is None if the crew or the operator did, and the reason says which."""
    stopped = await stop_run(db, run, RunEnd(services.now(), ended_by, reason, reason_by))
    return await hand_out_save(services, db, stopped)


async def stop_run(db: Transaction, run: Run, end: RunEnd) -> Run:
    end = end._replace(reason=end.reason and end.reason[:MAX_REASON])
    await stop_clock(db, await turns.get(db, run.id, run.turn))
    await outbox.enqueue(db, run, run.turn, "notice", end.at)
    await audit(db, run, end.at, end.by, "ended the run", end.reason, reason_by=end.reason_by)
    await page_archives.enqueue(db, run.id, end.at + ARCHIVE_AFTER)
    stall = run.stall._replace(review_at=None)
    return await revise(db, run, end.at, status="ended", end=end, stall=stall)


async def hand_out_save(services: Services, db: Transaction, run: Run) -> RunSave:
    """Return the run's save. It reveals the seed, so an unfinished run becomes unranked."""
    if run.ranking.embargo_until:
        return RunSave(run, None)
    if run.status != "finished" and not run.ranking.unranked_because:
        run = await runs.update(db, run, ranking=Ranking(UNRANKED_SAVE_EXPORTED))
    return RunSave(run, await services.games.save(db, run))
