"""Closing a turn. A deadline, a quorum and the host all come through `_close`."""

from dataclasses import replace

import structlog

from bot.runs.ballots import decide, seeded_pick
from bot.runs.board import Tally, revise, take_tally
from bot.runs.durations import DAY, MINUTE
from bot.runs.games import Playthrough, page_of
from bot.runs.pacing import has_quorum, reopening
from bot.runs.refusals import RefusalError
from bot.runs.services import Move, Services, open_run
from bot.store import crew, interactions, outbox, runs, turns, votes
from bot.store.database import DatabaseError, Transaction
from bot.store.records import Cause, Close, Run, Turn
from bot.store.shards import Shards
from engine.rules.intents import Intent

SWEEP_BATCH = 100
RETRY_BROKEN_AFTER = 10 * MINUTE
REMEMBER_INTERACTIONS_FOR = DAY

log = structlog.get_logger()


async def sweep(services: Services, online_since: float, offline: Shards | None = None) -> None:
    """Deal with the turns that are due. One that fails waits, and the others go on."""
    async with services.database.transaction("sweep") as db:
        due = await turns.due(db, services.now(), SWEEP_BATCH, offline)
    for run_id, number in due:
        try:
            await close_if_due(services, run_id, number, online_since)
        except DatabaseError:
            raise
        except Exception:
            log.exception("turn could not be closed", run=run_id, turn=number)
            async with services.database.transaction() as db:
                turn = await turns.get(db, run_id, number)
                await turns.change(db, turn, due_at=services.now() + RETRY_BROKEN_AFTER)


async def tidy(services: Services) -> None:
    async with services.database.transaction() as db:
        await interactions.forget_before(db, services.now() - REMEMBER_INTERACTIONS_FOR)


async def close_if_due(
    services: Services, run_id: str, number: int, online_since: float = 0
) -> None:
    """Looks again inside the transaction, so that of two callers only the first acts."""
    async with services.database.transaction(run_id) as db:
        now = services.now()
        turn = await turns.get(db, run_id, number)
        if turn.due_at is None or turn.due_at > now:
            return
        run = await runs.get(db, run_id)
        assert run
        tally = await take_tally(db, run, number)
        quorate = has_quorum(run, tally.votes, tally.active)
        if not quorate and turn.due_at < online_since:
            deadline = now + reopening(run)
            await turns.change(db, turn, deadline=deadline, due_at=deadline, reopened=True)
            await revise(db, run, now)
            return
        if not tally.votes and await _follows_an_empty_turn(db, turn):
            await turns.change(db, turn, parked=True, deadline=None, due_at=None)
            await revise(db, run, now)
            return
        early = quorate and (turn.deadline is None or turn.due_at < turn.deadline)
        closed = await _close(services, db, run, turn, tally, "quorum" if early else "deadline")
    services.games.remember(*closed)


async def close_early(services: Services, move: Move) -> None:
    """The host's `next`, once over half the active crew has voted."""
    async with services.once(move) as db:
        run = await open_run(db, move)
        if run.solo:
            raise RefusalError("A solo run waits for nobody: choose an option, and it moves on.")
        if move.player_id != run.host_id:
            raise RefusalError("Only the host, who started this run, can close a vote early.")
        tally = await take_tally(db, run, run.turn)
        if tally.votes * 2 <= tally.active:
            raise RefusalError(
                "A vote can be closed early once over half the active crew has voted. "
                f"So far {tally.votes} of {tally.active} have."
            )
        run = await runs.change(db, run, last_move_at=services.now())
        turn = await turns.get(db, run.id, run.turn)
        closed = await _close(services, db, run, turn, tally, "next")
    services.games.remember(*closed)


async def _follows_an_empty_turn(db: Transaction, turn: Turn) -> bool:
    previous = await turns.close_of(db, turn.run_id, turn.number - 1)
    return previous is not None and not previous.votes


async def _close(
    services: Services, db: Transaction, run: Run, turn: Turn, tally: Tally, cause: Cause
) -> tuple[Turn, Playthrough]:
    now, page = services.now(), page_of(turn)
    assert page.question, "an open run has an open prompt"
    result = decide(run, page.question.options, tally.counts)
    changes = tally.pending(page)
    if overruled := page.question.options[result.option].sets:
        changes.pop(overruled, None)
        await votes.clear_standing(db, run.id, overruled)
    intents = [*(Intent(*change) for change in changes.items()), Intent("choose", result.option)]

    playthrough = await services.games.working_copy(db, run, turn)
    following = playthrough.play(turn, intents)

    winners = await votes.voters_for(db, run, result.option)
    roller = seeded_pick(run, "roller", winners) if winners else None
    await turns.add_close(db, Close(run.id, turn.number, cause, *result, roller, now), intents)
    await turns.change(db, turn, due_at=None)
    if cause == "deadline":
        await crew.record_misses(db, run)
    if run.solo:
        await turns.add(db, replace(following, message_id=turn.message_id, reposts=turn.reposts))
    else:
        await turns.add(db, following)
        await outbox.request(db, run, following.number, "post", now)
    finished = {"status": "finished", "ended_at": now} if playthrough.state.ending else {}
    await revise(db, run, now, turn=following.number, **finished)
    return following, playthrough
