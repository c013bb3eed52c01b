"""This module places the names of as many stops as fit on the map, the most important first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.art.maps.layout import MapLayout
from bot.art.pen import WIDTH, Box, Point
from bot.art.text import BOLD, HEAVY, MEDIUM, Text, capitalised, fit

_END_RANK, _LANDMARK_RANK, _SIDE_RANK = 0, 4, 5
_RANKS = {"goal": 1, "crossing": 2, "town": 3, "landmark": _LANDMARK_RANK}
_WEIGHTS = {_END_RANK: HEAVY, _LANDMARK_RANK: MEDIUM, _SIDE_RANK: MEDIUM}
_MAX_TRIED = 60
_HEIGHT, _MAX_WIDTH, _MARGIN = 26, 250, 10
_GAPS = (20, 28, 50, 58, 84)
"""These distances between a stop and its label are tried in order, fewer for a minor stop."""
_GAPS_TRIED = {_END_RANK: 5, _LANDMARK_RANK: 2}
_SIDES = (
    *((0, 1), (0, -1), (1, 0), (-1, 0)),
    *((across, down) for across in (0.4, -0.4, 0.7, -0.7, 0.95, -0.95) for down in (1, -1)),
)


@dataclass(frozen=True, slots=True)
class Label:
    text: Text
    box: Box
    stop: Point
    faint: bool = False
    """Whether the stop is off the run's road."""

    @property
    def leader(self) -> tuple[Point, Point]:
        """The line from the stop to the nearest point of its label."""
        left, top, right, bottom = self.box
        x, y = self.stop
        return self.stop, (min(max(x, left), right), min(max(y, top), bottom))


def place_labels(chart: MapLayout, taken: Sequence[Box]) -> list[Label]:
    """Return labels that avoid each other, the road, the stops, the edges and the `taken` boxes."""
    stops = _ranked_stops(chart)
    blocked = [*taken, *(_box_around(point, 5) for point in chart.samples(8))]
    blocked += [_box_around(at, 13) for rank, _, at in stops if rank != _LANDMARK_RANK]
    labels: list[Label] = []
    for rank, name, stop in stops[:_MAX_TRIED]:
        weight = _WEIGHTS.get(rank, BOLD)
        text = fit(capitalised(name), _MAX_WIDTH, weight=weight)
        # Where ways part, a landmark tells them apart, so it is worth a longer leader.
        tries = len(_GAPS) if chart.side_ways else _GAPS_TRIED.get(rank, 4)
        gaps = _GAPS[:tries] if text.words else ()
        leader_obstacles = [*(label.box for label in labels), *(() if rank == _END_RANK else taken)]
        for label in _candidates(text, stop, gaps, chart.height):
            leader = _bounds(*label.leader)
            if not _overlaps(label.box, blocked) and not _overlaps(leader, leader_obstacles):
                left, top, right, bottom = label.box
                blocked += [(left - 14, top - 3, right + 14, bottom + 3), leader]
                labels.append(replace(label, faint=rank == _SIDE_RANK))
                break
    return labels


def _ranked_stops(chart: MapLayout) -> list[tuple[int, str, Point]]:
    """Return the rank, name and position of each stop, the most important first.

    A stop that the road passes several times is listed once.
    """
    route, ends = chart.route, (0, len(chart.points) - 1)
    stops = [
        (_END_RANK if index in ends else _RANKS[stop.kind], stop.name, at)
        for index, (stop, at) in enumerate(zip(route.waypoints, chart.points, strict=True))
    ]
    stops += [
        (_SIDE_RANK, stop.name, at)
        for stop, at in zip(route.side_stops, chart.side_points, strict=True)
    ]
    ranks: dict[tuple[str, Point], int] = {}
    for rank, name, at in sorted(stops, key=lambda stop: stop[0]):
        ranks.setdefault((name, at), rank)
    return [(rank, name, at) for (name, at), rank in ranks.items()]


def _box_around(point: Point, reach: float) -> Box:
    x, y = point
    return x - reach, y - reach, x + reach, y + reach


def _candidates(text: Text, stop: Point, gaps: Sequence[int], height: int) -> Iterator[Label]:
    width = text.width
    for gap in gaps:
        for across, down in _SIDES:
            centre = stop[0] + across * (width / 2 + (0 if down else gap))
            left = min(max(centre - width / 2, _MARGIN), WIDTH - _MARGIN - width)
            top = stop[1] + down * (gap + _HEIGHT / 2) - _HEIGHT / 2
            label = Label(text, (left, top, left + width, top + _HEIGHT), stop)
            if _MARGIN <= top <= height - _MARGIN - _HEIGHT and math.dist(*label.leader) > 0:
                yield label


def _bounds(start: Point, end: Point) -> Box:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return left - 2, top, right + 2, bottom


def _overlaps(box: Box, others: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    return any(left < r and x < right and top < b and y < bottom for x, y, r, b in others)
