"""Ending a run before its ending. Nothing is destroyed, and whoever ends it gets the save."""

from dataclasses import dataclass

from bot.runs.board import revise
from bot.runs.pacing import is_stalled
from bot.runs.refusals import RefusalError
from bot.runs.services import Move, Services, open_run
from bot.store import crew, outbox, runs, turns
from bot.store.database import Transaction
from bot.store.records import Run

LONGEST_REASON = 200
HANDED_OUT = "its save was handed out before the ending"


@dataclass(frozen=True, slots=True)
class Ended:
    run: Run
    save: bytes


async def end_as_host(services: Services, move: Move, reason: str | None) -> Ended:
    async with services.once(move) as db:
        last = await runs.latest_in_channel(db, move.channel_id)
        if last and last.ended_by == move.player_id:
            # Asking again hands the save over again, in case the first reply never arrived.
            return Ended(last, await services.games.save(db, last))
        run = await open_run(db, move)
        if move.player_id != run.host_id:
            raise RefusalError(
                "Only the host, who started this run, can end it. "
                "A moderator can too, with /trail-mod end."
            )
        stalled = is_stalled(run, await turns.get(db, run.id, run.turn), services.now())
        if not stalled and await crew.count_active(db, run.id, besides=move.player_id):
            raise RefusalError(
                "Others are still playing, so you cannot end this run alone. "
                "Ask a moderator to use /trail-mod end."
            )
        return await end_run(services, db, run, move, reason)


async def end_run(
    services: Services, db: Transaction, run: Run, move: Move, reason: str | None
) -> Ended:
    now = services.now()
    await turns.change(db, await turns.get(db, run.id, run.turn), due_at=None)
    await outbox.request(db, run, run.turn, "notice", now)
    run = await revise(
        db,
        run,
        now,
        status="ended",
        ended_at=now,
        ended_by=move.player_id,
        end_reason=reason and reason[:LONGEST_REASON],
        unranked=run.unranked or HANDED_OUT,
    )
    return Ended(run, await services.games.save(db, run))
