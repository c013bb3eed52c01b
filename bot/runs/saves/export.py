"""Handing out a run's save, and stepping through a run that is over."""

from dataclasses import dataclass

from bot.model.run import Run
from bot.runs.context.lookup import past_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.host import authorize_host
from bot.runs.crew.weekly_rules import NO_SAVE, require_not_weekly
from bot.runs.lifecycle.stop import RunSave, hand_out_save
from bot.runs.refusals import NoRunError
from bot.runs.turns.turn_view import TurnView, load_view
from bot.store.queries import runs, turns


@dataclass(frozen=True, slots=True)
class ReplayFrame:
    view: TurnView
    step: int
    steps: int


async def export(services: Services, request: Request, run_id: str | None = None) -> RunSave:
    """Return a run's save, which reveals its seed.

    Anybody may export a finished run. Only the host, or whoever ended it, may export any other.
    """
    async with services.once(request) as db:
        run = await (
            past_run(db, request, run_id)
            if run_id
            else runs.latest_in_channel(db, request.channel_id)
        )
        if run is None:
            raise NoRunError
        require_not_weekly(run, NO_SAVE)
        if run.status != "finished" and not (run.end and run.end.by == request.player_id):
            await (await authorize_host(services, db, run, request)).log("took the save")
        return await hand_out_save(services, db, run)


async def replay(
    services: Services, request: Request, run_id: str | None, step: int
) -> ReplayFrame:
    """Return one turn of a run that is over. `step` counts from 1, and is clamped to the run."""
    async with services.database.read() as db:
        run = await past_run(db, request, run_id)
        history = await turns.since(db, run.id, 1)
        step = min(max(step, 1), len(history))
        return ReplayFrame(
            await load_view(services, db, run, history[step - 1]), step, len(history)
        )


async def replayable(services: Services, request: Request, limit: int) -> list[Run]:
    async with services.database.read() as db:
        return await runs.past_in_channel(db, request.channel_id, limit)
