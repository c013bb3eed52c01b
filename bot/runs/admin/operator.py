"""What the operator, who hosts the bot, can do on any run of any server."""

from bot.model.run import Run, Status
from bot.runs.context.services import Services
from bot.runs.lifecycle.stop import hand_out_save, stop_with_save
from bot.runs.refusals import RefusalError
from bot.store import metrics
from bot.store.db.transaction import Transaction
from bot.store.queries import runs
from engine.errors import quote
from engine.language.locales import using
from engine.language.messages import _
from engine.story.formatting import joined


class UnknownRunError(RefusalError):
    def __init__(self, run_id: str) -> None:
        super().__init__(f"There is no run {quote(run_id)}.")


async def count_runs(services: Services) -> dict[str, int]:
    async with services.database.snapshot() as db:
        return await metrics.count_open(db, services.now())


async def backlog(services: Services) -> metrics.Backlog:
    async with services.database.snapshot() as db:
        return await metrics.backlog(db, services.now())


async def list_runs(services: Services, after: str, status: Status | None, limit: int) -> list[Run]:
    async with services.database.snapshot() as db:
        return await metrics.runs_after(db, after, status, limit)


async def export(services: Services, run_id: str) -> bytes | None:
    async with services.database.transaction() as db:
        return (await hand_out_save(services, db, await _require_run(db, run_id))).save


async def end(services: Services, run_id: str, reason: str | None) -> bytes | None:
    """End a run and return its save, or None while the weekly challenge keeps it secret.

    A run that is already over still returns its save, in case the first reply never arrived.
    """
    async with services.database.transaction() as db:
        run = await _require_run(db, run_id)
        if run.status != "open":
            return (await hand_out_save(services, db, run)).save
        with using(run.locale):
            full_reason = joined((_("Whoever hosts the bot ended it."), reason), " ").strip()
        return (await stop_with_save(services, db, run, None, full_reason)).save


async def _require_run(db: Transaction, run_id: str) -> Run:
    run = await runs.get(db, run_id) if run_id.isalnum() else None
    if run is None:
        raise UnknownRunError(run_id)
    return run
