"""Rules that a route must keep to be playable, whether it is one road or a map."""

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError

from engine.pack.diagnostics.introspection import Address
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.roads.graph import directions, shares_of_the_journey
from engine.pack.schema.content import Content
from engine.pack.schema.route import Place, Route
from engine.pack.schema.scenes import MAX_HUB_OPTIONS


def addressed_places(route: Route) -> Iterator[tuple[Address, Place]]:
    """Yield every place, town and crossing, with its address in the pack."""
    for field in ("places", "towns", "crossings"):
        for index, place in enumerate(getattr(route, field)):
            yield ("route", field, index), place


def why_it_cannot_be_scaled(route: Route) -> str | None:
    """Return why a map's ways cannot all be given one length, or None if they can."""
    if route.home or any(link.both_ways for link in route.links):
        return 'A map that is scaled to this distance cannot have a "home" or "both_ways".'
    try:
        shares, _ = shares_of_the_journey(route)
    except CycleError as error:
        place_id = error.args[1][0]
        return f'A map that is scaled to this distance cannot loop, as it does at "{place_id}".'
    for place in route.all_places:
        if (shares[place.id] == 1) != place.goal or (place is route.places[0] and shares[place.id]):
            return (
                "On a map that is scaled to this distance, every way leads from the first place "
                f'to a "goal" and ends there. At "{place.id}" it does not.'
            )
    return None


def _places_suit_the_route(content: Content) -> Iterator[DocumentProblem]:
    route = content.route
    for address, place in addressed_places(route) if route else ():
        if route and route.links and not place.id:
            yield DocumentProblem((*address, "id"), 'A place needs this if the route has "links".')
        if route and route.links and place.mile:
            cause = 'A route with "links" takes its miles from their lengths. Remove this.'
            yield DocumentProblem((*address, "mile"), cause)


def _places_on_one_road_have_miles(content: Content) -> Iterator[DocumentProblem]:
    if content.format > 1 and content.route and content.route.length:
        for index, place in enumerate(content.route.places):
            if index and not 0 < place.mile <= content.route.length:
                cause = f"It must be above 0 and at most {content.route.length:g}."
                yield DocumentProblem(("route", "places", index, "mile"), cause)


def _forks_can_be_asked(content: Content) -> Iterator[DocumentProblem]:
    route = content.route
    if route is None:
        return
    ways_out: Counter[str] = Counter()
    option_ids: Counter[tuple[str, str]] = Counter()
    addresses = {link: ("route", "links", index) for index, link in enumerate(route.links)}
    for link, origin, to in directions(route):
        ways_out[origin] += 1
        option_ids[origin, link.id or to] += 1
        if origin == to:
            yield DocumentProblem((*addresses[link], "to"), "A link must lead to another place.")
        elif option_ids[origin, link.id or to] > 1:
            cause = (
                f'Another link leads from "{origin}" to "{to}". Give each an "id" and a "label".'
            )
            yield DocumentProblem(addresses[link], cause)
        elif ways_out[origin] == MAX_HUB_OPTIONS + 1:
            cause = f'"{origin}" has over {MAX_HUB_OPTIONS} ways out. Remove some.'
            yield DocumentProblem(addresses[link], cause)


def _arriving_leads_on(content: Content) -> Iterator[DocumentProblem]:
    """Yield what is missing for a run to go on once it reaches the end of its route."""
    route = content.route
    if route is None:
        return
    if route.places[0].goal:
        yield DocumentProblem(("route", "places", 0, "goal"), "A run cannot start at its goal.")
    if content.boss:
        if route.links and not any(place.goal for place in route.all_places):
            yield DocumentProblem(("boss",), 'The boss needs a place that is a "goal".')
        return
    for address, place in addressed_places(route):
        if place.goal and not place.scene:
            cause = 'A pack with no "boss" needs a "scene" at each goal, to end the run.'
            yield DocumentProblem((*address, "scene"), cause)
    if route.length and not any(p.scene and p.mile == route.length for p in route.places):
        cause = f'A pack with no "boss" needs a place with a "scene" at mile {route.length:g}.'
        yield DocumentProblem(("route", "places"), cause)


MAP_RULES = (
    _places_suit_the_route,
    _places_on_one_road_have_miles,
    _forks_can_be_asked,
    _arriving_leads_on,
)
