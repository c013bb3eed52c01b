"""This module builds the specs of the strip, the map and the poster from a run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.language import units
from engine.language.messages import N_, _
from engine.pack.game import Game
from engine.pack.roads.graph import MapGraph
from engine.pack.schema.looks import Way
from engine.pack.schema.meters import Meter
from engine.pack.schema.route import Link, Place
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.score import keeps_score, score
from engine.rules.model.events import DayRecord, Event, Resolved
from engine.rules.view import View
from engine.story import formatting
from engine.story.outlook.prospects import Prospects
from engine.story.picture_specs import (
    Condition,
    Die,
    Gauge,
    Passenger,
    Poster,
    RouteMap,
    SideWay,
    Signpost,
    Strip,
    Trace,
    Waypoint,
)
from engine.story.sections import poster_panels, scenery
from engine.story.sections.gauges import Readings, gauges
from engine.story.sections.party import members
from engine.story.sections.signposts import signposts, stop_kind

MAX_TRACES = 5
MAX_SIDE_STOPS = 12
"""With more places than this off the road, a map leaves out the landmarks among them."""
STEEP_FEET_A_MILE = 60
_CONDITIONS: dict[Condition, str] = {
    "well": N_("{who} is well."),
    "hurt": N_("{who} is hurt."),
    "gone": N_("{who} is gone."),
}


class MeterSample(NamedTuple):
    """A sample holds the levels of the poster's meters on one day."""

    day: int
    fractions: tuple[float, ...]
    """Each meter's level, as a fraction of its maximum."""


def strip(prospects: Prospects, events: Sequence[Event], before: Readings) -> Strip | None:
    """Return the strip's spec, or None if the pack has neither a route nor a setting."""
    view, content = prospects.view, prospects.view.game.content
    if content.route is None and not scenery.has_own_look(view.game):
        return None
    days = [event for event in events if isinstance(event, DayRecord)]
    rolls = [event.roll for event in events if isinstance(event, Resolved) and event.roll]
    die = Die(rolls[0].attempt.sides, rolls[0].face, rolls[0].passed) if rolls else None
    broken = view.prompt is not None and view.prompt.kind == "breakdown"
    resting = bool(days) and days[-1].kind == "NonTravel"
    refuge = content.refuge if view.at_refuge else None
    ahead, shown, passengers = signposts(view), gauges(prospects, before), _passengers(view)
    land, figures = scenery.land_of(view), scenery.figures_of(view)
    if refuge and refuge.look:
        figures = refuge.look
    alt = (
        *scenery.sentences(view, figures, land),
        _("The weather is “{weather}”.", weather=view.weather.label) if view.weather else None,
        *map(_describe_sign, ahead),
        describe_die(die) if die else None,
        *map(_describe_gauge, shown),
        *(_(_CONDITIONS[each.condition], who=each.name) for each in passengers),
    )
    weather = view.weather or next(iter(content.weather), None)
    is_still = view.at_refuge or view.arrived or bool(view.plot.hub or view.ending)
    is_still = is_still or content.route is None
    return Strip(
        alt=formatting.joined(alt, " "),
        traveller=figures,
        sky=weather.look if weather else "clear",
        light=view.hour.light if view.hour else "day",
        land=land,
        way=_road_look(view),
        halted=broken or resting or is_still,
        progress=round(view.miles / (view.road.distance or 1), 4),
        ahead=ahead,
        die=die,
        has_goal=view.road.leads_to_goal,
        gauges=shown,
        party=passengers,
    )


def describe_die(die: Die) -> str:
    return _("A d{sides} shows {face}.", sides=die.sides, face=die.face)


def _describe_sign(sign: Signpost) -> str:
    return _("A sign reads “{text}”.", text=formatting.joined((sign.name, sign.distance), ", "))


def _describe_gauge(gauge: Gauge) -> str:
    facts = {"meter": gauge.label, "level": gauge.value, "change": abs(gauge.change)}
    if gauge.change > 0:
        return _("{meter} is at {level}, up {change}.", **facts)
    if gauge.change < 0:
        return _("{meter} is at {level}, down {change}.", **facts)
    return _("{meter} is at {level}.", **facts)


