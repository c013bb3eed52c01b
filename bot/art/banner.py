"""This module draws the top of the poster: the ending's title, over a landscape if it has one."""

from bot.art.colours import CREAM, GOLD, GREEN, NAVY, RED, TEAL, WHITE, Colour, mix
from bot.art.pen import WIDTH, Pen
from bot.art.scene.backdrop import draw_backdrop
from bot.art.scene.figures.travellers import draw_travellers
from bot.art.scene.lighting import Lighting
from bot.art.scene.stage import SPOTS, Stage
from bot.art.text import HEAVY, Text, fit, wrap
from engine.language.messages import pgettext
from engine.language.numbers import number
from engine.pack.schema.looks import Land
from engine.story.picture_specs import Poster

_MARGIN = 24
_TITLES_HEIGHT = 124
"""The height of the plain sky behind the titles."""
_SCENE_HEIGHT = 172
"""The height of the landscape."""


def paint_banner(poster: Poster, height: int) -> Pen:
    return (_paint_landscape if poster.outdoors else _paint_title_card)(poster, height)


def _paint_title_card(poster: Poster, height: int) -> Pen:
    """Paint the titles and the result in the middle of a plain backdrop."""
    pen, middle = Pen.blank(height, NAVY), height / 2
    draw_backdrop(pen, height, (WIDTH / 2, middle), TEAL if poster.won else RED)
    _draw_titles(pen.at(0, middle - 124), poster, NAVY)
    _draw_result(pen.at((WIDTH + _result_width(poster)) / 2, middle + 90), poster)
    return pen


def _paint_landscape(poster: Poster, height: int) -> Pen:
    """Paint the crew moving at sunset after a win, or standing at night after a loss."""
    lighting = Lighting.of("clear", "twilight" if poster.won else "night")
    traveller = poster.traveller or (poster.route.traveller if poster.route else None)
    land: Land = poster.land or ("snowfield" if traveller == "walkers" else "plains")
    stage = Stage(land, lighting, scroll=(poster.score or 0) % 997 * 30)
    pen = Pen.blank(height, stage.overhead)
    scene = pen.at(0, height - _SCENE_HEIGHT)
    stage.draw_background(scene, sun=(380, 66), top=_SCENE_HEIGHT + _TITLES_HEIGHT - height)
    road = scene.at(270 if land in SPOTS else 170, 152)
    stage.draw_ground(road, traveller)
    if traveller:
        draw_travellers(road, traveller, lighting, poster.party, halted=not poster.won)
    _draw_titles(pen, poster, mix(stage.overhead, NAVY, 0.7))
    sign = pen.at(WIDTH - _MARGIN, height - 66)
    for x in (-_result_width(poster) * along for along in (0.2, 0.8)):
        sign.box((x - 3, 0, x + 3, 32), NAVY)
    _draw_result(sign, poster)
    return pen


def _draw_titles(pen: Pen, poster: Poster, shadow: Colour) -> None:
    width = WIDTH - 2 * _MARGIN
    pen.write((WIDTH / 2, 32), fit(poster.game.upper(), width, 28), GOLD, "m")
    lines = [fit(poster.ending, width, 72, HEAVY)]
    if lines[0].size < 44:
        lines = wrap(poster.ending, width, 42, HEAVY)
    for line, y in zip(lines, (88,) if len(lines) == 1 else (72, 114), strict=True):
        pen.write((WIDTH / 2 + 2, y + 3), line, shadow, "m")
        pen.write((WIDTH / 2, y), line, CREAM, "m")


def _draw_result(pen: Pen, poster: Poster) -> None:
    """Draw the result and any score on a sign whose right edge is at the pen's origin."""
    left = -_result_width(poster)
    pen.box((left, -66, 0, 20), CREAM, 12)
    pen.box((left + 3, -63, -3, 17), GREEN if poster.won else RED, 9)
    pen.write((left + 18, -23), _verdict(poster), WHITE)
    if poster.score is not None:
        column = _score_width(poster.score)
        pen.box((-column - 37, -53, -column - 35, 7), CREAM)
        pen.write((-18 - column / 2, -44), _score_caption(), CREAM, "m")
        pen.write((-18 - column / 2, -9), _score_text(poster.score), WHITE, "m")


def _result_width(poster: Poster) -> float:
    score_column = 0 if poster.score is None else _score_width(poster.score) + 36
    return _verdict(poster).width + 36 + score_column


def _verdict(poster: Poster) -> Text:
    verdict = pgettext("picture", "WON") if poster.won else pgettext("picture", "LOST")
    return fit(verdict, 210, 44, HEAVY)


def _score_caption() -> Text:
    return fit(pgettext("picture", "SCORE"), 170)


def _score_text(score: int) -> Text:
    return fit(number(score), 170, 44, HEAVY)


def _score_width(score: int) -> float:
    return max(_score_caption().width, _score_text(score).width)
