"""This module draws the poster that sums up a run.

The poster is a stack of panels, and the banner is stretched if they fall short of its least height.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.art import traces
from bot.art.banner import paint_banner
from bot.art.case_board import board_height, draw_board
from bot.art.colours import BROWN, CREAM, GOLD, NAVY
from bot.art.credits import credit_lines
from bot.art.cross_section import draw_section, section_height
from bot.art.maps.layout import MapLayout
from bot.art.maps.route import paint_map
from bot.art.pen import WIDTH, Pen
from bot.art.scene.stage import SPOTS
from bot.art.text import HEAVY, MEDIUM, Text, fit, in_a_drawable_language
from engine.story.picture_specs import Poster

_MIN_HEIGHT, _MIN_HEIGHT_WITHOUT_A_LANDSCAPE = 600, 450
_BANNER_HEIGHT, _FACTS_HEIGHT, _MAX_MAP_HEIGHT, _FOOTER_HEIGHT = 270, 46, 290, 80
_MARGIN, _HEADROOM = 24, 36
_MAX_ROLES, _ROLE_HEIGHT, _NAME_WIDTH, _FATE_WIDTH = 10, 34, 140, 260


class Role(NamedTuple):
    """A character, what became of them, and the names of those who played them."""

    name: str
    fate: str
    players: Sequence[str]


@in_a_drawable_language()
def draw_poster(poster: Poster, crew: Sequence[str], cast: Sequence[Role] = ()) -> bytes:
    chart = MapLayout.of(poster.route, _MAX_MAP_HEIGHT) if poster.route else None
    facts_height = _FACTS_HEIGHT if poster.facts else 0
    below = facts_height + (chart.height if chart else 0) + (traces.HEIGHT if poster.traces else 0)
    below += board_height(poster.board) if poster.board else 0
    below += section_height(poster.cross_section) if poster.cross_section else 0
    cast = cast[:_MAX_ROLES]
    cast_height = len(cast) * _ROLE_HEIGHT + _MARGIN if cast else 0
    below += cast_height
    least = _MIN_HEIGHT if poster.outdoors else _MIN_HEIGHT_WITHOUT_A_LANDSCAPE
    # A spot fills its scene to the top, so the titles need room of their own above it.
    banner_height = _BANNER_HEIGHT + (_HEADROOM if poster.land in SPOTS else 0)
    height = max(least, banner_height + below + _FOOTER_HEIGHT)
    top = height - _FOOTER_HEIGHT - below
    pen = Pen.blank(height, CREAM)
    pen.paste(paint_banner(poster, top), 0)
    if poster.facts:
        pen.box((0, top, WIDTH, top + facts_height), NAVY)
        facts = fit(poster.facts, WIDTH - 2 * _MARGIN, 30)
        pen.write((WIDTH / 2, top + facts_height / 2), facts, CREAM, "m")
    if chart:
        pen.paste(paint_map(chart, chart.route.progress), top + facts_height)
    elif poster.board:
        draw_board(pen.at(0, top + facts_height), poster.board)
    elif poster.cross_section:
        draw_section(pen.at(0, top + facts_height), poster.cross_section)
    cast_top = height - _FOOTER_HEIGHT - cast_height
    if poster.traces:
        traces.draw_traces(pen.at(0, cast_top - traces.HEIGHT), poster.traces)
    for row, role in enumerate(cast):
        _draw_role(pen.at(0, cast_top + _MARGIN / 2 + (row + 0.5) * _ROLE_HEIGHT), role)
    _draw_footer(pen.at(0, height - _FOOTER_HEIGHT), crew)
    return pen.png()


def _draw_role(pen: Pen, role: Role) -> None:
    name = fit(role.name, _NAME_WIDTH)
    pen.write((_MARGIN, 0), name, NAVY)
    pen.write((_MARGIN + name.width + 10, 0), fit(role.fate, _FATE_WIDTH, weight=MEDIUM), BROWN)
    room = WIDTH - 3 * _MARGIN - _NAME_WIDTH - _FATE_WIDTH
    for line in credit_lines(role.players, [room]):
        pen.write((WIDTH - _MARGIN, 0), line, NAVY, "r")


def _draw_footer(pen: Pen, crew: Sequence[str]) -> None:
    pen.box((0, 0, WIDTH, _FOOTER_HEIGHT), NAVY)
    logo = Text("Backseat", 28, HEAVY)
    pen.write((WIDTH - _MARGIN, _FOOTER_HEIGHT / 2), logo, GOLD, "r")
    lines = credit_lines(crew, [WIDTH - 3 * _MARGIN - logo.width] * 2)
    for row, line in enumerate(lines):
        pen.write((_MARGIN, _FOOTER_HEIGHT / 2 + 31 * (row - (len(lines) - 1) / 2)), line, CREAM)
