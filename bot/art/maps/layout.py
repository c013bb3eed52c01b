"""This module scales and positions a route to fit the picture."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.art.maps.projection import MapProjection
from bot.art.pen import WIDTH, Point, clamp_fraction
from engine.story.picture_specs import RouteMap

_SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 56, 82, 92
_MIN_MILES = 0.5
"""A map is at least this wide, even if all its waypoints coincide."""
_MIN_HEIGHT = 250


@dataclass(frozen=True, slots=True)
class MapLayout:
    """This holds a route with its position in the picture."""

    route: RouteMap
    projection: MapProjection
    points: tuple[Point, ...]
    """The position of each waypoint, in pixels."""
    height: int
    side_points: tuple[Point, ...]
    """The position of each side stop."""
    side_ways: tuple[tuple[Point, Point], ...]

    @classmethod
    def of(cls, route: RouteMap, max_height: int = 440) -> "MapLayout":
        places = _coordinates(route)
        in_miles = MapProjection.around(places)
        xs, ys = zip(*(in_miles(*place) for place in places), strict=True)
        width_miles, height_miles = max(xs) - min(xs), max(ys) - min(ys)
        scale = (WIDTH - 2 * _SIDE_MARGIN) / max(width_miles, _MIN_MILES)
        if height_miles:
            scale = min(scale, (max_height - _TOP_MARGIN - _BOTTOM_MARGIN) / height_miles)
        height = max(_MIN_HEIGHT, round(height_miles * scale) + _TOP_MARGIN + _BOTTOM_MARGIN)
        origin = (
            (WIDTH - (min(xs) + max(xs)) * scale) / 2,
            (height + _TOP_MARGIN - _BOTTOM_MARGIN - (min(ys) + max(ys)) * scale) / 2,
        )
        projection = replace(in_miles, pixels_a_mile=scale, origin=origin)
        points, on_road = tuple(projection(*place) for place in places), len(route.waypoints)
        side_ways = tuple((projection(*way.start), projection(*way.end)) for way in route.side_ways)
        return cls(route, projection, points[:on_road], height, points[on_road:], side_ways)

    def driven(self, progress: float) -> list[Point]:
        """Return the points of the road from the start to the traveller, who is at the last one."""
        progress = clamp_fraction(progress, "The map's progress")
        road = [self.points[0]]
        legs = zip(pairwise(self.route.waypoints), pairwise(self.points), strict=True)
        for (last, coming), (start, end) in legs:
            if progress < coming.progress:
                if progress > last.progress:
                    fraction = (progress - last.progress) / (coming.progress - last.progress)
                    road.append(interpolate(start, end, fraction))
                break
            road.append(end)
        return road

    def samples(self, spacing: float) -> list[Point]:
        """Return points along the road and the side ways, no more than `spacing` apart."""
        points = [self.points[0]]
        # A road that goes round in circles has the same legs many times.
        for start, end in dict.fromkeys((*pairwise(self.points), *self.side_ways)):
            steps = math.ceil(math.dist(start, end) / spacing)
            points += [interpolate(start, end, (n + 1) / steps) for n in range(steps)]
        return points


def interpolate(start: Point, end: Point, fraction: float) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def _coordinates(route: RouteMap) -> list[tuple[float, float]]:
    """Return each stop's latitude and longitude. Raise ValueError if they cannot be mapped."""
    stops = (*route.waypoints, *route.side_stops)
    if len(stops) < 2:
        raise ValueError(f"A map needs two waypoints or more, not {len(stops)}.")
    for stop in stops:
        if not (abs(stop.latitude) <= 90 and abs(stop.longitude) <= 180):
            where = f"{stop.latitude}, {stop.longitude}"
            raise ValueError(f"The waypoint {stop.name!r} is not on the globe: {where}.")
    return [(stop.latitude, stop.longitude) for stop in stops]
