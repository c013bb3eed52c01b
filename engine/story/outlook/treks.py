"""This module describes a map with heights, on which ways differ in miles, climb and shelter."""

from math import ceil

from engine.language import units
from engine.language.messages import _, all_of
from engine.language.numbers import signed_percentage
from engine.pack.game import Game
from engine.rules.model.prompts import Trip
from engine.story import formatting
from engine.story.formatting import WARNING, joined
from engine.story.outlook.prospects import Prospects, has_deadline


def is_a_trek(game: Game) -> bool:
    """Return whether the map has heights, and its ways keep their own miles to a goal."""
    graph = game.graph
    if graph is None or graph.miles or graph.route.home or not graph.targets:
        return False
    return bool(graph.route.feet_a_mile and formatting.has_miles(game))


def trek_text(prospects: Prospects, trip: Trip) -> str:
    """Describe a way out of a fork by all of the road from there to its goal."""
    view, game = prospects.view, prospects.view.game
    ways = trip.road.ways[view.next_milepost :]
    climb = sum(max(0, (way.to.feet or 0) - (way.origin.feet or 0)) for way in ways)
    distance = units.short_length(formatting.round_length(game, trip.road.distance - view.miles))
    days = max(1, ceil(trip.days_to_go or trip.days))
    length = (distance, units.climb(climb) if climb else _("no climb"))
    shelters = all_of(way.to.shelter for way in ways) or _("no shelter")
    odds = round(100 * sum(way.to.odds for way in ways if way.to.id not in view.plot.places))
    is_late = has_deadline(game) and view.day + days > game.last_day
    dangers = [*dict.fromkeys(way.link.hazard for way in trip.ways), _("too late") * is_late]
    return joined(
        (
            joined((*length, f"≈{formatting.days(game, days)}"), ", "),
            shelters,
            f"{game.boss.label} {signed_percentage(odds)}" if game.boss and odds else None,
            *dict.fromkeys(way.link.reward for way in trip.ways),
            f"{WARNING} {joined(dangers, ', ')}" if any(dangers) else None,
        )
    )


def trek_headline(prospects: Prospects, feels_like: float | None) -> str:
    """Give the time, the cold, and how far off the help or the goal is."""
    view, game = prospects.view, prospects.view.game
    if view.prompt is None or not view.day:
        return ""
    now = view.hour.label if view.hour else formatting.day_title(game, view.day)
    cold = (
        None
        if feels_like is None
        else _("feels {degrees}", degrees=formatting.degrees(game, feels_like))
    )
    return joined((formatting.capitalized(now), cold, _what_is_ahead(prospects)))


def _what_is_ahead(prospects: Prospects) -> str | None:
    view, game = prospects.view, prospects.view.game
    days = formatting.days(game, prospects.going_on.days_to_arrive)
    if prospects.awaits_help:
        return (
            _("help in {days}", days=days)
            if game.goal_meters and prospects.forecast.on_time
            else None
        )
    if view.arrived or view.at_junction or prospects.forecast.target != "goal":
        return _("at {place}", place=formatting.place_name(view))
    return _("{place} in {days}", place=view.road.ways[-1].to.name, days=days)
