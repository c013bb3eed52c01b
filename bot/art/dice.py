"""This module draws a die in its own shape, with the face rolled and a pass or fail label."""

from dataclasses import dataclass

from bot.art.colours import CREAM, GREEN, NAVY, RED, WHITE, Colour, mix
from bot.art.pen import Pen, Point, arc, polar
from bot.art.text import HEAVY, fit
from engine.language.messages import pgettext
from engine.story.picture_specs import Die

PERCENTILE = 100
_LEAST_WORD_WIDTH, _MOST_WORD_WIDTH = 60, 120


@dataclass(frozen=True, slots=True)
class DieShape:
    """This is the shape of a die seen square on to one face. It is about 110 pixels across."""

    outline: list[Point]
    front: list[Point]
    edges: list[tuple[int, int]]
    """Each edge joins a corner of `front` to a corner of `outline`, by their indexes."""
    numeral_size: int
    numeral_y: float = 0


def _polygon(corners: int, radius: float, y: float = 0, degrees: float = -90) -> list[Point]:
    return [polar((0, y), radius, degrees + 360 * n / corners) for n in range(corners)]


DIE_SHAPES = {
    4: DieShape(_polygon(3, 66, 15), _polygon(3, 66, 15), [], 52, 14),
    6: DieShape(_polygon(4, 64, 0, 45), _polygon(4, 53, 0, 45), [(n, n) for n in range(4)], 60),
    8: DieShape(
        [(0, -57), (52, 0), (0, 57), (-52, 0)],
        [(0, -57), (39, 15), (-39, 15)],
        [(1, 2), (2, 2)],
        44,
        -8,
    ),
    10: DieShape(
        [(0, -54), (55, -6), (55, 14), (0, 54), (-55, 14), (-55, -6)],
        [(0, -54), (37, 16), (0, 35), (-37, 16)],
        [(1, 2), (2, 3), (3, 4)],
        42,
        1,
    ),
    12: DieShape(_polygon(10, 55), _polygon(5, 38), [(n, 2 * n) for n in range(5)], 44, 1),
    20: DieShape(
        _polygon(6, 57),
        _polygon(3, 44),
        [(n, (2 * n + step) % 6) for n in range(3) for step in (-1, 0, 1)],
        36,
        4,
    ),
}
_FALLBACK_SHAPE = DieShape(arc((0, 0), 52, 0, 350), arc((0, 0), 43, 0, 350), [], 44)
"""This round shape is drawn for a die that has no entry in `DIE_SHAPES`."""


def percentile_faces(face: int) -> tuple[str, str]:
    """Return the faces of the tens die and the units die. A roll of 100 is "00" and "0"."""
    tens, units = divmod(face % PERCENTILE, 10)
    return f"{tens}0", str(units)


def draw_die(pen: Pen, die: Die) -> None:
    """Draw the die in the picture's top left corner."""
    if not 1 <= die.face <= die.sides:
        raise ValueError(f"A d{die.sides} has no face {die.face}.")
    colour = GREEN if die.passed else RED
    if die.sides == PERCENTILE:
        tens, units = percentile_faces(die.face)
        _draw_shape(pen.at(54, 52), DIE_SHAPES[10], tens, colour, 0.78)
        _draw_shape(pen.at(136, 78), DIE_SHAPES[10], units, colour, 0.78)
    else:
        _draw_shape(
            pen.at(74, 66), DIE_SHAPES.get(die.sides, _FALLBACK_SHAPE), str(die.face), colour, 1
        )
    _draw_result(pen.at(94 if die.sides == PERCENTILE else 74, 147), die.passed, colour)


def _draw_shape(pen: Pen, shape: DieShape, face: str, colour: Colour, scale: float) -> None:
    pen = pen.at(0, 0, scale)
    rim = [*shape.outline, shape.outline[0]]
    pen.line(rim, NAVY, 11)
    pen.shape(shape.outline, colour)
    pen.shape(shape.front, CREAM)
    for front, outer in shape.edges:
        pen.line([shape.front[front], shape.outline[outer]], mix(colour, CREAM, 0.7), 2)
    pen.line(rim, colour if shape.front == shape.outline else CREAM, 4)
    numeral = fit(face, 80, round(shape.numeral_size * scale), HEAVY)
    pen.write((0, shape.numeral_y), numeral, NAVY, "m")


def _draw_result(pen: Pen, passed: bool, colour: Colour) -> None:
    """Draw the label under the die. It grows to the right for a long word."""
    result = pgettext("picture", "PASS") if passed else pgettext("picture", "FAIL")
    word = fit(result, _MOST_WORD_WIDTH)
    growth = max(0, word.width - _LEAST_WORD_WIDTH)
    pen.box((-56, -18, 56 + growth, 18), NAVY, 18)
    pen.box((-53, -15, 53 + growth, 15), colour, 15)
    if passed:
        pen.line([(-41, 1), (-35, 7), (-25, -7)], WHITE, 4.5)
    else:
        pen.line([(-38, -7), (-24, 7)], WHITE, 4.5)
        pen.line([(-38, 7), (-24, -7)], WHITE, 4.5)
    pen.write((13 + growth / 2, 0), word, WHITE, "m")
