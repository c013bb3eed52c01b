"""Renders a saved run as one web page, which needs no other file unless it is given map tiles."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from bot.art import draw_chances, draw_poster, draw_strip
from bot.cli.html_replay import dice, maps
from bot.cli.html_replay.embedding import EmbeddedImage, Source, embed, svg_points
from bot.cli.html_replay.tile_servers import TileServer
from bot.cli.templating import environment
from engine.debrief.findings import Debrief
from engine.errors import BackseatError, quote
from engine.language.locales import using
from engine.language.messages import _
from engine.rules.saves import Save
from engine.rules.share_codes import share_code
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.page import Page
from engine.story.picture_specs import Strip
from engine.story.sections.documents import documents
from engine.story.sections.picture_builder import describe_die, map_of


@dataclass(frozen=True, slots=True)
class _Turn:
    page: Page
    throws: list[dice.Throw]
    chosen: str | None
    """The id of the chosen option, or None on the save's last turn."""
    travelled: str | None
    """The way travelled up to this turn, or None if the page has no map."""
    strip: EmbeddedImage | None
    poster: EmbeddedImage | None


def render_replay(
    save: Save, debrief: Debrief | None = None, tiles: TileServer | None = None
) -> str:
    """Return the HTML of a page that shows every turn of the save, and its debrief if given.

    The page is in the locale of the save's game. Raise BackseatError if there are tiles and the run
    has no map to lay over them.
    """
    with using(save.game.locale):
        return _render(save, debrief, tiles)


def _render(save: Save, debrief: Debrief | None, tiles: TileServer | None) -> str:
    game, narrator = save.game, Narrator(save.game, save.seed)
    pages, throws = [], []
    for state, events in save.turns():
        last_view = view(state)
        pages.append(narrator.tell(last_view, events))
        throws.append(dice.throws(state.game, events))
    choices = [intent.value for intent in save.intents if intent.kind == "choose"]
    # The last turn's road begins with the ways of every earlier turn, so one map serves them all.
    route, distance = map_of(last_view), last_view.road.distance or 1
    if tiles and not route:
        raise BackseatError(
            _(
                "--tiles needs a route with latitudes and longitudes, and this run of "
                "{game} has none. Leave out --tiles to write the page.",
                game=quote(game.content.title),
            )
        )
    chart = maps.lay_out(route, tiles) if route else None
    turns = [
        _turn(page, thrown, chosen, chart.travelled(page.miles / distance) if chart else None)
        for page, thrown, chosen in zip_longest(pages, throws, choices)
    ]
    return environment.get_template("replay/page.html").render(
        language=game.locale.language.replace("_", "-"),
        title=game.content.title,
        map=chart,
        tiles=tiles,
        turns=turns,
        has_dice=any(throws),
        debrief=debrief,
        plot=_plot(debrief, game.content.words.day, pages[-1]) if debrief else None,
        documents=documents(last_view),
        # The share code holds the seed, which predicts every roll, so an unfinished run omits it.
        share_code=share_code(game, save.seed) if pages[-1].summary else None,
        style=Source.read("page.css", "map.css", "dice.css"),
        script=Source.read("sound.js", "dice.js", "turns.js"),
        tile_script=Source.read("tiles.js"),
        points=svg_points,
    )


def _turn(page: Page, throws: list[dice.Throw], chosen: str | None, travelled: str | None) -> _Turn:
    poster = page.summary.poster if page.summary else None
    strip = _without_die(page.strip) if page.strip else None
    return _Turn(
        page,
        throws,
        chosen,
        travelled,
        strip=embed(draw_strip(strip), strip.alt) if strip else None,
        poster=embed(draw_poster(poster, ()), poster.alt) if poster else None,
    )


def _without_die(strip: Strip) -> Strip:
    """The page throws the die itself, so the strip must not give its face away."""
    if strip.die is None:
        return strip
    return replace(strip, die=None, alt=strip.alt.replace(f" {describe_die(strip.die)}", ""))


def _plot(debrief: Debrief, day_word: str, last_page: Page) -> EmbeddedImage:
    score = last_page.summary.score if last_page.summary else None
    if debrief.best_score is None:
        alt = _(
            "A plot of the chance of winning, turn by turn, with the turning points that are "
            "listed below"
        )
    else:
        alt = _(
            "A plot of the expected score, turn by turn, with the turning points that are "
            "listed below"
        )
    return embed(draw_chances(debrief, day_word, score), alt)
