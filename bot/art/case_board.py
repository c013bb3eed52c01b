"""This module draws the poster's board: the suspects, and the findings pinned up beside them."""

import math

from bot.art.colours import BROWN, CREAM, GOLD, NAVY, RED, WHITE, mix, rgb
from bot.art.pen import WIDTH, Pen, arc
from bot.art.text import MEDIUM, Text, fit, wrap
from engine.language.messages import pgettext
from engine.story.picture_specs import Board, Suspect

_CORK = rgb(0xB98A55)
_MARGIN, _GAP = 24, 12
_CARD_HEIGHT, _SLIP_HEIGHT, _MAX_SLIPS = 176, 40, 10


def board_height(board: Board) -> int:
    rows = math.ceil(len(board.findings[:_MAX_SLIPS]) / 2)
    return _slips_top(board) + rows * (_SLIP_HEIGHT + _GAP) + _MARGIN - _GAP


def draw_board(pen: Pen, board: Board) -> None:
    height = board_height(board)
    pen.box((0, 0, WIDTH, height), BROWN)
    pen.box((8, 8, WIDTH - 8, height - 8), _CORK)
    span = WIDTH - 2 * _MARGIN + _GAP
    for index, suspect in enumerate(board.suspects):
        column = span / len(board.suspects)
        _draw_card(pen.at(_MARGIN + (index + 0.5) * column - _GAP / 2, _MARGIN), suspect, column)
    for index, finding in enumerate(board.findings[:_MAX_SLIPS]):
        row, side = divmod(index, 2)
        slip = pen.at(_MARGIN + side * span / 2, _slips_top(board) + row * (_SLIP_HEIGHT + _GAP))
        slip.box((0, 0, span / 2 - _GAP, _SLIP_HEIGHT), CREAM, 2)
        slip.disc((14, _SLIP_HEIGHT / 2), 5, RED)
        slip.write((28, _SLIP_HEIGHT / 2), fit(finding, span / 2 - 46, weight=MEDIUM), NAVY)


def _slips_top(board: Board) -> int:
    return _MARGIN + (_CARD_HEIGHT + _GAP if board.suspects else 0)


def _draw_card(pen: Pen, suspect: Suspect, column: float) -> None:
    """Draw a portrait under the pen's origin, with stamps for the truth and the crew's answer."""
    half = (column - _GAP) / 2
    pen.box((-half, 0, half, _CARD_HEIGHT), WHITE, 2)
    pen.box((-half + 7, 7, half - 7, 108), mix(CREAM, NAVY, 0.2))
    pen.disc((0, 46), 22, mix(CREAM, NAVY, 0.6))
    pen.shape(arc((0, 108), 38, 180, 360), mix(CREAM, NAVY, 0.6))
    lines = wrap(suspect.name, 2 * half - 8, 26)
    for row, line in enumerate(lines):
        pen.write((0, 142 + 28 * (row - (len(lines) - 1) / 2)), line, NAVY, "m")
    stamps = (
        # Translators: This and the next two are stamped on a suspect's portrait.
        (suspect.is_culprit, pgettext("picture", "THE TRUTH"), RED, WHITE),
        (suspect.is_accused, pgettext("picture", "NAMED"), NAVY, WHITE),
        (suspect.is_liar, pgettext("picture", "LIED"), GOLD, NAVY),
    )
    shown = [(words, paper, ink) for applies, words, paper, ink in stamps if applies]
    for row, (words, paper, ink) in enumerate(shown):
        text: Text = fit(words, 2 * half - 12)
        y = 91 - 34 * row
        pen.box((-text.width / 2 - 6, y - 15, text.width / 2 + 6, y + 15), paper, 3)
        pen.write((0, y), text, ink, "m")
