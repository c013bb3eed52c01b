"""This module defines the colours that all pictures share, and the functions that blend them."""

from functools import lru_cache

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


@lru_cache(maxsize=4096)
def mix(base: Colour, other: Colour, fraction: float) -> Colour:
    """Blend two colours. A `fraction` of 0 gives `base`, and 1 gives `other`."""
    red, green, blue = (round(a + (b - a) * fraction) for a, b in zip(base, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=1024)
def tint(light: Colour, colour: Colour) -> Colour:
    """Return how `colour` looks under a coloured light."""
    red, green, blue = (a * b // 255 for a, b in zip(light, colour, strict=True))
    return red, green, blue


NAVY = rgb(0x1D2440)
CREAM = rgb(0xFBF1DA)
WHITE = rgb(0xFFFFFF)
GOLD = rgb(0xFFC247)
ORANGE = rgb(0xE8622C)
RED = rgb(0xC2352F)
GREEN = rgb(0x14755A)
TEAL = rgb(0x2A9D9A)
BLUE = rgb(0x2B55A8)
PURPLE = rgb(0x8A3A9E)
BROWN = rgb(0x6E4429)
