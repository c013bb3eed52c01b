"""The lobby of a game night, where people join until the host presses Go or its time runs out."""

from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.seats import admit, remove_from_crew
from bot.runs.refusals import RefusalError, SeeOpenTurnError
from bot.runs.turns.changes import revise
from bot.runs.turns.turn_clock import start_clock
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, turns
from engine.language.messages import _


async def join(services: Services, request: Request, run_id: str | None = None) -> TurnView:
    async with services.once(request, run_id) as db:
        run, now = await run_in_lobby(db, request, run_id), services.now()
        await admit(db, run, request)
        await crew.mark_present(db, run, request.player_id, request.name)
        await revise(db, run, now, last_move_at=now)
        return await view_of_message(services, db, run.id, run.turn)


async def leave(services: Services, request: Request, run_id: str | None = None) -> TurnView:
    async with services.once(request, run_id) as db:
        run = await run_in_lobby(db, request, run_id)
        if request.player_id == run.host_id:
            raise RefusalError(
                _("You are the host. Hand over with /trail host, or use /trail end.")
            )
        if not await remove_from_crew(db, run, request.player_id, services.now()):
            raise RefusalError(_("You have not joined."))
        return await view_of_message(services, db, run.id, run.turn)


async def begin_first_turn(db: Transaction, run: Run, turn: Turn, now: float) -> None:
    """End the lobby. Its message is edited to show the first turn."""
    run = await revise(db, run, now, in_lobby=False)
    if turn.opened_at is not None:
        await start_clock(db, run, turn, now)


async def run_in_lobby(db: Transaction, request: Request, run_id: str | None) -> Run:
    run = await open_run(db, request, run_id)
    if not run.in_lobby:
        turn = await turns.get(db, run.id, run.turn)
        raise SeeOpenTurnError(_("The run has begun. Vote to join it."), run, turn)
    return run
