"""This module draws the map: the road, its stops and their names, and the traveller."""

import math

from bot.art.colours import CREAM, NAVY, ORANGE, WHITE, mix
from bot.art.maps.background import draw_legend, paint_background
from bot.art.maps.labels import place_labels
from bot.art.maps.layout import MapLayout, interpolate
from bot.art.pen import WIDTH, Box, Pen, Point, star
from bot.art.scene.figures.travellers import draw_token
from bot.art.stops import STOP_COLOURS
from bot.art.text import in_a_drawable_language
from engine.story.picture_specs import RouteMap, StopKind

FAINT = mix(NAVY, CREAM, 0.45)
_DASH_SPACING = 15


def draw_map(route: RouteMap) -> bytes:
    return paint_map(MapLayout.of(route), route.progress).png()


@in_a_drawable_language()
def paint_map(chart: MapLayout, progress: float | None) -> Pen:
    """Paint the map. If `progress` is None, the traveller and the driven road are left out."""
    pen = paint_background(chart)
    taken = draw_legend(pen, chart)
    driven = [] if progress is None else chart.driven(progress)
    if driven:
        taken.append(_traveller_box(driven[-1]))
    for label in place_labels(chart, taken):
        colour = FAINT if label.faint else NAVY
        pen.line(label.leader, colour, 2)
        left, top, _, bottom = label.box
        pen.write((left, (top + bottom) / 2), label.text, colour)
    _draw_side_ways(pen, chart)
    pen.line(chart.points, mix(NAVY, CREAM, 0.35), 8)
    pen.line(chart.points, WHITE, 4.5)
    if driven:
        pen.line(driven, NAVY, 11)
        pen.line(driven, ORANGE, 7.5)
    kinds: list[StopKind] = ["town", *(stop.kind for stop in chart.route.waypoints[1:])]
    if chart.route.has_goal:
        kinds[-1] = "goal"
    stops = dict.fromkeys(zip(chart.points, kinds, strict=True))
    for layer in STOP_COLOURS:
        for point, kind in stops:
            if kind == layer:
                _draw_stop(pen.at(*point), kind)
    if driven:
        _draw_traveller(pen, driven[-1], chart.route)
    return pen


def _draw_side_ways(pen: Pen, chart: MapLayout) -> None:
    """Draw the ways that the road does not follow as dashed lines, and their stops as rings."""
    for start, end in chart.side_ways:
        dashes = math.ceil(math.dist(start, end) / _DASH_SPACING)
        for dash in range(dashes):
            ends = (interpolate(start, end, (dash + part) / dashes) for part in (0.25, 0.75))
            pen.line(ends, FAINT, 3)
    for point in chart.side_points:
        pen.disc(point, 7.5, FAINT)
        pen.disc(point, 4.5, CREAM)


def _draw_stop(pen: Pen, kind: StopKind) -> None:
    colour = STOP_COLOURS[kind]
    if kind == "landmark":
        pen.disc((0, 0), 3, NAVY)
    elif kind == "crossing":
        for reach, fill in ((13, NAVY), (9.5, colour)):
            pen.shape([(0, -reach), (reach, 0), (0, reach), (-reach, 0)], fill)
    elif kind == "town":
        for radius, fill in ((9.5, NAVY), (8, CREAM), (6, colour)):
            pen.disc((0, 0), radius, fill)
    else:
        pen.disc((0, 0), 15, NAVY)
        pen.disc((0, 0), 13.5, colour)
        pen.shape(star((0, 0), 11), WHITE)


def _traveller_box(point: Point) -> Box:
    x, y = min(max(point[0], 48), WIDTH - 48), point[1]
    return x - 44, y - 74, x + 44, y - 12


def _draw_traveller(pen: Pen, point: Point, route: RouteMap) -> None:
    """Draw the traveller in a bubble that points at its position on the road."""
    left, top, right, bottom = _traveller_box(point)
    x, y = point
    pen.box((left, top, right, bottom - 4), NAVY, 13)
    pen.shape([(x - 12, bottom - 5), (x + 12, bottom - 5), (x, y - 4)], NAVY)
    pen.box((left + 2.5, top + 2.5, right - 2.5, bottom - 6.5), WHITE, 11)
    draw_token(pen.at((left + right) / 2 + 2, bottom - 11), route.traveller, route.party)
