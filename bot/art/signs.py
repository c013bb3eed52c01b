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
_NON_TEXT_WIDTH = 66
"""The width taken by the icon, the margins, and the gap between the name and the distance."""


def draw_signs(pen: Pen, ahead: Sequence[Signpost], ground_y: float) -> None:
    boards = [(sign, *_sign_texts(sign)) for sign in ahead[:_MAX_BOARDS]]
    if not boards:
        return
    left = _RIGHT - _NON_TEXT_WIDTH - max(name.width + far.width for _, name, far in boards)
    for x in (left + (_RIGHT - left) * along for along in (0.2, 0.8)):
        pen.box((x - 3, _TOP + 8, x + 3, ground_y), NAVY)
    for row, (sign, name, distance) in enumerate(boards):
        top = _TOP + row * _ROW_HEIGHT
        middle, colour = top + 20, STOP_COLOURS[sign.kind]
        text_colour = NAVY if sign.kind == "crossing" else WHITE
        rim = NAVY if sign.kind == "crossing" else CREAM
        if sign.faint:
            colour, text_colour, rim = _FAINT_BOARD, _FAINT_TEXT, _FAINT_TEXT
        pen.box((left, top, _RIGHT, top + 40), rim, 8)
        pen.box((left + 2, top + 2, _RIGHT - 2, top + 38), colour, 6)
        draw_stop_icon(pen.at(left + 21, middle), sign.kind, text_colour, colour)
        pen.write((left + 40, middle), name, text_colour)
        pen.write((_RIGHT - 11, middle), distance, text_colour, "r")


def _sign_texts(sign: Signpost) -> tuple[Text, Text]:
    distance = fit(sign.distance, 120, weight=MEDIUM)
    return fit(capitalised(sign.name), _MAX_WIDTH - _NON_TEXT_WIDTH - distance.width), distance
