"""This module draws the next stops as road signs on one pair of posts."""

from collections.abc import Sequence

from bot.art.colours import CREAM, NAVY, WHITE, mix
from bot.art.pen import WIDTH, Pen
from bot.art.stops import STOP_COLOURS, draw_stop_icon
from bot.art.text import MEDIUM, Text, capitalised, fit
from engine.story.picture_specs import Signpost

_MAX_BOARDS = 3
_FAINT_BOARD, _FAINT_TEXT = mix(CREAM, NAVY, 0.16), mix(CREAM, NAVY, 0.62)
_RIGHT, _TOP, _ROW_HEIGHT = WIDTH - 10, 9, 42
_MAX_WIDTH = 380
_ARROW = ((-11, -3), (1, -3), (1, -10), (12, 0), (1, 10), (1, 3), (-11, 3))
_NON_TEXT_WIDTH = 66
"""The width taken by the icon, the margins, and the gap between the name and the distance."""


def draw_posts(pen: Pen, ahead: Sequence[Signpost], ground_y: float) -> None:
    left = _left_edge(ahead)
    for along in (0.2, 0.8) if ahead else ():
        x = left + (_RIGHT - left) * along
        pen.box((x - 3, _TOP + 8, x + 3, ground_y), NAVY)


def draw_boards(pen: Pen, ahead: Sequence[Signpost], outdoors: bool) -> None:
    """Draw the signs. Indoors, a landmark has an arrow in place of its mountain."""
    left = _left_edge(ahead)
    for row, sign in enumerate(ahead[:_MAX_BOARDS]):
        name, distance = _sign_texts(sign)
        top = _TOP + row * _ROW_HEIGHT
        middle, colour = top + 20, STOP_COLOURS[sign.kind]
        text_colour = NAVY if sign.kind == "crossing" else WHITE
        rim = NAVY if sign.kind == "crossing" else CREAM
        if sign.faint:
            colour, text_colour, rim = _FAINT_BOARD, _FAINT_TEXT, _FAINT_TEXT
        pen.box((left, top, _RIGHT, top + 40), rim, 8)
        pen.box((left + 2, top + 2, _RIGHT - 2, top + 38), colour, 6)
        icon = pen.at(left + 21, middle)
        if sign.kind == "landmark" and not outdoors:
            icon.shape(_ARROW, text_colour)
        else:
            draw_stop_icon(icon, sign.kind, text_colour, colour)
        pen.write((left + 40, middle), name, text_colour)
        pen.write((_RIGHT - 11, middle), distance, text_colour, "r")


def _left_edge(ahead: Sequence[Signpost]) -> float:
    widths = (name.width + far.width for name, far in map(_sign_texts, ahead[:_MAX_BOARDS]))
    return _RIGHT - _NON_TEXT_WIDTH - max(widths, default=0)


def _sign_texts(sign: Signpost) -> tuple[Text, Text]:
    distance = fit(sign.distance, 120, weight=MEDIUM)
    return fit(capitalised(sign.name), _MAX_WIDTH - _NON_TEXT_WIDTH - distance.width), distance
