"""The paper under the road: bands that follow it, the graticule and the scale."""

import math

from bot.art.colours import INK, PAPER, mix, rgb
from bot.art.lettering import MEDIUM, Text, fit
from bot.art.maps.chart import Chart
from bot.art.maps.projection import EARTH_MILES, round_number
from bot.art.pen import WIDTH, Box, Pen

_OUTLAND = rgb(0xBFD6C0)
_BANDS = ((150, rgb(0xD6E0C2)), (100, rgb(0xEBE8CB)), (54, PAPER))
_GRID = rgb(0xC3C9AE)
_MILES_A_DEGREE = EARTH_MILES * math.pi / 180


def blank_sheet(chart: Chart) -> Pen:
    pen = Pen.blank(chart.height, _OUTLAND)
    road = chart.samples(16)
    for reach, colour in _BANDS:
        for point in road[:: 1 + len(road) // 150]:
            pen.disc(point, reach, colour)
    _graticule(pen, chart)
    return pen


def draw_legend(pen: Pen, chart: Chart) -> list[Box]:
    """The scale bar and the route's length, along the foot. Returns the room that they take."""
    y, ink = chart.height - 24, mix(INK, _OUTLAND, 0.15)
    miles = round_number(150 / chart.projection.pixels_a_mile)
    end = 16 + miles * chart.projection.pixels_a_mile
    pen.box((16, y - 5, end, y + 5), ink)
    pen.box(((16 + end) / 2, y - 3, end - 2, y + 3), PAPER)
    scale, length = (
        Text(f"{miles:,g} mi", weight=MEDIUM),
        fit(chart.route.length, 300, weight=MEDIUM),
    )
    pen.write((end + 9, y), scale, ink)
    pen.write((WIDTH - 16, y), length, ink, "r")
    return [
        (0, y - 16, end + 24 + scale.width, chart.height),
        (WIDTH - 32 - length.width, y - 16, WIDTH, chart.height),
    ]


def _graticule(pen: Pen, chart: Chart) -> None:
    project = chart.projection
    step = min(10, round_number(170 / project.pixels_a_mile / _MILES_A_DEGREE))
    row, column = round(project.latitude / step), round(project.longitude / step)
    latitudes = [n * step for n in range(row - 5, row + 6) if abs(n * step) <= 90]
    longitudes = [n * step for n in range(column - 12, column + 13)]
    for latitude in latitudes:
        pen.line([project(latitude, longitude) for longitude in longitudes], _GRID, 1)
    for longitude in longitudes:
        pen.line([project(latitude, longitude) for latitude in latitudes], _GRID, 1)
