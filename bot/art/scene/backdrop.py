"""This module draws the plain backdrop that stands in for a landscape, if a pack describes none."""

from bot.art.colours import CREAM, NAVY, Colour, mix
from bot.art.pen import WIDTH, Pen, Point

_RINGS = 7


def draw_backdrop(pen: Pen, height: float, centre: Point, glow: Colour) -> None:
    """Fill the picture with rings of light that fade outwards from `centre`."""
    pen.box((0, 0, WIDTH, height), NAVY)
    for ring in range(_RINGS):
        pen.disc(centre, 80 * (_RINGS - ring), mix(NAVY, glow, 0.07 * (ring + 1)))


def draw_floor(pen: Pen) -> None:
    """Draw the ground. The pen's origin is under the traveller."""
    pen.box((-WIDTH, -9, WIDTH, 90), mix(NAVY, CREAM, 0.3))
    pen.box((-WIDTH, -11, WIDTH, -9), mix(NAVY, CREAM, 0.5))
