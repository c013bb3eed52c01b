"""Closing a turn. A deadline, a quorum, the host and a moderator all come through `_close`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.model.part import Credit
from bot.model.run import Run, RunChange, RunEnd
from bot.model.turn import Close, CloseCause, Turn
from bot.runs.context.authority import Authority, AuthorizedRun
from bot.runs.context.services import Services
from bot.runs.crew import lobby
from bot.runs.crew.host import successor_at_close
from bot.runs.crew.weekly_rules import NO_EMPTY_TURNS, require_not_weekly
from bot.runs.games import bot_players
from bot.runs.games.pages import page_of
from bot.runs.games.playthroughs import Playthrough
from bot.runs.refusals import RefusalError
from bot.runs.results import markers
from bot.runs.results.record import record_result
from bot.runs.schedule.deadlines import after_quiet_hours, has_quorum, reopening_window
from bot.runs.turns.changes import add_turn, revise
from bot.runs.turns.tally import Tally, VoteResult, decide, load_tally, seeded_pick
from bot.runs.turns.turn_clock import set_clock, stop_clock
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, runs, standing_votes, turns, votes
from engine.language.messages import N_, _
from engine.rules.intents import Intent
from engine.story.page import Page

_PAUSED_MESSAGE = N_("The run is paused. Resume it first.")

OnlineSince = Callable[[Run], float]
"""This returns when the last outage of a run's shard ended."""


class _Closed(NamedTuple):
    turn: Turn
    next_turn: Turn
    playthrough: Playthrough


async def close_if_due(
    services: Services, run_id: str, number: int, online_since: OnlineSince = lambda _run: 0
) -> None:
    """Close a turn that is due, or else reopen it, park it or end its lobby.

    A turn is reopened if it fell due without a quorum before the end of its shard's outage. It is
    parked, which stops its clock, if it is the second in a row without votes. A weekly run parks
    on its first turn without votes.

    The turn is checked inside the transaction, so that of two callers only the first acts.
    """
    await services.games.with_replays(
        partial(_close_if_due, services, run_id, number, online_since)
    )


async def close_early(authority: Authority, reason: str | None = None) -> TurnView:
    """Close the open turn for a `next` command, or end the lobby. Return the turn that was open."""
    return await authority.services.games.with_replays(partial(_close_early, authority, reason))


async def start_from_lobby(authority: Authority) -> TurnView:
    """End the lobby for the Go button. A second press must not close the first turn."""
    async with authority.check() as authorized:
        db, run, turn = authorized.db, authorized.run, await authorized.turn()
        if run.paused_by:
            raise RefusalError(_(_PAUSED_MESSAGE))
        if run.in_lobby:
            await lobby.begin_first_turn(db, run, turn, authorized.now)
        return await view_of_message(authorized.services, db, run.id, 1)


async def _close_if_due(
    services: Services, run_id: str, number: int, online_since: OnlineSince
) -> None:
    async with services.database.transaction(run_id) as db:
        now = services.now()
        turn = await turns.get(db, run_id, number)
        if turn.due_at is None or turn.due_at > now:
            return
        run = await runs.get(db, run_id)
        assert run
        tally = await load_tally(db, run, number)
        quorate = has_quorum(run, tally.votes, tally.active)
        due_in_outage = turn.due_at < online_since(run)
        if due_in_outage:
            # The time of an outage does not count as the host's absence.
            host_seen_at = min(now, run.host_seen_at + now - (turn.opened_at or now))
            run = await runs.update(db, run, host_seen_at=host_seen_at)
        if due_in_outage and not quorate:
            deadline = after_quiet_hours(run, now + reopening_window(run))
            await set_clock(db, run, turn, now, deadline=deadline, reopened=True)
            await revise(db, run, now)
            return
        if run.in_lobby:
            await lobby.begin_first_turn(db, run, turn, now)
            return
        # A weekly run never takes the default option, because that would reveal the next turn
        # without using up anybody's attempt.
        if not tally.votes and (run.is_weekly or await _follows_an_empty_turn(db, turn)):
            await stop_clock(db, turn, parked=True, deadline=None)
            await revise(db, run, now, stall=run.stall._replace(review_at=now))
            return
        early = quorate and (turn.deadline is None or turn.due_at < turn.deadline)
        closed = await _close(services, db, run, turn, tally, "quorum" if early else "deadline")
    services.games.advance(*closed)


