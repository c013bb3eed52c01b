"""What moderators can do, on any run of their own server and on no other."""

import re
from dataclasses import dataclass

from bot.runs.ending import HANDED_OUT, Ended, end_run
from bot.runs.pacing import is_stalled
from bot.runs.refusals import RefusalError
from bot.runs.services import Move, Services
from bot.store import runs, turns
from bot.store.database import Transaction
from bot.store.records import Run, Turn
from engine.errors import quote


@dataclass(frozen=True, slots=True)
class Listing:
    run: Run
    turn: Turn
    stalled: bool


async def list_runs(services: Services, move: Move) -> list[Listing]:
    """Stalled runs first, and then the longest without a move."""
    listings = []
    async with services.database.transaction() as db:
        for run in await runs.open_in_guild(db, _server_of(move)):
            turn = await turns.get(db, run.id, run.turn)
            listings.append(Listing(run, turn, is_stalled(run, turn, services.now())))
    return sorted(listings, key=lambda listing: (not listing.stalled, listing.run.last_move_at))


async def end(services: Services, move: Move, typed: str | None, reason: str | None) -> Ended:
    async with services.once(move) as db:
        run = await _find(db, move, typed)
        if run.status != "open":
            raise RefusalError(f"Run {run.id} is already over. /trail-mod export gives its save.")
        return await end_run(services, db, run, move, reason)


async def export(services: Services, move: Move, typed: str | None) -> tuple[Run, bytes]:
    """A save holds the seed, so handing one out in mid-run makes the run unranked."""
    async with services.once(move) as db:
        run = await _find(db, move, typed)
        if run.status == "open" and not run.unranked:
            run = await runs.change(db, run, unranked=HANDED_OUT)
        return run, await services.games.save(db, run)


def _server_of(move: Move) -> int:
    if move.guild_id is None:
        raise RefusalError("/trail-mod works only in a server.")
    return move.guild_id


async def _find(db: Transaction, move: Move, typed: str | None) -> Run:
    """By id or by channel; with neither, this channel's latest."""
    name = (typed or "").strip("` ").lower()
    channel = re.fullmatch(r"<#([0-9]{1,19})>|([0-9]{15,19})", name)
    if not name:
        run = await runs.latest_in_channel(db, move.channel_id)
    elif channel and (channel_id := int(channel[1] or channel[2])) < 1 << 63:
        run = await runs.latest_in_channel(db, channel_id)
    else:
        run = await runs.get(db, name)
    if run is None or run.guild_id != _server_of(move):
        problem = f"This server has no run {quote(name)}." if name else "This channel has no run."
        raise RefusalError(f"{problem} /trail-mod list shows the runs and their ids.")
    return run
