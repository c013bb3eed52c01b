"""Looking at a run: the open turn, standing votes, what was missed, the journal and documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.model.run import Run
from bot.model.turn import Close
from bot.runs.context.lookup import open_run, run_in_channel
from bot.runs.context.services import Request, Services
from bot.runs.games.pages import page_of
from bot.runs.refusals import NoRunError, RefusalError
from bot.runs.schedule.durations import MINUTE
from bot.runs.turns.turn_view import TurnView, load_view
from bot.store.db.transaction import Transaction
from bot.store.queries import outbox, runs, standing_votes, turns, votes
from engine.language.locales import using
from engine.language.messages import _
from engine.pack.source.parsing import Pack
from engine.rules.intents import Setting
from engine.story.page import Page, Question
from engine.story.picture_specs import RouteMap
from engine.story.sections.documents import ReadableDocument, documents
from engine.story.sections.picture_builder import map_of, route_map


@dataclass(frozen=True, slots=True)
class PlayerView:
    view: TurnView
    own_votes: dict[Setting, str]
    """This player's standing votes, by setting."""


class Chapter(NamedTuple):
    """One turn's page, with the question and the vote that led to it."""

    page: Page
    asked: Question | None
    close: Close | None


@dataclass(frozen=True, slots=True)
class CatchUp:
    run: Run
    voted_before: bool
    chapters: list[Chapter]
    """The turns from the first that the player missed up to the open one."""
    map: RouteMap | None


async def open_turn(services: Services, request: Request, run_id: str | None = None) -> PlayerView:
    async with services.database.read() as db:
        run = await open_run(db, request, run_id)
        view = await load_view(services, db, run, await turns.get(db, run.id, run.turn))
        own_votes = await standing_votes.of_player(db, run.id, request.player_id)
    await record_host_seen(services, run, request)
    return PlayerView(view, own_votes)


async def check_turn_message(services: Services, run: Run) -> None:
    """Retry the channel's pending messages, and check that the open turn's message exists.

    The check is an edit. If the message has been deleted, the edit fails and it is posted again.
    """
    async with services.database.transaction(run.id) as db:
        await outbox.enqueue(db, run, run.turn, "edit", services.now())
        await outbox.retry_now(db, run.channel_id, services.now())


async def catch_up(services: Services, request: Request, run_id: str | None = None) -> CatchUp:
    async def load() -> CatchUp:
        async with services.database.read() as db:
            run = await open_run(db, request, run_id)
            game = await services.games.game(db, run)
            # A page does not say which ways were taken, so a map with links needs the state.
            view = await services.games.player_view(db, run) if game.graph else None
            last_voted_turn = await _last_turn_followed(db, run, request.player_id)
            chapters = await _chapters(db, run, last_voted_turn + 1)
        with using(run.locale):
            route = map_of(view) if view else route_map(game, chapters[-1].page.miles)
        return CatchUp(run, last_voted_turn > 0, chapters, route)

    missed = await services.games.with_replays(load)
    await record_host_seen(services, missed.run, request)
    return missed


async def journal(
    services: Services, request: Request, run_id: str | None = None
) -> tuple[Run, list[Chapter]]:
    """Return a run and its story. The default is the channel's latest run, even if it is over."""
    async with services.database.read() as db:
        run = await _named_or_latest(db, request, run_id)
        chapters = await _chapters(db, run, 1)
    await record_host_seen(services, run, request)
    return run, chapters


async def readable_documents(
    services: Services, request: Request, run_id: str | None = None
) -> tuple[Run, Sequence[ReadableDocument]]:
    """Return a run and the documents that its crew can read, or refuse if there are none.

    The default is the channel's latest run, even if it is over.
    """

    async def load() -> tuple[Run, Sequence[ReadableDocument]]:
        async with services.database.read() as db:
            run = await _named_or_latest(db, request, run_id)
            if not (await services.games.game(db, run)).content.documents:
                raise RefusalError(_("This game has no documents to read."))
            view = await services.games.player_view(db, run)
        with using(run.locale):
            return run, documents(view)

    run, found = await services.games.with_replays(load)
    await record_host_seen(services, run, request)
    if not found:
        raise RefusalError(_("The crew has not found anything to read."))
    return run, found


async def pack_of_channel(services: Services, request: Request) -> Pack:
    """Return the pack of the channel's latest run, or else the default pack."""
    async with services.database.read() as db:
        run = await runs.latest_in_channel(db, request.channel_id)
        return (await services.games.game(db, run)).pack if run else services.games.default


async def record_host_seen(services: Services, run: Run, request: Request) -> None:
    """Note that the host is present, if the sender is the host. It writes at most once a minute."""
    now = services.now()
    if request.player_id == run.host_id and now - run.host_seen_at > MINUTE:
        async with services.database.transaction(run.id) as db:
            if (latest := await runs.get(db, run.id)) and latest.host_id == request.player_id:
                await runs.update(db, latest, host_seen_at=now)


async def _chapters(db: Transaction, run: Run, first: int) -> list[Chapter]:
    """Return the turns from number `first` on, without those that were undone."""
    closes, chapters = await turns.closes_of(db, run.id), []
    asked, close = None, None
    for turn in await turns.since(db, run.id, first - 1):
        page = page_of(turn)
        if turn.number >= first:
            chapters.append(Chapter(page, asked, close))
        asked, close = page.question, closes.get(turn.number)
    return chapters


async def _named_or_latest(db: Transaction, request: Request, run_id: str | None) -> Run:
    if run_id:
        run = await run_in_channel(db, request, run_id)
    else:
        run = await runs.latest_in_channel(db, request.channel_id)
    if run is None:
        raise NoRunError
    return run


async def _last_turn_followed(db: Transaction, run: Run, player_id: int) -> int:
    """Return the last turn that the player voted on before they were away, or 0.

    The vote with which somebody returns often closes its turn at once, as when it wakes a parked
    run. So a vote on the turn just before the open one does not hide a gap that came before it.
    """
    last = await votes.last_earlier_turn(db, run, player_id)
    if last and last == run.turn - 1:
        before_that = await votes.last_earlier_turn(db, run._replace(turn=last), player_id)
        if before_that < last - 1:
            return before_that
    return last
