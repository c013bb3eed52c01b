"""Going back: undoing turns, continuing a lost run from its last town, and restoring a run.

A turn's number never falls, so a run goes back by asking an earlier question again as a new turn.
The replay that finds that question runs in a worker process, between two transactions.
"""

from dataclasses import replace
from functools import partial

from bot.model.run import Ranking, Run
from bot.model.turn import News, Turn
from bot.runs.context.authority import AuthorizedRun
from bot.runs.context.lookup import find_run, past_run, server_of
from bot.runs.context.services import Request, Services
from bot.runs.crew.host import authorize_host, require_host
from bot.runs.crew.weekly_rules import NO_GOING_BACK, require_not_weekly
from bot.runs.games import bot_players, replay_jobs
from bot.runs.games.pages import page_of
from bot.runs.games.replay_jobs import UndoTarget
from bot.runs.lifecycle.create import RunFormat, Started, create_run, replace_stalled_run
from bot.runs.refusals import NoRunError, RefusalError
from bot.runs.turns.changes import add_turn, revise
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, runs, servers, standing_votes, turns
from engine.language.messages import N_, _

# Translators: This follows "Unranked, because".
UNRANKED_UNDONE = N_("a turn was undone")
MAX_CPU_SECONDS = 60


async def undo(services: Services, request: Request, target: UndoTarget) -> Started:
    """Rewind the channel's latest run. A finished run is left as it is, and a copy is rewound."""
    async with services.database.read() as db:
        run = await _undoable_run(db, request, target)
        save = await services.games.save(db, run)
    if run.status == "finished":
        return await _branch(services, request, run, save, target)

    job = partial(replay_jobs.rewind, save, target, run.admission.bots, run.turn + 1)
    rewind = await services.worker.run(request.player_id, job, MAX_CPU_SECONDS)
    async with services.once(request) as db:
        latest = await _undoable_run(db, request, target)
        if (latest.id, latest.turn, latest.admission) != (run.id, run.turn, run.admission):
            raise RefusalError(_("The run moved on meanwhile, so nothing was undone. Try again."))
        authorized = await authorize_host(services, db, latest, request)
        target_turn = (await turns.since(db, run.id, 1))[rewind.position - 1]
        await authorized.log(f"undid the run from turn {target_turn.number}")
        ranking = Ranking(latest.ranking.unranked_because or UNRANKED_UNDONE)
        authorized = replace(authorized, run=await runs.update(db, authorized.run, ranking=ranking))
        run = await _repeat_turn(authorized, target_turn, "undone", rewind.bot_votes)
        return Started(run, (await services.games.game(db, run)).pack)


async def continue_from_town(services: Services, request: Request, run_id: str) -> Started:
    """Start a copy of a lost run from its last town. Anybody may do this."""
    async with services.database.read() as db:
        run = await past_run(db, request, run_id)
        require_not_weekly(run, NO_GOING_BACK)
        await _require_lost(db, run)
        save = await services.games.save(db, run)
    return await _branch(services, request, run, save, "town")


async def restore(
    services: Services, request: Request, typed: str | None, reason: str | None
) -> Started:
    """Reopen an ended run in the request's channel, wherever it was before."""
    return await services.games.with_replays(partial(_restore, services, request, typed, reason))


async def _restore(
    services: Services, request: Request, typed: str | None, reason: str | None
) -> Started:
    async with services.once(request) as db:
        run, now = await find_run(db, request, typed), services.now()
        if run.status != "ended":
            rule = _("Only a run that was ended can be restored.")
            why = _("Run {run} finished.", run=run.id)
            if run.status == "open":
                why = _("Run {run} is still open. To move it, end it first.", run=run.id)
            raise RefusalError(f"{rule} {why}")
        authorized = AuthorizedRun(services, db, run, request, "moderator")
        turn = await authorized.turn()
        state = (await services.games.working_copy(db, run, turn)).state
        replaced = await replace_stalled_run(services, db, request)
        await outbox.cancel_posts(db, run.id)
        if run.channel_id != request.channel_id:
            await outbox.enqueue(db, run, run.turn, "moved", now)
        await authorized.log("restored the run", reason)
        bot_votes = bot_players.choose_votes(run.admission.bots, turn.number + 1, state)
        run = await _repeat_turn(authorized, turn, "restored", bot_votes)
        server = await servers.get(db, server_of(request))
        run = await runs.update(
            db,
            run,
            status="open",
            host_seen_at=now if run.host_id else 0,
            stall=run.stall._replace(stalled_after=server.stalled_after),
            end=None,
            paused_by=None,
            unreachable=None,
            grid_origin=None,
        )
        return Started(run, state.game.pack, replaced)


async def _undoable_run(db: Transaction, request: Request, target: UndoTarget) -> Run:
    run = await runs.latest_in_channel(db, request.channel_id)
    if run is None or run.status == "ended":
        raise NoRunError
    require_not_weekly(run, NO_GOING_BACK)
    if run.status == "finished" and target == "town":
        # This does the same as the Continue button, which anybody may press.
        await _require_lost(db, run)
    else:
        require_host(run, request)
    if run.status == "open" and run.paused_by == "moderator":
        raise RefusalError(_("A moderator has paused this run."))
    return run


async def _require_lost(db: Transaction, run: Run) -> None:
    summary = page_of(await turns.get(db, run.id, run.turn)).summary
    if summary is None or summary.won:
        raise RefusalError(_("Only a run that was lost can be continued."))


async def _branch(
    services: Services, request: Request, run: Run, save: bytes, target: UndoTarget
) -> Started:
    """Start a new run that shares a finished run's history up to the target."""
    job = partial(
        replay_jobs.branch,
        save,
        target,
        run.setup.memory,
        run.admission.bots,
        run.locale,
        services.games.folders,
    )
    history = await services.worker.run(request.player_id, job, MAX_CPU_SECONDS)
    async with services.once(request) as db:
        return await create_run(
            services,
            db,
            request,
            history,
            RunFormat.of(run, request),
            Ranking(UNRANKED_UNDONE),
            "undone",
            run,
        )


async def _repeat_turn(
    authorized: AuthorizedRun, asked: Turn, news: News, bot_votes: tuple[str, ...]
) -> Run:
    """Undo the turns from `asked` onwards, and repeat it as a new turn in the request's channel."""
    db, now, latest_turn = authorized.db, authorized.now, await authorized.turn()
    await turns.undo_from(db, asked.run_id, asked.number)
    await standing_votes.clear_end_votes(db, asked.run_id)
    new_turn = Turn(
        asked.run_id,
        latest_turn.number + 1,
        asked.page,
        asked.digest,
        news=news,
        bot_votes=bot_votes,
    )
    run = await revise(
        db,
        authorized.run,
        now,
        turn=new_turn.number,
        channel_id=authorized.request.channel_id,
        last_move_at=now,
        in_lobby=False,
        end_vote=None,
    )
    await add_turn(db, run, latest_turn, new_turn, now)
    await outbox.retry_now(db, run.channel_id, now)
    return run
