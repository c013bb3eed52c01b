"""Casting votes. A person joins a run's crew by voting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf

import structlog

from bot.model.errors import DatabaseError
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.dealing import Deal, deal
from bot.runs.crew.seats import admit
from bot.runs.games.game_cache import DriftError
from bot.runs.games.pages import page_of
from bot.runs.play.ballots import Accepted, Ballot, check_ballots
from bot.runs.play.close_turn import close_if_due
from bot.runs.play.views import PlayerView
from bot.runs.refusals import DuplicateInteractionError, RefusalError, SeeOpenTurnError
from bot.runs.schedule.durations import MINUTE
from bot.runs.turns.changes import revise
from bot.runs.turns.option_matching import find_entry, menu_of_setting
from bot.runs.turns.tally import load_tally
from bot.runs.turns.turn_clock import reschedule, start_clock
from bot.runs.turns.turn_view import TurnView, load_view, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, interactions, outbox, standing_votes, turns, votes
from engine.language.locales import current_locale
from engine.language.messages import N_, _
from engine.rules.intents import Setting
from engine.story.page import Entry

TALLY_EDIT_DELAY = 1
"""Votes that arrive within this many seconds share one edit of the turn's message."""

_NEXT_TURN_IS_LATE = N_("The next turn will be late.")

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class VoteReceipt:
    view: TurnView
    entry: Entry
    unchanged: bool
    """Whether the person had already voted for this option."""
    first_ever: bool
    """Whether this is the person's first vote in any run that is not solo."""
    deal: Deal | None
    """The part that this vote gave the person, if they are to be told of one."""
    closed: bool = False
    close_problem: str | None = None
    """What to tell the voter if the turn fell due and could not be closed."""


Outcome = VoteReceipt | RefusalError


async def vote(
    services: Services,
    request: Request,
    typed: str,
    run_id: str | None = None,
    number: int | None = None,
) -> VoteReceipt:
    """Vote on the open turn, and close it if the vote makes it due.

    A button or a menu passes the run id and the turn number that it was made for. Votes that wait
    together for one run share a transaction and a tally. A batch's refusals are written in one
    locale, so each locale has its own batch.
    """
    run_id = run_id or await _open_run_id(services, request)
    return await services.batches.submit(
        ("vote", run_id, request.channel_id, current_locale()),
        Ballot(request, typed, number),
        partial(_serve_ballots, services, run_id),
    )


async def vote_standing(
    services: Services, request: Request, setting: Setting, typed: str, run_id: str | None = None
) -> PlayerView:
    """Cast a standing vote, which is a vote on the pace or the diet that lasts across turns."""
    async with services.once(request, run_id) as db:
        run = await open_run(db, request, run_id)
        turn = await turns.get(db, run.id, run.turn)
        entry = find_entry(setting, menu_of_setting(page_of(turn), setting), typed)
        await admit(db, run, request)
        run, turn = await _record_activity(services, db, run, turn, [request])
        await standing_votes.cast(db, run.id, request.player_id, setting, entry.id)
        view = await _recount(services, db, run, turn)
        return PlayerView(view, await standing_votes.of_player(db, run.id, request.player_id))


async def withdraw(
    services: Services, request: Request, run_id: str | None = None, number: int | None = None
) -> TurnView:
    """Take back the sender's vote on the open turn. They stay in the crew."""
    async with services.once(request, run_id) as db:
        run = await open_run(db, request, run_id)
        turn = await turns.get(db, run.id, run.turn)
        if number not in (None, run.turn):
            raise SeeOpenTurnError(_("That turn is over, so this changed nothing."), run, turn)
        if not await votes.withdraw(db, run, request.player_id):
            raise RefusalError(_("You have no vote on this turn to withdraw."))
        return await _recount(services, db, await revise(db, run, services.now()), turn)


async def _open_run_id(services: Services, request: Request) -> str:
    """Find a typed vote's run beforehand, so that the vote need lock only that run."""
    async with services.database.read() as db:
        return (await open_run(db, request)).id


async def _serve_ballots(
    services: Services, run_id: str, take_ballots: Callable[[], list[Ballot]]
) -> list[Outcome]:
    """Store a batch of votes, and then close the turn if they have made it due."""
    async with services.database.transaction(run_id) as db:
        outcomes = await _cast_once(services, db, run_id, take_ballots())
    view = next((each.view for each in outcomes if isinstance(each, VoteReceipt)), None)
    if view is None or not view.quorate or (view.turn.due_at or inf) > services.now():
        return outcomes
    view, problem = await _try_to_close(services, view)
    return [
        replace(each, view=view, closed=not problem, close_problem=problem)
        if isinstance(each, VoteReceipt)
        else each
        for each in outcomes
    ]


