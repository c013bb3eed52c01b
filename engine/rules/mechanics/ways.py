"""Finding the way across a map: which ways are open, and the road that each of them leads to."""

from typing import Final

from engine.pack.game import Game
from engine.pack.roads.graph import MapGraph, Way
from engine.pack.roads.road import Road, road_along
from engine.pack.schema.route import Link, Place
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.position import Position

CACHED_ROADS: Final = 2048
MAX_CACHED_WAYS: Final = 40
"""A longer road is not cached, so that a run that goes in circles cannot fill the memory."""


def junction(position: Position, graph: MapGraph) -> Place:
    """Return the place on the map that the crew reached last."""
    return graph.places[position.plot.places[-1]]


def open_ways(position: Position, graph: MapGraph) -> list[Way]:
    ways = graph.ways_out[junction(position, graph).id]
    return [way for way in ways if condition_holds(position, way.link.when)]


def road_by(position: Position, graph: MapGraph, way: Way | None) -> Road:
    """Return the road from a junction that takes this way, and then the quickest open ways on.

    Without a way, it takes the quickest from the start. The way is planned without the answer to
    the mystery, so that a forecast gives nothing away.
    """
    known = position.supposing(None) if graph.conditional else position
    closed = tuple([link for link in graph.conditional if not condition_holds(known, link.when)])
    ways = position.road.ways[: position.next_milepost] + ((way,) if way else ())
    onward = _quickest(position.game, graph, way.to if way else junction(position, graph), closed)
    ways += onward
    return (
        _road(position.game, graph, ways)
        if len(ways) <= MAX_CACHED_WAYS
        else road_along(graph, ways)
    )


def replan(position: Position) -> None:
    """Point the road of a crew at a junction towards the goal or the home."""
    if graph := position.game.graph:
        position.road = road_by(position, graph, None)


@memoize_per_game(CACHED_ROADS)
def _quickest(_: Game, graph: MapGraph, origin: Place, closed: tuple[Link, ...]) -> tuple[Way, ...]:
    return graph.quickest(origin, closed) or ()


@memoize_per_game(CACHED_ROADS)
def _road(_: Game, graph: MapGraph, ways: tuple[Way, ...]) -> Road:
    return road_along(graph, ways)
