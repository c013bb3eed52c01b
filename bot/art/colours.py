"""The inks that every picture shares."""

from functools import lru_cache

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


@lru_cache(maxsize=4096)
def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=1024)
def under(light: Colour, colour: Colour) -> Colour:
    red, green, blue = (a * b // 255 for a, b in zip(light, colour, strict=True))
    return red, green, blue


INK = rgb(0x1D2440)
PAPER = rgb(0xFBF1DA)
WHITE = rgb(0xFFFFFF)
GOLD = rgb(0xFFC247)
ORANGE = rgb(0xE8622C)
RED = rgb(0xC2352F)
GREEN = rgb(0x14755A)
TEAL = rgb(0x2A9D9A)
BLUE = rgb(0x2B55A8)
BROWN = rgb(0x6E4429)
