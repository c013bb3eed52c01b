"""Estimates of the value of each way out of a junction of a map."""

from heapq import heappop, heappush
from math import inf
from typing import Final

from engine.pack.game import Game
from engine.pack.roads.graph import MapGraph, Way
from engine.pack.schema.route import Crossing, Link
from engine.players.values.state_value import (
    DAYS_LOST,
    FOOD_SHORTAGE_COST,
    STARVATION_COST,
    StateValue,
)
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.ways import open_ways
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.prompts import Trip

CACHED_MAPS: Final = 64
DEAD_END_COST: Final = 1.0
CROSSING_RISK_SHARE: Final = 0.6
"""Bribes, permits and ways round leave this share of a crossing's risk."""
HAZARD_COST: Final = 0.01
DISCOUNT_PER_DAY: Final = 0.5
"""A place counts for less the further away it is, so that a crew keeps heading for one."""
RETURN_COST_PER_DAY: Final = 0.02
FASTING_SHARE: Final = 0.5
"""An explorer counts on this share of the days that it could survive after its food is gone."""
REVISIT_COST: Final = 0.05

Efforts = dict[str, dict[str, float]]
"""This holds the least effort from each place to each one that can be reached from it, by id."""


def trip_value(state_value: StateValue, trip: Trip) -> float:
    """Return the value of taking a way out of a fork."""
    view, graph = state_value.view, state_value.game.graph
    assert graph
    way = trip.ways[0]
    # A crew that explores every way out of a place passes through it once for each of them.
    needless = max(0, view.plot.places.count(way.to.id) + 1 - len(graph.ways_out[way.to.id]))
    value = -REVISIT_COST * needless * needless if way.to.id not in graph.targets else 0.0
    if state_value.game.boss is None and not graph.miles:
        return value + _exploring_value(state_value, graph, way)
    if trip.days_to_go is None:
        return value - DEAD_END_COST
    value += state_value.of_change(DAYS_LOST, trip.days_to_go - view.forecast.days_to_go)
    return value + _road_value(state_value, trip)


def value_of_leaving_a_hub(state_value: StateValue) -> float:
    """Return the value of the best way on from a hub, or a small value if the way is plain."""
    view, graph = state_value.view, state_value.game.graph
    if graph and view.at_junction and state_value.game.boss is None:
        values = [_exploring_value(state_value, graph, way) for way in open_ways(view, graph)]
        if graph.route.home == view.plot.places[-1] or not values:
            return max(values, default=-DEAD_END_COST)
    return state_value.prospects().discovery_value / 4


def _road_value(state_value: StateValue, trip: Trip) -> float:
    """Return the value of the terrain, crossings and towns between the fork and the goal."""
    view, game, road = state_value.view, state_value.game, trip.road
    speed, value = state_value.plan.speed, 0.0
    for way in road.ways[view.next_milepost :]:
        if way.terrain:
            value += state_value.of_conditions(way.terrain.modifiers, way.effort / speed)
        if way.link.hazard:
            value -= HAZARD_COST
        if isinstance(way.to, Crossing):
            value -= CROSSING_RISK_SHARE * state_value.crossing_risk()
    if game.food:
        town = road.next_town[view.next_milepost]
        days = road.effort_between(view.miles, road.distance if town is None else town) / speed
        missing = days * state_value.appetite - view.levels[game.food]
        value -= max(missing, 0.0) * (FOOD_SHORTAGE_COST + STARVATION_COST)
    return value


def _exploring_value(state_value: StateValue, graph: MapGraph, way: Way) -> float:
    """Value a way by the best new place that the crew can visit and still get home or to a goal.

    If there is no such place, the value is negative, and is highest for the quickest way there.
    """
    view, speed = state_value.view, state_value.plan.speed
    closed = tuple([link for link in graph.conditional if not condition_holds(view, link.when)])
    efforts = _efforts(state_value.game, graph, closed)
    reach = _days_in_hand(state_value, graph) * speed
    home_is_closed = _effort_home(graph, efforts, view.plot.places[-1]) == inf
    best = 0.0
    for place, effort in efforts[way.to.id].items():
        if place not in view.plot.places and place not in graph.targets:
            there = way.effort + effort
            if home_is_closed or there + _effort_home(graph, efforts, place) <= reach:
                value = state_value.prospects().of_visiting(graph.places[place])
                best = max(best, value / (1 + DISCOUNT_PER_DAY * there / speed))
    if best:
        return best
    days_home = (way.effort + _effort_home(graph, efforts, way.to.id)) / speed
    return -DEAD_END_COST if days_home == inf else -RETURN_COST_PER_DAY * days_home


def _days_in_hand(state_value: StateValue, graph: MapGraph) -> float:
    """Return the days until the calendar, a fatal meter or food that no town sells runs out."""
    view, game = state_value.view, state_value.game
    days = min(float(game.last_day - view.day), state_value.days_to_live())
    if game.food and state_value.appetite > 0 and not graph.route.towns:
        fed = view.levels[game.food] / state_value.appetite
        days = min(days, fed + FASTING_SHARE * _days_without_food(state_value))
    return days


def _days_without_food(state_value: StateValue) -> float:
    """Return the days that the crew would survive with no food, or 0 if the pack does not say."""
    no_food = state_value.game.content.no_food
    days = state_value.days_to_live(no_food.modifiers.daily) if no_food else inf
    return 0.0 if days == inf else days


def _effort_home(graph: MapGraph, efforts: Efforts, place: str) -> float:
    return min([efforts[place].get(target, inf) for target in graph.targets], default=inf)


@memoize_per_game(CACHED_MAPS)
def _efforts(_: Game, graph: MapGraph, closed: tuple[Link, ...]) -> Efforts:
    efforts: Efforts = {}
    for origin in graph.places:
        settled: dict[str, float] = {}
        frontier = [(0.0, origin)]
        while frontier:
            effort, place = heappop(frontier)
            if place not in settled:
                settled[place] = effort
                for way in () if graph.places[place].goal else graph.ways_out[place]:
                    if way.link not in closed:
                        heappush(frontier, (effort + way.effort, way.to.id))
        efforts[origin] = settled
    return efforts
