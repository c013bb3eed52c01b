"""Renders a saved run as one web page that needs no other file.

The markup, style and script are the `replay` files in `bot/cli/templates`.
"""

import base64
import hashlib
import io
from dataclasses import dataclass
from importlib.resources import files
from itertools import zip_longest

from PIL import Image

from bot.art import draw_chances, draw_poster, draw_strip
from bot.art.maps.layout import MapLayout
from bot.art.maps.route import paint_map
from bot.cli.templating import data_url, environment
from engine.debrief.findings import Debrief
from engine.rules.saves import Save
from engine.rules.share_codes import share_code
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.page import Page
from engine.story.sections.documents import documents
from engine.story.sections.picture_builder import map_of

_MAX_MAP_HEIGHT = 320
_PALETTE_SIZE = 128


@dataclass(frozen=True, slots=True)
class _EmbeddedImage:
    url: str
    alt: str
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class _Map:
    """The picture of the route. The page draws the driven road over it, so that it can change."""

    image: _EmbeddedImage
    road: str


@dataclass(frozen=True, slots=True)
class _Turn:
    page: Page
    chosen: str | None
    """The id of the chosen option, or None on the save's last turn."""
    road: str | None
    """The road driven up to this turn, or None if the pack has no map."""
    strip: _EmbeddedImage | None
    poster: _EmbeddedImage | None


def render_replay(save: Save, debrief: Debrief | None = None) -> str:
    """Return the HTML of a page that shows every turn of the save, and its debrief if given."""
    game, narrator = save.game, Narrator(save.game, save.seed)
    pages = []
    for state, events in save.turns():
        last_view = view(state)
        pages.append(narrator.tell(last_view, events))
    choices = [intent.value for intent in save.intents if intent.kind == "choose"]
    # The last turn's road begins with the ways of every earlier turn, so one map serves them all.
    route, distance = map_of(last_view), last_view.road.distance or 1
    chart = MapLayout.of(route, _MAX_MAP_HEIGHT) if route else None
    turns = [
        _turn(page, chosen, _road_points(chart, page.miles / distance) if chart else None)
        for page, chosen in zip_longest(pages, choices)
    ]
    style, script = _read_asset("replay.css"), _read_asset("replay.js")
    return environment.get_template("replay.html").render(
        title=game.content.title,
        map=_map(chart) if chart else None,
        turns=turns,
        debrief=debrief,
        plot=_plot(debrief, game.content.words.day, pages[-1]) if debrief else None,
        documents=documents(last_view),
        # The share code holds the seed, which predicts every roll, so an unfinished run omits it.
        share_code=share_code(game, save.seed) if pages[-1].summary else None,
        style=style,
        style_hash=_csp_hash(style),
        script=script,
        script_hash=_csp_hash(script),
    )


def _turn(page: Page, chosen: str | None, road: str | None) -> _Turn:
    poster = page.summary.poster if page.summary else None
    return _Turn(
        page,
        chosen,
        road,
        strip=_embed(draw_strip(page.strip), page.strip.alt) if page.strip else None,
        poster=_embed(draw_poster(poster, ()), poster.alt) if poster else None,
    )


def _plot(debrief: Debrief, day_word: str, last_page: Page) -> _EmbeddedImage:
    score = last_page.summary.score if last_page.summary else None
    subject = "chance of winning" if debrief.best_score is None else "expected score"
    alt = f"A plot of the {subject}, turn by turn, with the turning points that are listed below"
    return _embed(draw_chances(debrief, day_word, score), alt)


def _map(chart: MapLayout) -> _Map:
    first, last = chart.route.waypoints[0], chart.route.waypoints[-1]
    alt = f"A map of the route from {first.name} to {last.name}"
    image = _embed(paint_map(chart, None).png(), alt)
    return _Map(image, _road_points(chart, chart.route.progress))


def _road_points(chart: MapLayout, progress: float) -> str:
    """Return the driven road as the points of an SVG line. The traveller is at the last point."""
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in chart.driven(progress))


def _embed(png: bytes, alt: str) -> _EmbeddedImage:
    """Convert a PNG to lossless WebP with a palette, which is the smallest for flat colours."""
    image, webp = Image.open(io.BytesIO(png)), io.BytesIO()
    reduced = image.convert("RGB").quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE)
    reduced.save(webp, "WEBP", lossless=True)
    return _EmbeddedImage(data_url(webp.getvalue(), "image/webp"), alt, image.width, image.height)


def _read_asset(name: str) -> str:
    return (files("bot.cli") / "templates" / name).read_text(encoding="utf-8")


def _csp_hash(source: str) -> str:
    """Return the hash by which a content security policy allows an inline style or script."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