async def _close_early(authority: Authority, reason: str | None) -> TurnView:
    async with authority.check() as authorized:
        services, db, turn = authorized.services, authorized.db, await authorized.turn()
        tally = await load_tally(db, authorized.run, turn.number)
        _require_can_close_early(authorized, tally)
        run = await runs.update(db, authorized.run, last_move_at=authorized.now)
        if run.in_lobby:
            await lobby.begin_first_turn(db, run, turn, authorized.now)
            return await view_of_message(services, db, run.id, turn.number)
        cause: CloseCause = "next" if authorized.role == "host" else "moderator"
        closed = await _close(services, db, run, turn, tally, cause)
        await authorized.log(f"closed turn {turn.number} early", reason)
        view = await view_of_message(services, db, run.id, turn.number)
    services.games.advance(*closed)
    return view


def _require_can_close_early(authorized: AuthorizedRun, tally: Tally) -> None:
    run = authorized.run
    if run.solo:
        raise RefusalError(_("A solo run waits for nobody: choose an option, and it moves on."))
    if run.paused_by:
        raise RefusalError(_(_PAUSED_MESSAGE))
    if not (run.in_lobby or tally.votes):
        require_not_weekly(run, NO_EMPTY_TURNS)
    if authorized.role == "host" and not run.in_lobby and tally.votes * 2 <= tally.recent:
        raise RefusalError(
            _(
                "A vote can be closed early once over half of this turn's and the last turn's "
                "voters have voted. So far {votes} of {voters} have.",
                votes=tally.votes,
                voters=tally.recent,
            )
        )


async def _follows_an_empty_turn(db: Transaction, turn: Turn) -> bool:
    previous = await turns.close_of(db, turn.run_id, turn.number - 1)
    return previous is not None and not previous.votes


async def _close(
    services: Services, db: Transaction, run: Run, turn: Turn, tally: Tally, cause: CloseCause
) -> _Closed:
    """Count the votes, play them on a copy of the state, and store the next turn."""
    now, playthrough = services.now(), await services.games.working_copy(db, run, turn)
    result, intents = await _tally_to_intents(db, run, turn, tally)
    next_turn = Turn(run.id, turn.number + 1, *playthrough.play(intents))
    state = playthrough.state
    next_turn = await markers.mention_passed_marker(db, run, state, turn, next_turn)
    bot_votes = bot_players.choose_votes(run.admission.bots, next_turn.number, state)
    next_turn = next_turn._replace(bot_votes=bot_votes)

    await stop_clock(db, turn)
    if cause == "deadline":
        await crew.record_misses(db, run)

    change = RunChange(turn=next_turn.number, broken=False)
    if successor := await successor_at_close(db, run, now):
        next_turn = next_turn._replace(news="host")
        change |= RunChange(host_id=successor, host_seen_at=now)
    if run.end_vote and run.end_vote.last_turn == turn.number:
        await standing_votes.clear_end_votes(db, run.id)
        change["end_vote"] = None
    if state.ending:
        change |= RunChange(status="finished", end=RunEnd(now))
    named = await add_turn(db, run, turn, next_turn, now)
    roller = await _roller(db, run, result, page_of(next_turn), named)
    await turns.add_close(db, Close(run.id, turn.number, cause, *result, roller, now), intents)
    await revise(db, run, now, **change)
    if state.ending:
        await record_result(services, db, run, state.game, next_turn)
    return _Closed(turn, next_turn, playthrough)


async def _roller(
    db: Transaction, run: Run, result: VoteResult, next_page: Page, named: list[Credit]
) -> int | None:
    """Return the player of the character who rolled, or else one of the winning voters."""
    rolled = next_page.recap.roller if next_page.recap else None
    for credit in named if rolled else ():
        if (character := next_page.member(credit.character)) and character.name == rolled:
            return credit.player_id
    winning_voters = await votes.voters_for(db, run, result.option)
    return seeded_pick(run, "roller", winning_voters) if winning_voters else None


async def _tally_to_intents(
    db: Transaction, run: Run, turn: Turn, tally: Tally
) -> tuple[VoteResult, list[Intent]]:
    """Turn the tally into intents. An option that sets the pace or diet clears the votes on it."""
    page = page_of(turn)
    assert page.question, "an open run has an open prompt"
    result = decide(run, page.question.options, tally.as_counted(turn))
    changes = tally.pending(page)
    if overridden_setting := page.question.options[result.option].sets:
        changes.pop(overridden_setting, None)
        await standing_votes.clear(db, run.id, overridden_setting)
    settings = (Intent(setting, choice) for setting, choice in changes.items())
    return result, [*settings, Intent("choose", result.option)]
