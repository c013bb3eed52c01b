"""Smooth shapes. Pillow's are jagged, so a pen draws large and the picture is then reduced."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

from PIL import Image, ImageDraw

from bot.art.colours import Colour
from bot.art.lettering import OVERSAMPLING, Text

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

WIDTH = 800
_CAP_HEIGHT = 0.711

Image.preinit()  # Or the first picture would wait for Pillow to import its file formats.


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in a frame of its own, whose origin and unit step are kept as complex numbers."""

    image: Image.Image
    draw: ImageDraw.ImageDraw
    wash: ImageDraw.ImageDraw
    """Blends with what is there, which is several times slower than drawing over it."""
    origin: complex = 0
    unit: complex = OVERSAMPLING

    @classmethod
    def blank(cls, height: int, colour: Colour) -> Self:
        image = Image.new("RGB", (WIDTH * OVERSAMPLING, height * OVERSAMPLING), colour)
        return cls(image, ImageDraw.Draw(image), ImageDraw.Draw(image, "RGBA"))

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Pen":
        """A pen with its origin here, turned clockwise by so many radians."""
        unit = self.unit * scale * complex(math.cos(turn), math.sin(turn))
        return Pen(self.image, self.draw, self.wash, self.origin + self.unit * complex(x, y), unit)

    def shape(self, points: Iterable[Point], colour: Colour, opacity: float = 1) -> None:
        draw = self.draw if opacity == 1 else self.wash
        draw.polygon(self._placed(points), (*colour, round(opacity * 255)))

    def box(self, box: Box, colour: Colour, radius: float = 0, opacity: float = 1) -> None:
        left, top, right, bottom = box
        left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
        corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
        if radius:
            arcs = (arc(at, radius, 90 * n, 90 * n + 90) for n, at in enumerate(corners))
            corners = [point for points in arcs for point in points]
        self.shape(corners, colour, opacity)

    def disc(self, centre: Point, radius: float, colour: Colour, opacity: float = 1) -> None:
        [placed] = self._placed([centre])
        draw = self.draw if opacity == 1 else self.wash
        draw.circle(placed, radius * abs(self.unit), (*colour, round(opacity * 255)))

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        """With round ends and joints."""
        placed, pixels = self._placed(points), max(1, round(width * abs(self.unit)))
        self.draw.line(placed, colour, pixels)
        if pixels > 1.5 * OVERSAMPLING:
            for point in placed:
                self.draw.circle(point, pixels / 2 - 0.5, colour)

    def write(
        self, at: Point, text: Text, colour: Colour, align: Literal["l", "m", "r"] = "l"
    ) -> None:
        """Centred on the height of its capitals. Text is never turned or scaled."""
        [(x, y)] = self._placed([at])
        baseline = round(y + text.size * OVERSAMPLING * _CAP_HEIGHT / 2)
        along = round(x - text.width * OVERSAMPLING * {"l": 0, "m": 0.5, "r": 1}[align])
        for glyph in text.glyphs:
            self.draw.bitmap((along + glyph.left, baseline + glyph.top), glyph.mask, colour)
            along += glyph.advance

    def paste(self, other: "Pen", top: int) -> None:
        self.image.paste(other.image, (0, top * OVERSAMPLING))

    def png(self, *, palette: bool = False) -> bytes:
        """A palette costs a little accuracy, and saves over half of the bytes and the time."""
        picture = self.image.reduce(OVERSAMPLING)
        if palette:
            picture = picture.quantize(method=Image.Quantize.FASTOCTREE)
        file = io.BytesIO()
        picture.save(file, "PNG", compress_level=3 if palette else 6)
        return file.getvalue()

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        left, top, cos, sin = self.origin.real, self.origin.imag, self.unit.real, self.unit.imag
        return [(left + cos * x - sin * y, top + sin * x + cos * y) for x, y in points]


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Degrees run clockwise from three o'clock."""
    x, y = centre
    return [(x + across, y + down) for across, down in _bend(radius, start, end)]


@lru_cache(maxsize=512)
def _bend(radius: float, start: float, end: float) -> tuple[Point, ...]:
    steps = math.ceil(abs(end - start) * math.sqrt(radius) / 60)
    return tuple(polar((0, 0), radius, start + (end - start) * n / steps) for n in range(steps + 1))


def polar(centre: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def star(centre: Point, radius: float) -> list[Point]:
    return [polar(centre, radius * (0.45 if n % 2 else 1), 36 * n - 90) for n in range(10)]


def share(value: float, name: str) -> float:
    """Held between 0 and 1."""
    if math.isnan(value):
        raise ValueError(f"{name} is not a number.")
    return min(1.0, max(0.0, value))
