"""Irregular things in fixed places, along a landscape with no end."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from bot.art.pen import WIDTH, Point


def chance(index: int, salt: int) -> float:
    """From 0 to 1, and always the same for the same two numbers."""
    bits = (index * 0x9E3779B1 + salt * 0x85EBCA6B) & 0xFFFFFFFF
    for _ in range(2):
        bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return bits / 2**32


def scatter(
    scroll: float, spacing: float, salt: int, reach: float = 170
) -> Iterator[tuple[float, float, float]]:
    """The x of each thing within reach of the picture, with two chances to vary it by."""
    first = math.floor(scroll / spacing) - 2
    for index in range(first, first + math.ceil(WIDTH / spacing) + 4):
        x = (index + 0.7 * chance(index, salt)) * spacing - scroll
        if -reach < x < WIDTH + reach:
            yield x, chance(index, salt + 101), chance(index, salt + 202)


@dataclass(frozen=True, slots=True)
class Hills:
    scroll: float
    level: float
    swell: float
    span: float

    def y(self, x: float) -> float:
        phase = (x + self.scroll) / self.span + self.level
        return self.level + self.swell * (0.7 * math.sin(phase) + 0.3 * math.sin(phase * 2.3))

    @property
    def crest(self) -> list[Point]:
        return [(x, self.y(x)) for x in range(0, WIDTH + 1, 20)]

    def down_to(self, bottom: float) -> list[Point]:
        return [*self.crest, (WIDTH, bottom), (0, bottom)]
