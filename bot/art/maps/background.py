"""This module draws the map's background (bands of colour and a grid) and its legend."""

import math

from bot.art.colours import CREAM, NAVY, mix, rgb
from bot.art.maps.layout import MapLayout
from bot.art.maps.projection import EARTH_RADIUS_MILES, round_number
from bot.art.pen import WIDTH, Box, Pen
from bot.art.text import MEDIUM, fit
from engine.language import units
from engine.language.numbers import number

_BACKGROUND = rgb(0xBFD6C0)
_BAND_REACHES = 150, 100, 54
_GRASS = _BACKGROUND, rgb(0xD6E0C2), rgb(0xEBE8CB), CREAM
_SNOW = rgb(0xBFD1EC), rgb(0xD3DFF3), rgb(0xE6EDF9), rgb(0xF7FAFF)
_GRID = rgb(0xC3C9AE)
_MILES_A_DEGREE = EARTH_RADIUS_MILES * math.pi / 180


def paint_background(chart: MapLayout) -> Pen:
    is_snowbound = chart.route.traveller in ("stranded", "stranded_on_foot")
    background, *bands = _SNOW if is_snowbound else _GRASS
    pen = Pen.blank(chart.height, background)
    road = chart.samples(16)
    for reach, colour in zip(_BAND_REACHES, bands, strict=True):
        for point in road[:: 1 + len(road) // 150]:
            pen.disc(point, reach, colour)
    _draw_grid(pen, chart)
    return pen


def draw_legend(pen: Pen, chart: MapLayout) -> list[Box]:
    """Draw the scale bar and the route's length along the bottom, and return their boxes.

    A route that is not measured in miles has neither.
    """
    if not chart.route.length:
        return []
    y, colour = chart.height - 24, mix(NAVY, _BACKGROUND, 0.15)
    pixels_a_unit = chart.projection.pixels_a_mile / units.length(1)
    distance = round_number(150 / pixels_a_unit)
    end = 16 + distance * pixels_a_unit
    pen.box((16, y - 5, end, y + 5), colour)
    pen.box(((16 + end) / 2, y - 3, end - 2, y + 3), CREAM)
    scale, length = (
        fit(units.short_length(number(distance)), 200, weight=MEDIUM),
        fit(chart.route.length, 300, weight=MEDIUM),
    )
    pen.write((end + 9, y), scale, colour)
    pen.write((WIDTH - 16, y), length, colour, "r")
    return [
        (0, y - 16, end + 24 + scale.width, chart.height),
        (WIDTH - 32 - length.width, y - 16, WIDTH, chart.height),
    ]


def _draw_grid(pen: Pen, chart: MapLayout) -> None:
    """Draw the lines of latitude and longitude."""
    project = chart.projection
    step = min(10, round_number(170 / project.pixels_a_mile / _MILES_A_DEGREE))
    row, column = round(project.latitude / step), round(project.longitude / step)
    latitudes = [n * step for n in range(row - 5, row + 6) if abs(n * step) <= 90]
    longitudes = [n * step for n in range(column - 12, column + 13)]
    for latitude in latitudes:
        pen.line([project(latitude, longitude) for longitude in longitudes], _GRID, 1)
    for longitude in longitudes:
        pen.line([project(latitude, longitude) for latitude in latitudes], _GRID, 1)
