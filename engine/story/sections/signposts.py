"""This module chooses the strip's signposts: the next stops, or the ways out of a fork."""

import math

from engine.language.messages import _, ngettext
from engine.pack.game import Game
from engine.pack.roads.graph import MapGraph, Way
from engine.pack.roads.road import Milepost
from engine.pack.schema.route import Crossing, Place, Town
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.ways import open_ways
from engine.rules.view import View
from engine.story import formatting
from engine.story.picture_specs import Signpost, StopKind

MAX_STOPS_AHEAD, MAX_SIGNPOSTS = 2, 3


def signposts(view: View) -> tuple[Signpost, ...]:
    graph = view.game.graph
    if view.arrived or (graph and view.ending):
        return ()
    if graph and view.at_junction:
        return _ways_out(view, graph)
    signs = [
        Signpost(stop.name, stop_kind(view.game, stop), _distance_to(view, mile))
        for mile, stop in _stops_ahead(view)[:MAX_STOPS_AHEAD]
    ]
    signs += [
        Signpost(way.to.name, stop_kind(view.game, way.to), _("not taken"), faint=True)
        for way in (_ways_not_taken(view, graph) if graph else ())
    ]
    return tuple(signs[:MAX_SIGNPOSTS])


def stop_kind(game: Game, place: Place) -> StopKind:
    if isinstance(place, Town | Crossing):
        return "town" if isinstance(place, Town) else "crossing"
    route = game.content.route
    assert route
    is_goal = place.mile >= route.length if route.length else place.goal or place.id == route.home
    return "goal" if is_goal else "landmark"


def _stops_ahead(view: View) -> tuple[Milepost, ...]:
    """Return the places ahead. The end of the road is among them, even if nothing happens there."""
    road, ahead = view.road, view.ahead
    end = road.place_at(road.distance)
    if view.game.graph or end is None or (ahead and ahead[-1] == (road.distance, end)):
        return ahead
    return (*ahead, Milepost(road.distance, end))


def _ways_out(view: View, graph: MapGraph) -> tuple[Signpost, ...]:
    """Return a sign for each way out of a junction. The last sign counts any that do not fit."""
    game, choices = view.game, view.prompt.choices if view.prompt else ()
    offered = [choice.trip.ways[0] for choice in choices if choice.trip]
    signs = [
        Signpost(way.to.name, stop_kind(game, way.to), _distance(game, way.length, way.effort))
        for way in offered or open_ways(view, graph)
    ]
    if len(signs) > MAX_SIGNPOSTS:
        more = ngettext("{count} more way", "{count} more ways", len(signs) - MAX_SIGNPOSTS + 1)
        signs[MAX_SIGNPOSTS - 1 :] = [Signpost(more, "landmark", "", faint=True)]
    return tuple(signs)


def _ways_not_taken(view: View, graph: MapGraph) -> list[Way]:
    """Return the other open ways out of the place that the crew has just left."""
    if not view.ahead:
        return []
    taken = view.road.ways[view.next_milepost]
    others = (way for way in graph.ways_out[taken.origin.id] if way.to is not taken.to)
    return [way for way in others if condition_holds(view, way.link.when)]


def _distance_to(view: View, mile: float) -> str:
    return _distance(view.game, mile - view.miles, view.road.effort_between(view.miles, mile))


def _distance(game: Game, miles: float, effort: float) -> str:
    """Format a stretch in miles, or in days if the pack has no `travel` numbers."""
    if formatting.has_miles(game):
        return formatting.distance(game, miles)
    return formatting.days(game, math.ceil(round(effort, 6)))