def _passengers(view: View) -> tuple[Passenger, ...]:
    """Return the party. A place that somebody has left shows as empty until it is taken."""
    everybody = members(view)
    empty = (view.game.content.party.size or len(everybody)) - len(view.party.aboard)
    latest_gone = list(view.party.fates)[::-1][: max(empty, 0)]
    return tuple(
        Passenger(each.name, each.condition, each.knack_is_ready)
        for each in everybody
        if each.condition != "gone" or each.id in latest_gone
    )


def map_of(view: View) -> RouteMap | None:
    """Return the map's spec, or None if fewer than two of the pack's places have coordinates."""
    graph = view.game.graph
    route = _map_with_links(view, graph) if graph else route_map(view.game, view.miles)
    if route is None:
        return None
    return replace(route, traveller=scenery.figures_of(view), party=_passengers(view))


def route_map(game: Game, miles: float) -> RouteMap | None:
    """Return what `map_of` does, without a view. This serves only a route that has no links."""
    route, road = game.content.route, game.road
    if not (route and route.length):
        return None
    waypoints = _waypoints(game, [(place, place.mile / route.length) for place in route.in_order])
    if len(waypoints) < 2:
        return None
    near = road.place_at(miles)
    assert near
    alt = _(
        "A map shows the route from {first} to {last}, with {travellers} near {place}.",
        first=waypoints[0].name,
        last=waypoints[-1].name,
        travellers=game.content.words.travellers,
        place=near.name,
    )
    length = _length(game, road.distance)
    return RouteMap(alt, game.content.traveller, waypoints, miles / road.distance, length)


def sample_meters(game: Game, day: int, stock: Mapping[str, float]) -> MeterSample:
    return MeterSample(
        day, tuple(round(stock[meter.id] / meter.max, 3) for meter in _poster_meters(game))
    )


def poster(view: View, facts: str, samples: Sequence[MeterSample]) -> Poster:
    """Return the poster's spec. The run must have ended."""
    game, ending = view.game, view.ending
    assert ending
    samples = [
        sample_meters(game, 0, _starting_stock(view)),
        *(earlier for earlier in samples if earlier.day < view.day),
        sample_meters(game, view.day, view.stock),
    ]
    traces = tuple(
        Trace(
            meter.label,
            meter.bad == "high",
            view.levels[meter.id],
            tuple(
                (round(day / max(view.day, 1), 3), fractions[index]) for day, fractions in samples
            ),
        )
        for index, meter in enumerate(_poster_meters(game))
    )
    points, route = score(view) if keeps_score(game) else None, map_of(view)
    content, land, figures = game.content, scenery.land_of(view), scenery.figures_of(view)
    section = poster_panels.cross_section(view)
    has_board = content.route is None and land is not None
    spec = Poster(
        "",
        content.title,
        ending.title,
        ending.won,
        points,
        facts,
        None if section else route,
        traces,
        outdoors=land is not None,
        land=land,
        traveller=figures,
        party=_passengers(view),
        board=poster_panels.board(view) if has_board else None,
        cross_section=section,
    )
    return replace(spec, alt=" ".join(_describe_poster(view, spec)))


def _describe_poster(view: View, spec: Poster) -> Iterator[str]:
    if spec.score is None:
        yield _("The ending is “{ending}”.", ending=spec.ending)
    else:
        yield _(
            "The ending is “{ending}”, with a score of {score}.",
            ending=spec.ending,
            score=spec.score,
        )
    if spec.facts:
        yield _("A caption reads “{text}”.", text=spec.facts)
    if spec.outdoors and spec.traveller:
        yield from scenery.sentences(view, spec.traveller, spec.land)
    if spec.route:
        yield _("A map shows the route.")
    if spec.traces:
        yield _("Charts show the meters over time.")
    if spec.cross_section:
        yield from poster_panels.cross_section_sentences(spec.cross_section)
    if spec.board:
        yield from poster_panels.board_sentences(spec.board)


