"""Changing the clock in mid-run: pause, resume, extend, and a new tempo."""

from bot.model.run import Run
from bot.model.schedule import Schedule, Tempo
from bot.model.turn import Turn
from bot.runs.context.authority import Authority, AuthorizedRun
from bot.runs.refusals import RefusalError
from bot.runs.schedule.deadlines import (
    MAX_TURN_SECONDS,
    MIN_TURN_SECONDS,
    after_quiet_hours,
    reopening_window,
)
from bot.runs.schedule.durations import format_duration, read_duration_between
from bot.runs.schedule.tempo_options import TempoOptions
from bot.runs.turns.changes import revise
from bot.runs.turns.turn_clock import set_clock, start_clock, stop_clock
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import servers, turns
from engine.language.locales import ENGLISH, using
from engine.language.messages import _


async def pause(authority: Authority, reason: str | None) -> TurnView:
    """Stop the clock. Votes can still be cast. A moderator's pause replaces the host's."""
    async with authority.check() as authorized:
        _require_a_clock(authorized)
        if authorized.run.paused_by in (authorized.role, "moderator"):
            raise RefusalError(_("The run is paused already."))
        turn = await authorized.turn()
        await stop_clock(authorized.db, turn, news=None if turn.news == "resumed" else turn.news)
        await revise(authorized.db, authorized.run, authorized.now, paused_by=authorized.role)
        await authorized.log("paused the run", reason)
        return await _open_turn_view(authorized)


async def resume(authority: Authority, reason: str | None) -> TurnView:
    """Start the clock again. The turn keeps its deadline if that still leaves time to vote."""
    async with authority.check() as authorized:
        db, run, now, turn = authorized.db, authorized.run, authorized.now, await authorized.turn()
        if not run.paused_by:
            raise RefusalError(_("The run is not paused."))
        if run.paused_by == "moderator" != authorized.role:
            raise RefusalError(_("A moderator paused this run, so only a moderator can resume it."))
        # The length of a pause counts neither as a stall nor as the host's absence.
        stall = run.stall._replace(review_at=now)
        run = await revise(
            db, run, now, paused_by=None, last_move_at=now, host_seen_at=now, stall=stall
        )
        if turn.deadline and turn.deadline >= now + reopening_window(run):
            await set_clock(db, run, turn, now, news="resumed")
        elif turn.opened_at is not None:
            await start_clock(db, run, turn, now, news="resumed")
        await authorized.log("resumed the run", reason)
        return await _open_turn_view(authorized)


async def extend(authority: Authority, typed: str, reason: str | None) -> TurnView:
    """Postpone the open turn's deadline by the duration that was typed.

    The earliest close moves by as much, so that a quorum cannot cancel the extension.
    """
    extension = read_duration_between("by", typed, MIN_TURN_SECONDS, MAX_TURN_SECONDS)
    async with authority.check() as authorized:
        run, now, turn = authorized.run, authorized.now, await authorized.turn()
        if run.paused_by or turn.deadline is None or turn.opened_at is None:
            raise RefusalError(
                _("This turn has no deadline now: it is paused, asleep or unposted.")
            )
        deadline = after_quiet_hours(run, max(turn.deadline, now) + extension)
        opened_at = max(turn.opened_at, now - run.schedule.min_open) + extension
        await set_clock(
            authorized.db,
            run,
            turn,
            now,
            deadline=deadline,
            opened_at=opened_at,
            news="extended",
            extended=True,
        )
        await revise(authorized.db, run, now)
        with using(ENGLISH):
            action = f"extended turn {turn.number} by {format_duration(extension)}"
        await authorized.log(action, reason)
        return await _open_turn_view(authorized)


async def change_tempo(
    authority: Authority, tempo: Tempo | None, options: TempoOptions
) -> TurnView:
    """Change what is named and keep the rest.

    The open turn starts again only if the deadlines fall at other times than before.
    """
    async with authority.check() as authorized:
        _require_a_clock(authorized)
        db, run, now, turn = authorized.db, authorized.run, authorized.now, await authorized.turn()
        present = run.schedule
        base = options.base_schedule(tempo) or present
        if base.tempo == present.tempo:
            base = present
        base = base._replace(timezone=present.timezone, quiet=present.quiet, days=present.days)
        assert run.guild_id
        schedule = options.apply_to(base, await servers.get(db, run.guild_id))
        if schedule == present:
            return await _open_turn_view(authorized)
        new_grid = _grid_of(schedule) != _grid_of(present)
        grid_origin = None if new_grid else run.grid_origin
        run = await revise(db, run, now, grid_origin=grid_origin, schedule=schedule)
        if turn.opened_at is None or turn.parked:
            await turns.update(db, turn, news="tempo")
        else:
            await _move_to_schedule(db, run, turn, now, present, restart=new_grid)
        await authorized.log("changed the tempo" + (f" to {tempo}" if tempo else ""))
        return await _open_turn_view(authorized)


def _grid_of(schedule: Schedule) -> object:
    """Return the parts of a schedule that decide when its deadlines fall."""
    zone = (schedule.times or schedule.days) and schedule.timezone
    return schedule.tempo, schedule.every, schedule.times, schedule.days, zone


async def _move_to_schedule(
    db: Transaction, run: Run, turn: Turn, now: float, before: Schedule, restart: bool
) -> None:
    """Put a running turn on the run's new schedule, without cutting a moderator's extension."""
    assert turn.opened_at is not None
    moved = await start_clock(db, run, turn, now) if restart else turn
    deadline, opened_at = moved.deadline, moved.opened_at or now
    if turn.extended and turn.deadline:
        deadline = max(deadline or 0, turn.deadline)
        # The earliest close by quorum stays where the extension put it, whatever min_open is now.
        opened_at = max(opened_at, turn.opened_at + before.min_open - run.schedule.min_open)
    deadline = deadline and after_quiet_hours(run, deadline)
    await set_clock(db, run, moved, now, deadline=deadline, opened_at=opened_at, news="tempo")


def _require_a_clock(authorized: AuthorizedRun) -> None:
    if authorized.run.solo:
        raise RefusalError(_("A solo run has no clock: it waits for you as long as you like."))


async def _open_turn_view(authorized: AuthorizedRun) -> TurnView:
    return await view_of_message(
        authorized.services, authorized.db, authorized.run.id, authorized.run.turn
    )
