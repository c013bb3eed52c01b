"""Roadside markers, which show a server's later runs where an earlier one was lost.

A marker only adds a line to a page, so it cannot change any odds.
"""

from dataclasses import replace
from functools import partial

from bot.model.results import Marker
from bot.model.run import Run
from bot.model.server import AuditEntry
from bot.model.turn import Turn
from bot.runs.context.lookup import server_of
from bot.runs.context.services import Request, Services
from bot.runs.games.game_cache import was_imported
from bot.runs.games.pages import page_of, read_memory, write_page
from bot.runs.games.translations import from_english, to_english
from bot.runs.refusals import RefusalError
from bot.store.db.transaction import Transaction
from bot.store.queries import audit_log, markers
from engine.errors import quote
from engine.language.locales import current_locale, using
from engine.language.messages import _, quoted
from engine.pack.game import Game
from engine.pack.source.parsing import Pack
from engine.rules.model.position import Position
from engine.story.formatting import place_name
from engine.story.page import Line, Summary

MAX_PER_SERVER = 20


async def add_if_lost(db: Transaction, run: Run, game: Game, summary: Summary, now: float) -> None:
    """Add a marker if the run was played in a server and lost before the end of the route.

    An imported pack leaves no marker, so that its text never appears in another run. Nor does a
    game whose road has no fixed length, because a marker's place is a fraction of that length.
    """
    memory = summary.memory if game.distance else None
    # A copy made by undo or Continue is the same journey, which has had its ending already.
    if run.origin_id or not (run.guild_id and memory and memory.wreck == memory.last):
        return
    if not await was_imported(db, run.setup.pack_hash):
        lost_run, pack_name = memory.last, game.content.name
        marker = Marker(
            run.id,
            run.guild_id,
            pack_name,
            lost_run.progress,
            lost_run.day,
            to_english(game, lost_run.place),
            to_english(game, lost_run.ending),
            now,
        )
        await markers.add(db, marker, MAX_PER_SERVER)


async def mention_passed_marker(
    db: Transaction, run: Run, position: Position, before: Turn, turn: Turn
) -> Turn:
    """Return `turn` with a line about the newest marker that was passed since `before`, if any.

    A weekly run shows no markers, because they could give hints.
    """
    game, start_miles, page = position.game, page_of(before).miles, page_of(turn)
    if run.guild_id is None or run.is_weekly or not game.distance or page.miles <= start_miles:
        return turn
    for marker in await markers.in_server(db, run.guild_id):
        mile = marker.progress * game.distance
        # On a map, the same mile lies on several ways. The nearest place tells them apart.
        if (
            start_miles <= mile < page.miles
            and marker.pack == game.content.name
            and (game.graph is None or to_english(game, place_name(position, mile)) == marker.place)
            and (told := _with_marker(turn, marker, run, game))
        ):
            return told
    return turn


def _with_marker(turn: Turn, marker: Marker, run: Run, game: Game) -> Turn | None:
    """Return the turn with the marker's line, or None if there is nothing to say.

    An epitaph that a person wrote is looked up when the turn is drawn, so that it can be removed.
    """
    if marker.epitaph_by is not None:
        turn, marker = turn._replace(marker_id=marker.run_id), replace(marker, epitaph=None)
    with using(game.locale):
        page, line = page_of(turn), _marker_line(_translated(marker, game.pack), run, game)
    if line is None:
        return turn if turn.marker_id else None
    brief = (*page.brief, line) if page.brief else ()
    return turn._replace(page=write_page(replace(page, story=(*page.story, line), brief=brief)))


async def list_markers(services: Services, request: Request, remove: str | None) -> list[Marker]:
    """Return the server's markers for a moderator, after deleting the one that `remove` names."""
    async with services.once(request) as db:
        guild_id = server_of(request)
        if remove is not None:
            if not (remove.isalnum() and await markers.remove(db, guild_id, remove)):
                raise RefusalError(
                    _(
                        "This server has no marker {typed}. /trail-mod markers lists them.",
                        typed=quote(remove),
                    )
                )
            entry = AuditEntry(
                guild_id, remove, services.now(), request.player_id, "removed the marker"
            )
            await audit_log.add(db, entry)
        found = await markers.in_server(db, guild_id)
    return [_translated(marker, services.games.installed.get(marker.pack)) for marker in found]


def _translated(marker: Marker, pack: Pack | None) -> Marker:
    """Return the marker with its pack's text in the current language."""
    text = partial(from_english, [pack] if pack else [], current_locale().language)
    is_the_packs = marker.epitaph_by is None
    epitaph = text(marker.epitaph) if marker.epitaph and is_the_packs else marker.epitaph
    return replace(marker, cause=text(marker.cause), place=text(marker.place), epitaph=epitaph)


def _marker_line(marker: Marker, run: Run, game: Game) -> Line | None:
    """Return the marker's line, leaving out what the narrator says, or None if nothing is left."""
    epitaph = quoted(marker.epitaph) if marker.epitaph else ""
    if _is_told_by_the_narrator(marker, run, game):
        reading = _("The marker reads {epitaph}", epitaph=epitaph)
        return Line("", f"🪦 {reading}") if epitaph else None
    facts = _(
        "A marker: {ending}, {day} {number}.",
        ending=marker.cause,
        day=game.content.words.day,
        number=marker.day,
    )
    return Line("", f"🪦 {facts} {epitaph}".strip())


def _is_told_by_the_narrator(marker: Marker, run: Run, game: Game) -> bool:
    """Return whether the marker is for the lost run that the narrator already remembers."""
    memory = read_memory(run.setup.memory)
    wreck = memory.wreck if memory and game.content.remembering else None
    return wreck is not None and (wreck.day, wreck.progress) == (marker.day, marker.progress)
