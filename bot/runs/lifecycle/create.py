"""Creating a run, from its first turn or from a history that was played elsewhere."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.model.run import Admission, Presentation, Ranking, Run, RunEnd, StallWatch
from bot.model.schedule import Schedule
from bot.model.turn import News, Turn
from bot.runs.context.audit import audit
from bot.runs.context.services import Request, Services
from bot.runs.games.history import History
from bot.runs.games.pages import ARCHIVE_AFTER
from bot.runs.lifecycle.server_settings import require_permission_to_start
from bot.runs.lifecycle.stop import RunSave, stop_with_save
from bot.runs.refusals import RefusalError, SeeOpenTurnError
from bot.runs.schedule.deadlines import is_stalled
from bot.runs.schedule.tempos import SOLO
from bot.store import page_archives
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, outbox, packs, parts, runs, servers, turns
from engine.language.locales import using
from engine.language.messages import _
from engine.pack.source.parsing import Pack

RUN_ID_BYTES = 5
MAX_OPEN_PER_SERVER = 500

_ORIGIN_PHRASES: dict[News | None, str] = {
    "imported": " from a save",
    "undone": " from an earlier one",
}


class RunFormat(NamedTuple):
    """How a run is played, whichever game it plays. A rematch keeps it."""

    schedule: Schedule
    admission: Admission = Admission()
    presentation: Presentation = Presentation()

    @classmethod
    def of(cls, run: Run, request: Request) -> Self:
        """Return a past run's format. Only its host is known to have the right to its ping."""
        ping = run.presentation.ping_role_id if request.player_id == run.host_id else None
        return cls(run.schedule, run.admission, run.presentation._replace(ping_role_id=ping))


@dataclass(frozen=True, slots=True)
class Started:
    run: Run
    pack: Pack
    replaced: RunSave | None = None
    """The stalled run that was ended to free the channel, or None if the channel was free."""


async def create_run(
    services: Services,
    db: Transaction,
    request: Request,
    history: History,
    run_format: RunFormat,
    ranking: Ranking,
    news: News | None = None,
    copy_of: Run | None = None,
) -> Started:
    """Store a new run with its history, and have its open turn posted. A DM's run is solo."""
    now, pack = services.now(), history.pack
    server = await require_permission_to_start(db, request)
    replaced = await replace_stalled_run(services, db, request)
    if server and await runs.count_open_in_guild(db, server.id) >= MAX_OPEN_PER_SERVER:
        raise RefusalError(
            _(
                "This server has {limit} runs under way, which is the most. "
                "A moderator can end some from /trail-mod list. You can play in a DM.",
                limit=MAX_OPEN_PER_SERVER,
            )
        )
    schedule, admission, presentation = run_format if server else RunFormat(SOLO)
    run = Run(
        id=secrets.token_hex(RUN_ID_BYTES),
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        host_id=request.player_id,
        setup=history.setup,
        schedule=schedule,
        admission=admission,
        ranking=ranking,
        stall=StallWatch(server.stalled_after) if server else StallWatch(),
        started_at=now,
        last_move_at=now,
        host_seen_at=now,
        status="finished" if history.finished else "open",
        turn=len(history.turns),
        in_lobby=schedule.lobby and not history.decided,
        end=RunEnd(now) if history.finished else None,
        origin_id=(copy_of.origin_id or copy_of.id) if copy_of else None,
        presentation=presentation,
        van=copy_of.van if copy_of else None,
    )
    if server:
        await servers.save(db, server)
    await packs.pin(db, pack.hash, pack.source, pack.hash not in services.games.trusted_hashes())
    await runs.add(db, run)
    if copy_of:
        await parts.copy(db, copy_of.id, run.id)
    *past, latest = (
        Turn(run.id, number, *narrated) for number, narrated in enumerate(history.turns, 1)
    )
    latest = latest._replace(news=news, bot_votes=history.bot_votes)
    await turns.add_history(db, [*past, latest], history.decided)
    if history.finished:
        await page_archives.enqueue(db, run.id, now + ARCHIVE_AFTER)
    if admission.seats or run.in_lobby:
        await crew.mark_present(db, run, request.player_id, request.name)
    await audit(db, run, now, request.player_id, f"started the run{_ORIGIN_PHRASES.get(news, '')}")
    await outbox.enqueue(db, run, run.turn, "post", now)
    await outbox.retry_now(db, run.channel_id, now)
    # A worker's copy of the pack would have to read its translations again.
    return Started(run, await services.games.pack(db, pack.hash) or pack, replaced)


async def replace_stalled_run(
    services: Services, db: Transaction, request: Request
) -> RunSave | None:
    """End the channel's stalled run, if any, and return its save. Refuse if a run is active."""
    stalled = await require_free_channel(db, request, services.now())
    if stalled is None:
        return None
    with using(stalled.locale):
        reason = _("It had stalled, and another run has taken its place.")
    return await stop_with_save(services, db, stalled, request.player_id, reason)


async def require_free_channel(db: Transaction, request: Request, now: float) -> Run | None:
    """Refuse if the channel has an open run that is not stalled. Return the stalled run, if any."""
    run = await runs.open_in_channel(db, request.channel_id)
    if run is None:
        return None
    turn = await turns.get(db, run.id, run.turn)
    if is_stalled(run, turn, now):
        return run
    if run.solo:
        problem = _("You have a run under way here. Carry on, or end it with /trail end.")
    else:
        problem = _(
            "This channel already has a run, and holds only one. Vote to join it, or start "
            "yours in another channel, a thread or a DM."
        )
    raise SeeOpenTurnError(problem, run, turn)
