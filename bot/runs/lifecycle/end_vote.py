"""`/trail end`. The host ends a run alone if nobody else is voting. Otherwise the crew votes."""

from dataclasses import dataclass

from bot.model.run import EndVote, Run
from bot.runs.context.authority import AuthorizedRun
from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.host import authorize_host
from bot.runs.lifecycle.stop import RunSave, hand_out_save, stop_with_save
from bot.runs.refusals import RefusalError
from bot.runs.schedule.deadlines import is_stalled
from bot.runs.turns.changes import revise
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, runs, standing_votes
from engine.language.locales import using
from engine.language.messages import _


@dataclass(frozen=True, slots=True)
class EndResult:
    view: TurnView
    ended: RunSave | None = None
    """The run and its save, or None if the run goes on."""


async def end_or_propose(services: Services, request: Request, reason: str | None) -> EndResult:
    """End the run, or propose to, for the host. For anybody else, vote for the open proposal."""
    async with services.once(request) as db:
        last = await runs.latest_in_channel(db, request.channel_id)
        if last and last.end and last.end.by == request.player_id:
            # Whoever ended the run gets its save again, in case the first reply never arrived.
            return await _result(services, db, last, await hand_out_save(services, db, last))
        run = await open_run(db, request)
        if run.end_vote and request.player_id != run.host_id:
            return await _vote(services, db, run, request, in_favour=True)
        authorized = await authorize_host(services, db, run, request)
        others = await crew.recent_voters(db, run) - {request.player_id}
        if not others or run.in_lobby or is_stalled(run, await authorized.turn(), authorized.now):
            ended = await stop_with_save(services, db, run, request.player_id, reason)
            return await _result(services, db, run, ended)
        run = await _propose(authorized, reason)
        return await _vote(services, db, run, request, in_favour=True)


async def vote_on_ending(
    services: Services, request: Request, in_favour: bool, run_id: str | None = None
) -> EndResult:
    async with services.once(request) as db:
        run = await open_run(db, request, run_id)
        if not run.end_vote:
            raise RefusalError(_("Nobody is proposing to end this run now."))
        return await _vote(services, db, run, request, in_favour)


async def _propose(authorized: AuthorizedRun, reason: str | None) -> Run:
    """Open a proposal, which stands for the rest of this turn and all of the next."""
    db, run, request = authorized.db, authorized.run, authorized.request
    if run.end_vote:
        return run
    await crew.mark_present(db, run, request.player_id, request.name)
    await authorized.log("proposed ending the run", reason)
    return await runs.update(
        db, run, end_vote=EndVote(run.turn + 1, reason, request.player_id if reason else None)
    )


async def _vote(
    services: Services, db: Transaction, run: Run, request: Request, in_favour: bool
) -> EndResult:
    """Count one vote on the proposal. The host's vote against it withdraws it."""
    assert run.end_vote
    proposal, recent = run.end_vote, await crew.recent_voters(db, run)
    if request.player_id == run.host_id and not in_favour:
        await standing_votes.clear_end_votes(db, run.id)
        await revise(db, run, services.now(), end_vote=None)
        return await _result(services, db, run)
    if request.player_id not in recent:
        raise RefusalError(
            _("That is for those who are playing now. Vote on this turn to join them.")
        )
    await standing_votes.cast_end_vote(db, run.id, request.player_id, in_favour)
    run = await revise(db, run, services.now())
    result = await _result(services, db, run)
    if (backers := result.view.tally.for_ending) * 2 <= len(recent):
        return result
    with using(run.locale):
        count = _(
            "The crew voted to end it, {votes} of {voters}.", votes=backers, voters=len(recent)
        )
    reason = f"{count} {proposal.reason or ''}"
    ended = await stop_with_save(services, db, run, None, reason.strip(), proposal.reason_by)
    return await _result(services, db, run, ended)


async def _result(
    services: Services, db: Transaction, run: Run, ended: RunSave | None = None
) -> EndResult:
    return EndResult(await view_of_message(services, db, run.id, run.turn), ended)
