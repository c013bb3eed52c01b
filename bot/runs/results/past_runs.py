"""`/trail history`: the finished runs of a server or a DM, and the endings that they found.

Nothing is stored for it. It reads the runs' results and last pages, which name no person.
"""

import math
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.results import HistoryScope
from bot.model.run import Run
from bot.runs.context.services import Request, Services
from bot.runs.games.game_cache import GameCache
from bot.runs.games.pages import page_of
from bot.runs.games.translations import from_english, readers_content
from bot.store.db.transaction import Transaction
from bot.store.queries import results, turns
from bot.store.queries.results import EndingCount
from engine.language.locales import current_locale
from engine.pack.schema.endings import UNFINISHED
from engine.pack.source.parsing import Pack
from engine.story.page import Page

RUNS_A_PAGE = 6


class ChannelAccess(NamedTuple):
    """Which channels a person can see. They cannot see one that is in neither field."""

    visible: Collection[int]
    unknown: Collection[int] = ()
    """The channels whose audience cannot be told, such as private threads and deleted ones."""
    is_complete: bool = True
    """Whether Discord answered about every channel in time."""


CheckAccess = Callable[[Sequence[int]], Awaitable[ChannelAccess]]
"""This may send requests to Discord, so never call it inside a transaction."""


@dataclass(frozen=True, slots=True)
class PastRun:
    run: Run
    game: str | None
    """The game's title, or None if its pack came from a save."""
    last_page: Page | None
    """The page with the summary, or None if the ending would spoil the weekly challenge."""
    message_id: int | None


@dataclass(slots=True)
class GameRecord:
    """What has been played of one installed game. An ending is known by its title."""

    title: str
    endings: int
    runs: int = 0
    found: set[str] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class PastRuns:
    total: int
    page: int
    pages: int
    runs: list[PastRun]
    games: list[GameRecord]
    is_complete: bool


async def read(
    services: Services, request: Request, page: int, check_access: CheckAccess
) -> PastRuns:
    """Return one page of the runs that the sender may see. `page` is clamped to those there are."""
    access, games = ChannelAccess([request.channel_id]), services.games
    if request.guild_id:
        async with services.database.snapshot() as db:
            channel_ids = await results.channels_in(db, request.guild_id)
        access = await check_access(channel_ids)
    scope = HistoryScope(request.guild_id, request.player_id, access.visible, access.unknown)
    async with services.database.snapshot() as db:
        counts = await results.count_endings(db, scope)
        total = sum(each.runs for each in counts)
        pages = max(math.ceil(total / RUNS_A_PAGE), 1)
        page = min(max(page, 1), pages)
        listed = await results.newest(db, scope, (page - 1) * RUNS_A_PAGE, RUNS_A_PAGE)
        past = [await _past_run(games, db, run) for run in listed]
        records = await _game_records(games, db, counts)
    return PastRuns(total, page, pages, past, records, access.is_complete)


async def _past_run(games: GameCache, db: Transaction, run: Run) -> PastRun:
    title, last = None, await turns.get(db, run.id, run.turn)
    if name := await games.name_of(db, run.setup.pack_hash):
        pack = games.installed.get(name) or (await games.game(db, run)).pack
        title = readers_content(pack).title
    is_held = run.is_weekly and not run.solo
    return PastRun(run, title, None if is_held else page_of(last), last.message_id)


async def _game_records(
    games: GameCache,
    db: Transaction,
    counts: Sequence[EndingCount],
) -> list[GameRecord]:
    """Return a record for each installed game, the most played first."""
    titles = {name: _ending_titles(pack) for name, pack in games.installed.items()}
    records = {
        name: GameRecord(readers_content(pack).title, len(set(titles[name].values())))
        for name, pack in games.installed.items()
    }
    for count in counts:
        name = await games.name_of(db, count.pack_hash)
        if name is None or name not in records:
            continue
        records[name].runs += count.runs
        if not count.is_held and (title := await _present_title(games, db, count, titles[name])):
            records[name].found.add(title)
    for name, record in records.items():
        pack, language = games.installed[name], current_locale().language
        record.found = {from_english([pack], language, title) for title in record.found}
    return sorted(records.values(), key=lambda record: -record.runs)


async def _present_title(
    games: GameCache, db: Transaction, count: EndingCount, titles: dict[str, str]
) -> str | None:
    """Return what the installed version calls an ending, or None if it no longer has it."""
    if count.title in titles.values():
        return count.title
    played = await games.pack(db, count.pack_hash)
    assert played, "a foreign key keeps every pinned pack"
    ids = (ending.id for ending in played.content.endings if ending.title == count.title)
    return next((titles[each] for each in ids if each in titles), None)


def _ending_titles(pack: Pack) -> dict[str, str]:
    """Return the titles by id, without the ending of a story that merely runs out."""
    return {each.id: each.title for each in pack.content.endings if each.id != UNFINISHED.id}