async def _cast_once(
    services: Services, db: Transaction, run_id: str, ballots: Sequence[Ballot]
) -> list[Outcome]:
    """Cast the ballots whose interactions are new. A refused one leaves no claim behind."""
    now = services.now()
    claimed = {
        position: ballot
        for position, ballot in enumerate(ballots)
        if await interactions.claim(db, ballot.request.interaction_id, now)
    }
    cast = await _cast(services, db, run_id, list(claimed.values())) if claimed else []
    outcomes = dict(zip(claimed, cast, strict=True))
    refusals = {
        claimed[position].request.interaction_id: outcome
        for position, outcome in outcomes.items()
        if isinstance(outcome, RefusalError)
    }
    await interactions.release(db, refusals)
    return [
        outcomes.get(position)
        or refusals.get(ballot.request.interaction_id)
        or DuplicateInteractionError()
        for position, ballot in enumerate(ballots)
    ]


async def _cast(
    services: Services, db: Transaction, run_id: str, ballots: Sequence[Ballot]
) -> list[Outcome]:
    """Check ballots from one channel, store those that count, and count the votes once."""
    try:
        run = await open_run(db, ballots[0].request, run_id)
    except RefusalError as refusal:
        return [refusal] * len(ballots)
    turn = await turns.get(db, run.id, run.turn)
    verdicts = await check_ballots(services, db, run, turn, ballots)
    accepted = [verdict for verdict in verdicts if isinstance(verdict, Accepted)]
    if not accepted:
        return [verdict for verdict in verdicts if isinstance(verdict, RefusalError)]

    run, turn = await _record_activity(services, db, run, turn, [each.request for each in accepted])
    choices = [(each.request.player_id, each.entry.id) for each in accepted]
    await votes.cast_all(db, run, choices)
    newcomers = set() if run.solo else await crew.mark_primer_shown_to_all(db, dict(choices))
    deals = await deal(services, db, run, page_of(turn), dict(choices))
    view = await _recount(services, db, run, turn)

    def receipt(vote: Accepted) -> VoteReceipt:
        player_id = vote.request.player_id
        first_ever = player_id in newcomers
        newcomers.discard(player_id)
        return VoteReceipt(view, vote.entry, vote.unchanged, first_ever, deals.pop(player_id, None))

    return [receipt(each) if isinstance(each, Accepted) else each for each in verdicts]


async def _try_to_close(services: Services, view: TurnView) -> tuple[TurnView, str | None]:
    """Close a turn that is due. Return what its message should show, and the problem, if any.

    The votes have been committed, so a failure is not raised. The sweep closes the turn later.
    """
    run_id, number = view.run.id, view.turn.number
    try:
        await close_if_due(services, run_id, number)
        async with services.database.read() as db:
            return await view_of_message(services, db, run_id, number), None
    except DatabaseError as error:
        log.error("turn could not be closed after a vote", run=run_id, cause=str(error))
        return view, _(_NEXT_TURN_IS_LATE)
    except Exception as error:
        log.exception("turn could not be closed after a vote", run=run_id, turn=number)
        return view, str(error) if isinstance(error, DriftError) else _(_NEXT_TURN_IS_LATE)


async def _record_activity(
    services: Services, db: Transaction, run: Run, turn: Turn, requests: Sequence[Request]
) -> tuple[Run, Turn]:
    """Mark voters as active, and restart the clock of a parked turn."""
    now, names = services.now(), {request.player_id: request.name for request in requests}
    if run.unreachable and now // MINUTE > run.last_move_at // MINUTE:
        # Votes trigger at most one retry a minute, however many people vote.
        await outbox.retry_now(db, run.channel_id, now)
    run = await revise(
        db,
        run,
        now + TALLY_EDIT_DELAY,
        revision=run.revision + len(requests),
        last_move_at=now,
        host_seen_at=now if run.host_id in names else run.host_seen_at,
    )
    await crew.mark_all_present(db, run, names)
    if turn.parked:
        turn = await start_clock(db, run, turn, now)
    return run, turn


async def _recount(services: Services, db: Transaction, run: Run, turn: Turn) -> TurnView:
    tally = await load_tally(db, run, turn.number)
    turn = await reschedule(db, run, turn, tally, services.now())
    return await load_view(services, db, run, turn, tally)
