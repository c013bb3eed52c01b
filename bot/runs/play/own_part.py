"""What a member does with their part: looking at it, changing character, and offering a knack."""

from dataclasses import dataclass

from bot.model.part import Part
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.context.lookup import open_run
from bot.runs.context.services import Request, Services
from bot.runs.crew.dealing import ambition_of, record_if_lost
from bot.runs.crew.seats import admit
from bot.runs.games.pages import page_of
from bot.runs.play.views import record_host_seen
from bot.runs.refusals import RefusalError, SeeOpenTurnError
from bot.runs.turns.cast import recast
from bot.runs.turns.changes import revise
from bot.runs.turns.option_matching import find_entry
from bot.runs.turns.turn_view import TurnView, load_view
from bot.store.db.transaction import Transaction
from bot.store.queries import parts, turns, votes
from engine.language.messages import _
from engine.story.page import Entry, Line, Member, Menu, Page


@dataclass(frozen=True, slots=True)
class PartView:
    view: TurnView
    character: Member | None
    ambition: Line | None
    may_change: bool
    knack: Entry | None
    """The option that the character's knack adds to the open turn, if it fits."""
    vote: Entry | None
    players: dict[str | None, int]
    """How many of the active crew play each character."""


async def look(services: Services, request: Request, run_id: str | None = None) -> PartView:
    async with services.database.read() as db:
        run = await open_run(db, request, run_id)
        found = await load_part(services, db, run, await turns.get(db, run.id, run.turn), request)
    await record_host_seen(services, run, request)
    return found


async def act(
    services: Services,
    request: Request,
    character: str | None,
    offer: bool,
    run_id: str | None = None,
    number: int | None = None,
) -> PartView:
    """Change the sender's character, or offer their knack, or do one and then the other."""
    async with services.once(request, run_id) as db:
        run, turn, part = await _require_part(db, request, run_id)
        if number not in (None, run.turn):
            raise SeeOpenTurnError(_("That turn is over, so this changed nothing."), run, turn)
        if character:
            part = await _change_character(db, run, page_of(turn), request, part, character)
            turn = await recast(db, run, turn)
        if offer:
            turn = await _offer_knack(db, turn, request, part)
        return await load_part(services, db, await revise(db, run, services.now()), turn, request)


async def _change_character(
    db: Transaction, run: Run, page: Page, request: Request, part: Part, typed: str
) -> Part:
    wanted = find_entry("character", characters_aboard(page), typed).id
    if wanted == part.character:
        return part
    if not _may_change(page, part):
        raise RefusalError(_("You have offered your character's knack, so you stay with them."))
    await record_if_lost(db, run, page, request.player_id, part)
    changed = Part(wanted, part.ambition)
    await parts.set_all(db, run.id, {request.player_id: changed})
    return changed


async def _offer_knack(db: Transaction, turn: Turn, request: Request, part: Part) -> Turn:
    """Put the knack of the sender's character on the open turn's ballot, for good."""
    knack = _knack_of(page_of(turn), part)
    if knack is None:
        raise RefusalError(_("Your character's knack is no use on this turn."))
    if knack.id not in turn.withheld:
        return turn
    await parts.set_all(db, turn.run_id, {request.player_id: part._replace(has_offered=True)})
    others = tuple(each for each in turn.withheld if each != knack.id)
    return await turns.update(db, turn, withheld=others)


def characters_aboard(page: Page) -> Menu:
    aboard = (each for each in page.party if each.condition != "gone")
    return Menu(tuple(Entry(each.id, each.name, each.job) for each in aboard), default="")


async def load_part(
    services: Services, db: Transaction, run: Run, turn: Turn, request: Request
) -> PartView:
    view, part = await load_view(services, db, run, turn), await _part_of(db, run, request)
    page, vote = view.page, await votes.vote_of(db, run, request.player_id)
    return PartView(
        view,
        page.member(part.character),
        ambition_of(await services.games.game(db, run), part),
        may_change=part != Part() and _may_change(page, part),
        knack=_knack_of(page, part),
        vote=page.question.options[vote] if page.question and vote else None,
        players=await parts.count_players(db, run.id),
    )


async def _part_of(db: Transaction, run: Run, request: Request) -> Part:
    found = await parts.of_players(db, run.id, [request.player_id])
    return found.get(request.player_id, Part())


async def _require_part(
    db: Transaction, request: Request, run_id: str | None
) -> tuple[Run, Turn, Part]:
    run = await open_run(db, request, run_id)
    turn, part = await turns.get(db, run.id, run.turn), await _part_of(db, run, request)
    if not characters_aboard(page_of(turn)).entries:
        raise RefusalError(_("This run has no characters to play."))
    if part == Part():
        raise RefusalError(_("You have no character yet. Your first vote gives you one."))
    await admit(db, run, request)
    return run, turn, part


def _may_change(page: Page, part: Part) -> bool:
    return not (part.has_offered and (part.character or "") in characters_aboard(page))


def _knack_of(page: Page, part: Part) -> Entry | None:
    entries = page.question.options.entries if page.question and part.character else ()
    return next((entry for entry in entries if entry.knack_of == part.character), None)
