"""`/trail-mod exclude`: keeping somebody out of all of a server's runs and off its boards."""

from bot.model.run import Run
from bot.model.server import AuditEntry
from bot.runs.context.audit import MAX_REASON
from bot.runs.context.lookup import server_of
from bot.runs.context.services import Request, Services
from bot.runs.crew.host import replace_excluded
from bot.runs.crew.seats import remove_from_crew
from bot.runs.refusals import RefusalError
from bot.store import personal_data
from bot.store.db.transaction import Transaction
from bot.store.queries import audit_log, exclusions, runs, servers, standing_votes
from engine.language.messages import _


async def exclude(services: Services, request: Request, player_id: int, reason: str | None) -> int:
    """Exclude a person, and return the number of open runs that they were taken out of."""
    async with services.once(request) as db:
        guild_id, now = server_of(request), services.now()
        await servers.save(db, await servers.get(db, guild_id))
        if not await exclusions.add(db, guild_id, player_id):
            raise RefusalError(_("They are excluded already. To lift that, set undo to True."))
        await _log(db, request, now, "excluded", player_id, reason)
        theirs = await personal_data.open_runs_of(db, player_id)
        here = [run for run in theirs if run.guild_id == guild_id]
        for run in here:
            await _take_out(db, run, player_id, now)
        return len(here)


async def readmit(services: Services, request: Request, player_id: int, reason: str | None) -> None:
    """Lift an exclusion. The person's scores return to the boards, but their open votes do not."""
    async with services.once(request) as db:
        if not await exclusions.remove(db, server_of(request), player_id):
            raise RefusalError(_("They are not excluded in this server."))
        await _log(db, request, services.now(), "lifted the exclusion of", player_id, reason)


async def _take_out(db: Transaction, run: Run, player_id: int, now: float) -> None:
    await standing_votes.withdraw(db, run.id, player_id)
    await remove_from_crew(db, run, player_id, now)
    if run.host_id == player_id and (latest := await runs.get(db, run.id)):
        await replace_excluded(db, latest, now)


async def _log(
    db: Transaction, request: Request, now: float, action: str, player_id: int, reason: str | None
) -> None:
    reason = reason and reason[:MAX_REASON]
    entry = AuditEntry(server_of(request), None, now, request.player_id, action, player_id, reason)
    await audit_log.add(db, entry)
