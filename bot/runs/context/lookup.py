"""Finding the run that a request is about. Each function refuses if there is none."""

import re

from bot.model.run import Run
from bot.runs.context.services import Request
from bot.runs.refusals import (
    ExcludedError,
    NoRunError,
    RefusalError,
    SeeOpenTurnError,
    WrongChannelError,
)
from bot.store.db.transaction import Transaction
from bot.store.queries import exclusions, runs, turns
from engine.errors import quote
from engine.language.messages import _


def normalise_run_id(typed: str | None) -> str | None:
    """Return the run id in text that may have backticks, spaces or capitals.

    The text may be a suggestion's whole label, in which a middle dot follows the id.
    """
    return typed and typed.partition("·")[0].strip("` ").lower()


async def open_run(db: Transaction, request: Request, run_id: str | None = None) -> Run:
    """Return the channel's open run. A button also passes the id of the run that it belongs to."""
    run = await runs.open_in_channel(db, request.channel_id)
    if run and run_id in (None, run.id):
        return run
    await run_in_channel(db, request, run_id)
    if run is None:
        raise NoRunError
    turn = await turns.get(db, run.id, run.turn)
    raise SeeOpenTurnError(_("That run is over, and another has begun here."), run, turn)


async def run_in_channel(db: Transaction, request: Request, run_id: str | None) -> Run | None:
    """Return the named run if it is in this channel. If it has been moved, say where it went."""
    run = await runs.get(db, run_id) if run_id and run_id.isalnum() else None
    if run and run.channel_id != request.channel_id:
        if run.guild_id and run.guild_id == request.guild_id:
            raise WrongChannelError(_("That run is in another channel now."), (run.channel_id,))
        return None
    return run


async def past_run(db: Transaction, request: Request, run_id: str | None) -> Run:
    """Return a run of this channel that is over: the one that is named, or else the latest."""
    if run_id is None:
        for latest in await runs.past_in_channel(db, request.channel_id, 1):
            return latest
        raise RefusalError(_("No run of this channel is over yet."))
    run = await run_in_channel(db, request, run_id)
    if run is None or run.status == "open":
        raise RefusalError(_("That run is not over, or is no longer on record in this channel."))
    return run


async def find_run(db: Transaction, request: Request, typed: str | None) -> Run:
    """Find a run of this server by its id or its channel. The default is this channel's latest."""
    query = normalise_run_id(typed) or ""
    channel_match = re.fullmatch(r"<#([0-9]{1,19})>|([0-9]{15,19})", query)
    if not query:
        run = await runs.latest_in_channel(db, request.channel_id)
    elif channel_match and (channel_id := int(channel_match[1] or channel_match[2])) < 1 << 63:
        run = await runs.latest_in_channel(db, channel_id)
    else:
        run = await runs.get(db, query) if query.isalnum() else None
    if run is None or run.guild_id != server_of(request):
        problem = _("This channel has no run.")
        if query:
            problem = _("This server has no run {typed}.", typed=quote(query))
        remedy = _("/trail-mod list shows the runs and their ids.")
        raise RefusalError(f"{problem} {remedy}")
    return run


def server_of(request: Request) -> int:
    """Return the id of the request's server, or refuse a request from a DM."""
    if request.guild_id is None:
        raise RefusalError(_("/trail-mod works only in a server."))
    return request.guild_id


async def require_not_excluded(db: Transaction, request: Request) -> None:
    if request.guild_id and await exclusions.includes(db, request.guild_id, request.player_id):
        raise ExcludedError
