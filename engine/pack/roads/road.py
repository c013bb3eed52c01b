"""A road is the line that one run follows, with its places and regions at their miles.

A route without links has one road. On a map, a run's road is the ways that it has taken, followed
by the ways that it is expected to take.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import ceil, inf
from typing import NamedTuple

from engine.pack.roads.elevation import ElevationProfile, interpolate
from engine.pack.roads.graph import MapGraph, Way
from engine.pack.schema.route import Place, Region, Route, Town

_SLACK = 1e-9


class Milepost(NamedTuple):
    """A place at which something happens, with its mile on this road."""

    mile: float
    stop: Place


class Road:
    """`Road()` is the road of a pack that has no route."""

    def __init__(
        self,
        distance: float = 0,
        mileposts: Iterable[Milepost] = (),
        landmarks: Iterable[Milepost] = (),
        regions: Sequence[tuple[float, Region]] = (),
        profile: ElevationProfile | None = None,
        ways: tuple[Way, ...] = (),
        halts: Sequence[bool] = (),
        leads_to_goal: bool = False,
    ) -> None:
        self.distance = distance
        self.mileposts = tuple(mileposts)
        self.profile = profile
        self.ways = ways
        """On a map, this holds the way that leads to each milepost."""
        self.leads_to_goal = leads_to_goal
        self.next_mile = [*(mile for mile, _ in self.mileposts), inf]
        """This holds the mile of each milepost, then infinity."""
        self.next_town: list[float | None] = [None]
        """This holds the mile of the first town at or after each milepost, then a final None."""
        self.next_halt = [distance]
        """This holds the first mile at or after each milepost that no day travels past."""
        for index in reversed(range(len(self.mileposts))):
            mile, stop = self.mileposts[index]
            self.next_town.append(mile if isinstance(stop, Town) else self.next_town[-1])
            self.next_halt.append(mile if halts and halts[index] else self.next_halt[-1])
        self.next_town.reverse()
        self.next_halt.reverse()
        self._halts = list(dict.fromkeys(self.next_halt)) if ways else []
        self._landmarks = tuple(landmarks)
        self._region_starts = [mile for mile, _ in regions]
        self._regions = [region for _, region in regions]
        self._miles = [0.0, *(mile for mile, _ in self.mileposts)] if ways else []
        self._efforts = [0.0, *accumulate(way.effort for way in ways)]

    def region_at(self, miles: float, halted: bool = False) -> Region | None:
        """Return the region at a mile. One that begins there has not begun for a halted crew."""
        if not self._regions:
            return None
        find = bisect_left if halted else bisect_right
        return self._regions[find(self._region_starts, miles, 1) - 1]

    def end_of_region(self, miles: float) -> float:
        """Return the mile at which the next region begins, or infinity if none does."""
        index = bisect_right(self._region_starts, miles)
        return self._region_starts[index] if index < len(self._regions) else inf

    def place_at(self, miles: float) -> Place | None:
        """Return the nearest town or landmark."""
        nearest = min(self._landmarks, key=lambda each: abs(each.mile - miles), default=None)
        return nearest.stop if nearest else None

    def days_between(self, start: float, end: float, speed: float) -> float:
        """Return the days that a stretch takes. On a map, each halt costs the rest of its day."""
        days = 0.0
        for halt in self._halts:
            if start < halt <= end:
                days += ceil(self.effort_between(start, halt) / speed - _SLACK)
                start = halt
        return days + self.effort_between(start, end) / speed

    def effort_between(self, start: float, end: float) -> float:
        """Return how many miles of level, ordinary road would take as long as this stretch."""
        if self.ways:
            miles, efforts = self._miles, self._efforts
            return interpolate(end, miles, efforts) - interpolate(start, miles, efforts)
        if self.profile is None:
            return end - start
        return self.profile.effort_to(end) - self.profile.effort_to(start)


def road_of(route: Route, distance: float, scale: float) -> Road:
    """Return the one road of a route without links, with its miles multiplied by `scale`."""
    notable = (p for p in route.places if p.id or p.text or p.scene or p.cards or p.act)
    stops = sorted((*route.towns, *route.crossings, *notable), key=lambda stop: stop.mile)
    heights = [(p.mile * scale, p.feet) for p in route.in_order if p.feet is not None]
    return Road(
        distance,
        (Milepost(min(stop.mile * scale, distance), stop) for stop in stops),
        (Milepost(place.mile * scale, place) for place in (*route.places, *route.towns)),
        [(region.mile * scale, region) for region in route.regions],
        ElevationProfile(heights, route.feet_a_mile) if route.feet_a_mile else None,
        leads_to_goal=True,
    )


def road_along(graph: MapGraph, ways: tuple[Way, ...]) -> Road:
    """Return the road that follows these ways from the start of a map."""
    route, scaled = graph.route, graph.miles
    ends = [scaled[way.to.id] for way in ways] if scaled else accumulate(w.length for w in ways)
    mileposts = [Milepost(mile, way.to) for mile, way in zip(ends, ways, strict=True)]
    landmarks = [Milepost(0, graph.start), *mileposts]
    by_id = {region.id: region for region in route.regions}
    regions = [(0.0, region) for region in route.regions[:1]]
    regions += [
        (origin.mile, by_id[way.link.region])
        for origin, way in zip(landmarks, ways, strict=False)
        if way.link.region
    ]
    profile = None
    if route.feet_a_mile and ways:
        heights = [(mile, place.feet or 0) for mile, place in landmarks]
        profile = ElevationProfile(heights, route.feet_a_mile)
    halts = [graph.is_junction(way.to) for way in ways]
    last = landmarks[-1]
    return Road(last.mile, mileposts, landmarks, regions, profile, ways, halts, last.stop.goal)
