"""The crew's vote on the epitaph of its roadside marker. The marker shows the one in the lead."""

from bot.model.run import Run
from bot.runs.context.lookup import past_run, require_not_excluded
from bot.runs.context.services import Request, Services
from bot.runs.crew.own_words import MAX_EPITAPH, read_words, require_own_words
from bot.runs.games.translations import to_english
from bot.runs.refusals import RefusalError
from bot.runs.turns.changes import revise
from bot.runs.turns.summary_credits import (
    EPITAPHS_OFFERED,
    MAX_WRITTEN_EPITAPHS,
    Epitaph,
    epitaphs_of,
)
from bot.runs.turns.turn_view import TurnView, view_of_message
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, markers
from engine.language.messages import N_, _, ngettext

LAST_CHOICE = EPITAPHS_OFFERED + MAX_WRITTEN_EPITAPHS


async def vote(
    services: Services, request: Request, choice: int, run_id: str | None = None
) -> tuple[TurnView, str]:
    """Vote for epitaph number `choice`, from 1. Return the summary's view and that epitaph."""
    async with services.once(request) as db:
        run, offered = await _open_to(services, db, request, run_id)
        if choice not in offered:
            raise RefusalError(
                ngettext(
                    "The summary offers {count} epitaph. Give its number.",
                    "The summary offers {count} epitaphs. Give one's number.",
                    len(offered),
                )
            )
        return await _count(services, db, run, request, choice), offered[choice].text


async def write(
    services: Services, request: Request, typed: str, run_id: str | None = None
) -> tuple[TurnView, str]:
    """Add the sender's own epitaph in place of any that they wrote before, and vote for it."""
    refusal = N_("An epitaph takes 1 to {limit} characters, with a letter or a digit.")
    text = read_words(typed, MAX_EPITAPH, refusal)
    async with services.once(request) as db:
        run, offered = await _open_to(services, db, request, run_id)
        await require_own_words(db, run)
        await markers.remove_written(db, run.id, by=request.player_id)
        taken = [number for number, each in offered.items() if each.by != request.player_id]
        free = [n for n in range(EPITAPHS_OFFERED + 1, LAST_CHOICE + 1) if n not in taken]
        if not free:
            raise RefusalError(
                ngettext(
                    "The crew has written {count} epitaph already. Vote for it.",
                    "The crew has written {count} epitaphs already. Vote for one.",
                    MAX_WRITTEN_EPITAPHS,
                )
            )
        await markers.add_written(db, run.id, free[0], text, request.player_id)
        return await _count(services, db, run, request, free[0]), text


async def _open_to(
    services: Services, db: Transaction, request: Request, run_id: str | None
) -> tuple[Run, dict[int, Epitaph]]:
    """Return the run and its epitaphs, or refuse a sender who has no say in them."""
    run = await past_run(db, request, run_id)
    await require_not_excluded(db, request)
    offered = await epitaphs_of(db, run, await services.games.game(db, run))
    if not offered:
        raise RefusalError(_("That run has no marker to write on."))
    if await crew.name_of(db, run.id, request.player_id) is None:
        raise RefusalError(_("The epitaph is for that run's crew to pick."))
    return run, offered


async def _count(
    services: Services, db: Transaction, run: Run, request: Request, choice: int
) -> TurnView:
    await markers.cast_epitaph_vote(db, run.id, request.player_id, choice)
    game = await services.games.game(db, run)
    leading = max((await epitaphs_of(db, run, game)).values(), key=lambda each: each.votes)
    text = to_english(game, leading.text) if leading.by is None else leading.text
    await markers.set_epitaph(db, run.id, text, leading.by)
    await revise(db, run, services.now())
    return await view_of_message(services, db, run.id, run.turn)