def _map_with_links(view: View, graph: MapGraph) -> RouteMap | None:
    """Return the spec of a map, which has the run's road and every other way that is open."""
    game, road, distance = view.game, view.road, view.road.distance or 1
    on_road = [(graph.start, 0.0), *((stop, mile / distance) for mile, stop in road.mileposts)]
    passed = {place.id for place, _progress in on_road}
    side_links = _side_links(view, graph, passed)
    ends = [(graph.places[link.from_], graph.places[link.to]) for link in side_links]
    beside = {place.id: place for pair in ends for place in pair if place.id not in passed}
    waypoints = _waypoints(game, on_road)
    side_stops = _waypoints(game, [(place, 0) for place in beside.values()])
    if len(side_stops) > MAX_SIDE_STOPS:
        side_stops = tuple(stop for stop in side_stops if stop.kind != "landmark")
    if not waypoints or len({stop.name for stop in (*waypoints, *side_stops)}) < 2:
        return None
    travellers, near = game.content.words.travellers, formatting.place_name(view)
    alt = [_("A map shows {travellers} near {place}.", travellers=travellers, place=near)]
    if len(waypoints) > 1:
        start, end = waypoints[0].name, waypoints[-1].name
        alt.append(_("The way leads from {first} to {last}.", first=start, last=end))
    if side_stops:
        others = ", ".join(stop.name for stop in side_stops)
        alt.append(_("Other ways lead to {places}.", places=others))
    last = on_road[-1][0]
    return RouteMap(
        " ".join(alt),
        game.content.traveller,
        waypoints,
        view.miles / distance,
        _length(game, road.distance),
        side_stops,
        tuple(SideWay(start.at, end.at) for start, end in ends if start.at and end.at),
        has_goal=last.id in graph.targets and last.at is not None,
    )


def _side_links(view: View, graph: MapGraph, on_road: set[str]) -> list[Link]:
    """Return the open links that the road does not follow, as far as they lead from it.

    A closed link, and whatever lies only beyond it, is left out so as to keep a pack's secrets.
    """
    known, reached, pending = view.supposing(None), set(on_road), list(on_road)
    found = set()
    while pending:
        for way in graph.ways_out[pending.pop()]:
            if condition_holds(known, way.link.when):
                found.add(way.link)
                if way.to.id not in reached:
                    reached.add(way.to.id)
                    pending.append(way.to.id)
    found -= {way.link for way in view.road.ways}
    return [link for link in graph.route.links if link in found]


def _waypoints(game: Game, places: Sequence[tuple[Place, float]]) -> tuple[Waypoint, ...]:
    """Return a waypoint for each pair of a place and its progress, if the place has coordinates."""
    return tuple(
        Waypoint(place.name, stop_kind(game, place), place.at[0], place.at[1], progress)
        for place, progress in places
        if place.at
    )


def _length(game: Game, distance: float) -> str:
    has_length = distance and formatting.has_miles(game)
    return units.long_length(formatting.length(game, distance)) if has_length else ""


def _starting_stock(view: View) -> dict[str, int]:
    stock = {name: each.start for name, each in view.game.stock.items()}
    stock |= view.persona.start if view.persona else {}
    for name, delta in view.situation.change.items() if view.situation else ():
        stock[name] += delta
    return stock


def _poster_meters(game: Game) -> tuple[Meter, ...]:
    food = (game.meters[game.food],) if game.food else ()
    return (*game.fatal_meters, *game.goal_meters, *food)[:MAX_TRACES]


def _road_look(view: View) -> Way:
    """Return how the road ahead looks, from the elevation profile or else from the terrain."""
    if view.arrived:
        return "level"
    if profile := view.road.profile:
        step = view.road.distance / 100
        grade = (profile.feet_at(view.miles + step) - profile.feet_at(view.miles)) / step
        if abs(grade) >= STEEP_FEET_A_MILE:
            return "uphill" if grade > 0 else "downhill"
    return view.terrain.look if view.terrain else "level"
