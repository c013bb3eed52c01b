"""This module builds the specs of the strip, the map and the poster from a run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.pack.game import Game
from engine.pack.schema.looks import Way
from engine.pack.schema.meters import Meter
from engine.pack.schema.route import Crossing, Place, Town
from engine.rules.mechanics.score import score
from engine.rules.model.events import DayRecord, Event, Resolved
from engine.rules.view import View
from engine.story import formatting
from engine.story.picture_specs import (
    Die,
    Poster,
    RouteMap,
    Signpost,
    StopKind,
    Strip,
    Trace,
    Waypoint,
)

MAX_SIGNPOSTS = 2
MAX_TRACES = 5
STEEP_FEET_A_MILE = 60


class MeterSample(NamedTuple):
    """A sample holds the levels of the poster's meters on one day."""

    day: int
    fractions: tuple[float, ...]
    """Each meter's level, as a fraction of its maximum."""


def strip(view: View, events: Sequence[Event]) -> Strip:
    game, content = view.game, view.game.content
    days = [event for event in events if isinstance(event, DayRecord)]
    rolls = [event.roll for event in events if isinstance(event, Resolved) and event.roll]
    die = Die(rolls[0].attempt.sides, rolls[0].face, rolls[0].passed) if rolls else None
    broken = view.prompt is not None and view.prompt.kind == "breakdown"
    resting = bool(days) and days[-1].kind == "NonTravel"
    refuge = content.refuge if view.at_refuge else None
    ahead = tuple(_signposts(view))[:MAX_SIGNPOSTS]
    alt = (
        f"{content.words.travellers.capitalize()} near {formatting.place_name(view)}",
        view.weather.label if view.weather else None,
        *(f"{sign.name} in {sign.distance}" for sign in ahead),
        f"A d{die.sides} shows {die.face}" if die else None,
    )
    return Strip(
        alt=formatting.joined(alt, ". "),
        traveller=(refuge.look if refuge else None) or content.traveller,
        sky=(view.weather or content.weather[0]).look,
        light=view.hour.light if view.hour else "day",
        land=view.region.look,
        way=_road_look(view),
        halted=broken or resting or view.at_refuge or view.arrived or view.ending is not None,
        progress=round(view.miles / game.distance, 4),
        ahead=ahead,
        die=die,
    )


def route_map(game: Game, miles: float) -> RouteMap | None:
    """Return the map's spec, or None if fewer than two of the pack's places have coordinates."""
    route = game.content.route
    waypoints = tuple(
        Waypoint(place.name, _stop_kind(game, place), *place.at, place.mile / route.length)
        for place in route.in_order
        if place.at
    )
    if len(waypoints) < 2:
        return None
    alt = (
        f"A map of the route from {waypoints[0].name} to {waypoints[-1].name}, "
        f"with {game.content.words.travellers} near {game.road.place_at(miles).name}"
    )
    length = f"{formatting.miles(game, game.distance)} miles"
    return RouteMap(alt, game.content.traveller, waypoints, miles / game.distance, length)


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
    alt = f"{ending.title}: score {score(view):,}, {facts}. The route, and the meters over time."
    route = route_map(game, view.miles)
    return Poster(
        alt, game.content.title, ending.title, ending.won, score(view), facts, route, traces
    )


def _starting_stock(view: View) -> dict[str, int]:
    stock = {name: each.start for name, each in view.game.stock.items()}
    stock |= view.persona.start if view.persona else {}
    for name, delta in view.situation.change.items() if view.situation else ():
        stock[name] += delta
    return stock


def _poster_meters(game: Game) -> tuple[Meter, ...]:
    return (*game.fatal_meters, *game.goal_meters, game.meters[game.food])[:MAX_TRACES]


def _stop_kind(game: Game, place: Place) -> StopKind:
    if isinstance(place, Town | Crossing):
        return "town" if isinstance(place, Town) else "crossing"
    return "goal" if place.mile >= game.content.route.length else "landmark"


def _signposts(view: View) -> Iterator[Signpost]:
    game = view.game
    goal = (game.distance, game.road.place_at(game.distance))
    for mile, place in () if view.arrived else (*view.ahead, goal):
        distance = f"{formatting.miles(game, mile - view.miles)} mi"
        yield Signpost(place.name, _stop_kind(game, place), distance)


def _road_look(view: View) -> Way:
    """Return how the road ahead looks, from the elevation profile or else from the terrain."""
    if view.arrived:
        return "level"
    if profile := view.road.profile:
        step = view.game.distance / 100
        grade = (profile.feet_at(view.miles + step) - profile.feet_at(view.miles)) / step
        if abs(grade) >= STEEP_FEET_A_MILE:
            return "uphill" if grade > 0 else "downhill"
    return view.terrain.look if view.terrain else "level"
