"""What moderators can do, on any run of their own server and on no other."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.model.run import Run, Status
from bot.model.server import AuditEntry
from bot.model.turn import Turn
from bot.runs.context.audit import MAX_REASON
from bot.runs.context.authority import Authority, AuthorizedRun
from bot.runs.context.lookup import find_run, server_of
from bot.runs.context.services import Request, Services
from bot.runs.crew.weekly_rules import NO_SAVE, require_not_weekly
from bot.runs.lifecycle.stop import RunSave, hand_out_save, stop_with_save
from bot.runs.refusals import RefusalError
from bot.runs.schedule.deadlines import is_stalled
from bot.store.db.transaction import Transaction
from bot.store.queries import audit_log, runs
from engine.language.locales import using
from engine.language.messages import _
from engine.story.formatting import joined

MAX_ENDED_AT_ONCE = 25
LOG_ENTRIES_PER_PAGE = 8

_ASKED_TO_END = "asked to end the stalled runs"


@dataclass(frozen=True, slots=True)
class RunListing:
    run: Run
    turn: Turn
    stalled: bool


@dataclass(frozen=True, slots=True)
class LogPage:
    run_id: str | None
    number: int
    entries: list[AuditEntry]
    is_last: bool


def as_moderator(services: Services, request: Request, typed: str | None) -> Authority:
    """Return a moderator's authority over the open run that `typed` names.

    This checks no permission, because Discord has checked that the sender may use `/trail-mod`.
    """

    @asynccontextmanager
    async def check() -> AsyncIterator[AuthorizedRun]:
        async with services.once(request) as db:
            run = await find_run(db, request, typed)
            if run.status != "open":
                raise RefusalError(
                    _("Run {run} is already over. /trail-mod export gives its save.", run=run.id)
                )
            yield AuthorizedRun(services, db, run, request, "moderator")

    return Authority(services, check)


async def list_runs(services: Services, request: Request) -> list[RunListing]:
    async with services.database.read() as db:
        return await _open_run_listings(db, request, services.now())


async def list_past(
    services: Services, request: Request, statuses: Collection[Status], limit: int
) -> list[Run]:
    async with services.database.read() as db:
        return await runs.past_in_guild(db, server_of(request), statuses, limit)


async def note_reason_to_end_stalled(
    services: Services, request: Request, asked_at: int, reason: str
) -> None:
    """Log the reason now, because the button that confirms the command has no room to carry it."""
    async with services.once(request) as db:
        guild_id, typed = server_of(request), reason[:MAX_REASON]
        entry = AuditEntry(guild_id, None, asked_at, request.player_id, _ASKED_TO_END, None, typed)
        await audit_log.add(db, entry)


async def end(
    services: Services, request: Request, typed: str | None, reason: str | None
) -> RunSave:
    async with as_moderator(services, request, typed).check() as authorized:
        return await stop_with_save(
            services, authorized.db, authorized.run, request.player_id, reason
        )


async def end_stalled(services: Services, request: Request, asked_at: float) -> list[RunSave]:
    """End the runs that were stalled at `asked_at` and have had no activity since.

    `asked_at` is when the moderator was asked to confirm.
    """
    async with services.once(request) as db:
        stalled = [
            each.run for each in await _open_run_listings(db, request, asked_at) if each.stalled
        ]
        if not stalled:
            raise RefusalError(_("No run is stalled now."))
        typed = await audit_log.reason_given(db, request.player_id, _ASKED_TO_END, asked_at)
        return [
            await stop_with_save(services, db, run, request.player_id, _why_ended(run, typed))
            for run in stalled[:MAX_ENDED_AT_ONCE]
        ]


async def export(services: Services, request: Request, typed: str | None) -> RunSave:
    async with services.once(request) as db:
        run = await find_run(db, request, typed)
        require_not_weekly(run, NO_SAVE)
        await AuthorizedRun(services, db, run, request, "moderator").log("took the save")
        return await hand_out_save(services, db, run)


async def read_log(services: Services, request: Request, typed: str | None, page: int) -> LogPage:
    async with services.database.read() as db:
        run_id = (await find_run(db, request, typed)).id if typed else None
        skip = (max(page, 1) - 1) * LOG_ENTRIES_PER_PAGE
        found = await audit_log.newest(
            db, server_of(request), run_id, skip, LOG_ENTRIES_PER_PAGE + 1
        )
    return LogPage(run_id, page, found[:LOG_ENTRIES_PER_PAGE], len(found) <= LOG_ENTRIES_PER_PAGE)


async def _open_run_listings(db: Transaction, request: Request, now: float) -> list[RunListing]:
    """List the server's open runs: broken ones, then stalled ones, then the longest idle."""
    found = await runs.open_in_guild(db, server_of(request))
    listings = [RunListing(run, turn, is_stalled(run, turn, now)) for run, turn in found]
    return sorted(listings, key=_most_urgent_first)


def _why_ended(stalled: Run, typed: str | None) -> str:
    with using(stalled.locale):
        return joined((_("It had stalled."), typed), " ")


def _most_urgent_first(listing: RunListing) -> tuple[bool, bool, float, str]:
    return not listing.run.broken, not listing.stalled, listing.run.last_move_at, listing.run.id
