"""Who hosts a run, and how hosting passes on."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.run import NOBODY, Run
from bot.runs.context.audit import audit
from bot.runs.context.authority import Authority, AuthorizedRun
from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.refusals import RefusalError
from bot.runs.schedule.durations import DAY, format_duration
from bot.runs.turns.changes import revise
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, runs, turns, votes
from engine.language.locales import using
from engine.language.messages import _

HOSTING_LAPSES_AFTER = 3 * DAY


def as_host(services: Services, request: Request, run_id: str | None = None) -> Authority:
    """Return the host's authority over the channel's open run."""

    @asynccontextmanager
    async def check() -> AsyncIterator[AuthorizedRun]:
        async with services.once(request, run_id) as db:
            yield await authorize_host(services, db, await open_run(db, request, run_id), request)

    return Authority(services, check)


async def authorize_host(
    services: Services, db: Transaction, run: Run, request: Request
) -> AuthorizedRun:
    """Refuse anybody but the host, and note that the host has been seen."""
    require_host(run, request)
    run = await runs.update(db, run, host_seen_at=services.now())
    return AuthorizedRun(services, db, run, request, "host")


def require_host(run: Run, request: Request) -> None:
    if request.player_id != run.host_id:
        raise RefusalError(_("Only the host can do that. Moderators have /trail-mod."))


async def replace_if_absent(services: Services, request: Request) -> int | None:
    """Return the id of the host if that is somebody other than the sender, or else None.

    Call this before a host's command. If the host has been away for too long and the sender is in
    the active crew, the sender becomes the host and the result is None.
    """
    async with services.database.transaction() as db:
        run, now = await runs.open_in_channel(db, request.channel_id), services.now()
        if run is None or run.host_id == request.player_id:
            return None
        active = await crew.most_recently_active(db, run.id)
        if request.player_id in active and await _host_is_absent(db, run, now):
            await _change_host(db, run, now, request.player_id, _why_replaced(run))
            return None
        return run.host_id or None


async def replace_departed(services: Services, request: Request, host_id: int) -> None:
    """Replace a host who has left the server.

    The new host is the sender if they are in the active crew, or else its most recent voter.
    """
    async with services.database.transaction() as db:
        run = await runs.open_in_channel(db, request.channel_id)
        if run and run.host_id == host_id:
            await crew.unseat(db, run.id, host_id)
            active = await crew.most_recently_active(db, run.id)
            successor = (
                request.player_id if request.player_id in active else next(iter(active), NOBODY)
            )
            with using(run.locale):
                reason = _("The host had left the server.")
            await _change_host(db, run, services.now(), successor, reason)


async def replace_excluded(db: Transaction, run: Run, now: float) -> None:
    """Pass hosting from a host who has been excluded to the crew's most recent voter."""
    successor = next(iter(await crew.most_recently_active(db, run.id)), NOBODY)
    with using(run.locale):
        reason = _("The host had been excluded.")
    await _change_host(db, run, now, successor, reason)


async def successor_at_close(db: Transaction, run: Run, now: float) -> int | None:
    """Return who replaces an absent host as a turn closes, or None if the host stays.

    Among the turn's voters, this is whoever has voted most often. The change is written to the
    audit log here, and the caller updates the run.
    """
    if run.solo or not await _host_is_absent(db, run, now):
        return None
    successor = await votes.most_frequent_voter(db, run)
    if successor:
        await audit(db, run, now, None, "passed hosting to", _why_replaced(run), successor)
    return successor


async def transfer(authority: Authority, successor: int) -> None:
    async with authority.check() as authorized:
        if successor == authorized.run.host_id:
            raise RefusalError(_("You are the host already."))
        if successor not in await crew.members(authorized.db, authorized.run.id):
            raise RefusalError(_("Hosting can go only to one of the crew. They join by voting."))
        await _change_host(
            authorized.db,
            authorized.run,
            authorized.now,
            successor,
            actor_id=authorized.request.player_id,
        )


async def stop_pinging(authority: Authority) -> None:
    async with authority.check() as authorized:
        presentation = authorized.run.presentation
        if presentation.ping_role_id is None:
            raise RefusalError(_("This run pings no role."))
        quiet = presentation._replace(ping_role_id=None)
        await runs.update(authorized.db, authorized.run, presentation=quiet)
        await authorized.log("stopped the run's pings")


async def _host_is_absent(db: Transaction, run: Run, now: float) -> bool:
    """Return whether the host has been away too long. A host who voted on the open turn has not."""
    away = now - run.host_seen_at >= HOSTING_LAPSES_AFTER
    return away and not await votes.vote_of(db, run, run.host_id)


async def _change_host(
    db: Transaction,
    run: Run,
    now: float,
    successor: int,
    reason: str | None = None,
    actor_id: int | None = None,
) -> None:
    await audit(db, run, now, actor_id, "passed hosting to", reason, successor)
    await revise(db, run, now, host_id=successor, host_seen_at=now if successor else 0)
    if successor:
        await turns.update(db, await turns.get(db, run.id, run.turn), news="host")


def _why_replaced(run: Run) -> str:
    with using(run.locale):
        if run.host_id == NOBODY:
            return _("The run had no host.")
        away = format_duration(HOSTING_LAPSES_AFTER)
        return _("The host had been away for {duration}.", duration=away)
