"""A map as a graph: the ways out of each place, their scaled lengths, and the quickest of them."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import count

from engine.pack.schema.influences import Terrain
from engine.pack.schema.route import Link, Place, Route

MIN_TERRAIN_SPEED = 0.01


@dataclass(frozen=True, slots=True, eq=False)
class Way:
    """A link in one of its directions."""

    link: Link
    origin: Place
    to: Place
    length: float
    terrain: Terrain | None
    effort: float
    """The miles of level, ordinary road that would take as long."""

    @property
    def is_forward(self) -> bool:
        return self.to.id == self.link.to

    @property
    def id(self) -> str:
        return self.link.id or self.to.id

    @property
    def label(self) -> str:
        return self.link.label if self.link.label and self.is_forward else self.to.name


class MapGraph:
    """The ways of a route that has links. With a `distance`, every way to a goal is that long."""

    def __init__(self, route: Route, terrain: Mapping[str, Terrain], distance: float | None):
        self.route = route
        self.start = route.places[0]
        self.places = {place.id: place for place in route.all_places}
        self.scale = 1.0
        miles = None
        if distance:
            shares, longest = shares_of_the_journey(route)
            miles = {name: share * distance for name, share in shares.items()}
            self.scale = distance / longest
        self.miles = miles
        """This holds the mile of each place on a scaled map. It is None on any other."""
        self.ways_out: dict[str, list[Way]] = {name: [] for name in self.places}
        for link, origin, to in directions(route):
            length = miles[to] - miles[origin] if miles else link.length
            self.ways_out[origin].append(self._way(link, origin, to, length, terrain))
        self.conditional = tuple(link for link in route.links if link.when)
        goals = [place.id for place in route.all_places if place.goal]
        self.targets = frozenset([route.home] if route.home else goals)
        """These are the places that forecasts lead to: the home, or else the goals."""

    def is_junction(self, place: Place) -> bool:
        """Return whether travel halts at the place, because something must be settled there."""
        ways = self.ways_out[place.id]
        return bool(len(ways) != 1 or ways[0].link.when or place.scene or place.goal)

    def quickest(self, origin: Place, closed: Container[Link]) -> tuple[Way, ...] | None:
        """Return the quickest ways to a target over links that are not closed, or None."""
        order = count()
        frontier: list[tuple[float, int, Place, tuple[Way, ...]]] = [(0, next(order), origin, ())]
        settled = set()
        while frontier:
            effort, _, place, ways = heappop(frontier)
            if place.id in self.targets:
                return ways
            if place.id in settled or place.goal:
                continue
            settled.add(place.id)
            for way in self.ways_out[place.id]:
                if way.link not in closed and way.to.id not in settled:
                    heappush(frontier, (effort + way.effort, next(order), way.to, (*ways, way)))
        return None

    def _way(
        self, link: Link, start: str, end: str, length: float, terrains: Mapping[str, Terrain]
    ) -> Way:
        origin, to, effort = self.places[start], self.places[end], length
        if feet_a_mile := self.route.feet_a_mile:
            effort += max(0, (to.feet or 0) - (origin.feet or 0)) / feet_a_mile
        terrain = terrains[link.terrain] if link.terrain else None
        if terrain:
            effort /= max(terrain.modifiers.miles, MIN_TERRAIN_SPEED)
        return Way(link, origin, to, length, terrain, effort)


def directions(route: Route) -> Iterator[tuple[Link, str, str]]:
    """Yield each link with the ids of its ends, once for each direction in which it is open."""
    for link in route.links:
        yield link, link.from_, link.to
        if link.both_ways:
            yield link, link.to, link.from_


def shares_of_the_journey(route: Route) -> tuple[dict[str, float], float]:
    """Return how far along the journey each place lies, from 0 to 1, and the longest way's length.

    A place's share is the longest way to it, over the longest way through it. That rises along
    every link, so the ways out of a fork are equally long where they meet again. A map with a loop
    raises `graphlib.CycleError`.
    """
    links_out: dict[str, list[Link]] = {place.id: [] for place in route.all_places}
    for link in route.links:
        links_out[link.from_].append(link)
    successors = {name: [link.to for link in links] for name, links in links_out.items()}
    last_first = list(TopologicalSorter(successors).static_order())
    behind, ahead = dict.fromkeys(links_out, 0.0), dict.fromkeys(links_out, 0.0)
    for name in last_first:
        ahead[name] = max((link.length + ahead[link.to] for link in links_out[name]), default=0)
    for name in reversed(last_first):
        for link in links_out[name]:
            behind[link.to] = max(behind[link.to], behind[name] + link.length)
    shares = {name: behind[name] / ((behind[name] + ahead[name]) or 1) for name in links_out}
    return shares, ahead[route.places[0].id]
