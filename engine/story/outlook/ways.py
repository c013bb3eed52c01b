"""This module describes a map: the ways out of a fork, where the crew is, and the way home."""

from collections.abc import Iterable, Iterator
from math import ceil

from engine.language.messages import N_, _, all_of
from engine.pack.game import Game
from engine.pack.schema.route import Crossing, Place, Town
from engine.pack.schema.scenes import Card
from engine.pack.schema.text import mid_sentence
from engine.rules.mechanics.haul import haul_of
from engine.rules.mechanics.stock import ROUNDING_TOLERANCE
from engine.rules.model.prompts import Trip
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import WARNING, joined
from engine.story.outlook.haul import way_text
from engine.story.outlook.meter_changes import food_lasts_text
from engine.story.outlook.prospects import Prospects, has_deadline, is_race
from engine.story.outlook.treks import is_a_trek, trek_text

WHOLE_AMOUNTS_FROM = 5
"""A way's food is given to one decimal place if it is less than this."""

_SHOPS_AT, _CROSSING_AT = N_("shops at {places}"), N_("a crossing at {places}")


def home_of(game: Game) -> Place | None:
    graph = game.graph
    return graph.places[graph.route.home] if graph and graph.route.home else None


def is_scaled(game: Game) -> bool:
    """Return whether the pack has a map on which every way is scaled to one distance."""
    return bool(game.graph and game.graph.miles)


def whereabouts(view: View) -> str | None:
    """Say which place of a map the crew is at or is heading for, or return None without a map."""
    graph = view.game.graph
    if graph is None:
        return None
    if view.prompt and isinstance(view.prompt.source, Place):
        return _("at {place}", place=view.prompt.source.name)
    last = graph.places[view.plot.places[-1]]
    has_left = view.miles > _last_mile_reached(view) and not _is_asked_at(view, last)
    if view.ahead and not view.at_junction and has_left:
        return _("on the way to {place}", place=view.ahead[0].stop.name)
    return _("at {place}", place=last.name)


def way_home_text(prospects: Prospects) -> str | None:
    """Give the days home beside the food in hand, or return None for a crew that is at home."""
    game, days = prospects.view.game, prospects.going_on.days_to_arrive
    home = home_of(game)
    if home is None or prospects.view.miles >= prospects.view.road.distance:
        return None
    way = {"days": formatting.days(game, days), "place": home.name}
    if game.food and not prospects.forecast.food_days:
        return _("{days} back to {place}, with no {food}", food=game.meters[game.food].noun, **way)
    if lasts := food_lasts_text(game, prospects.forecast):
        return _("{days} back to {place}, with {food_for_days}", food_for_days=lasts, **way)
    return _("{days} back to {place}", **way)


def distance_text(prospects: Prospects, mile: float) -> str:
    """Say how far ahead a mile of the road is: in miles, or in days if the pack has no miles."""
    view = prospects.view
    if formatting.has_miles(view.game):
        return formatting.distance(view.game, mile - view.miles)
    effort = view.road.effort_between(view.miles, mile)
    return formatting.days(view.game, _whole_days(effort / prospects.forecast.speed))


def trip_text(prospects: Prospects, trip: Trip) -> str:
    """Describe a way out of a fork: its days and food, what lies along it, and what is left."""
    view = prospects.view
    if is_a_trek(view.game):
        return joined((trek_text(prospects, trip), _shortage_text(prospects, trip)))
    if haul := haul_of(view.game):
        return way_text(view, haul, trip)
    return joined(
        (
            *(_brief_facts if is_scaled(view.game) else _full_facts)(prospects, trip),
            *dict.fromkeys(way.link.reward for way in trip.ways),
            _shortage_text(prospects, trip),
            *dict.fromkeys(f"{WARNING} {way.link.hazard}" for way in trip.ways if way.link.hazard),
        )
    )


def _full_facts(prospects: Prospects, trip: Trip) -> Iterator[str | None]:
    view = prospects.view
    yield _length_text(prospects, trip)
    yield joined(_features(view, trip), ", ")
    yield _onward_text(view, trip)


def _brief_facts(prospects: Prospects, trip: Trip) -> Iterator[str | None]:
    """Yield only what tells this way from the others."""
    view, game = prospects.view, prospects.view.game
    trips = [choice.trip for choice in view.prompt.choices if choice.trip] if view.prompt else []
    days, end = f"≈{formatting.days(game, _whole_days(trip.days))}", trip.stops[-1]
    if any(other.stops[-1] is not end for other in trips):
        days = _("{days} to {place}", days=days, place=end.name)
    if trip.days_to_go is not None and is_race(game) and not _is_late(view, trip.days_to_go):
        spare = game.last_day - view.day - _whole_days(trip.days_to_go)
        days = _("{way} (leaves {number} spare)", way=days, number=spare)
    yield joined((days, _grocery_bill(view, trip) or _food_text(game, trip)), ", ")
    terrains = dict.fromkeys(way.terrain for way in trip.ways if way.terrain)
    effects = (formatting.effects(game, each.modifiers, with_speed=False) for each in terrains)
    yield joined(effects, ", ")
    towns = (stop for stop in trip.stops if isinstance(stop, Town))
    shops = (town for town in towns if town.shop or not town.routine)
    own = (town for town in shops if any(town not in other.stops for other in trips))
    # A way with a reward says in the pack's own words what its shops are good for.
    yield None if any(way.link.reward for way in trip.ways) else _stops_text(_SHOPS_AT, own)
    if len({len(_crossings(other)) for other in trips}) > 1:
        yield _stops_text(_CROSSING_AT, _crossings(trip))
    if trip.days_to_go is not None and _is_late(view, trip.days_to_go):
        yield f"{WARNING} {_lateness_text(prospects, trip.days_to_go)}"


def _lateness_text(prospects: Prospects, days_to_go: float) -> str:
    """Name the slowest pace at which a way that is late at the present pace would be in time."""
    view, word = prospects.view, prospects.view.game.content.words.pace
    for pace in view.game.content.paces:
        speed = prospects.with_setting("pace", pace.id).forecast.speed
        if speed and not _is_late(view, days_to_go * prospects.forecast.speed / speed):
            return _("misses the deadline unless you speed up to {pace}", pace=pace.label)
    return _("too late at any {pace_word}", pace_word=word) if view.pace else _("too late")


def _crossings(trip: Trip) -> list[Crossing]:
    return [stop for stop in trip.stops if isinstance(stop, Crossing)]


def _stops_text(phrase: str, stops: Iterable[Place]) -> str | None:
    names = all_of(stop.name for stop in stops)
    return _(phrase, places=names) if names else None


def _grocery_bill(view: View, trip: Trip) -> str | None:
    """Give a way's food as money, where a standing order buys it along the way."""
    game, store = view.game, view.game.content.store
    food = game.meters[game.food] if game.food else None
    has_shops = any(isinstance(stop, Town) and stop.routine for stop in trip.stops)
    if not (food and food.price and game.money and store and store.standing_order and has_shops):
        return None
    money = formatting.amount(game, game.money, round(trip.food * food.price, -1))
    return _("≈{money} of {food}", money=money, food=food.noun)


def _food_text(game: Game, trip: Trip) -> str | None:
    if not (game.food and trip.food):
        return None
    food = round(trip.food, 1 if trip.food < WHOLE_AMOUNTS_FROM else 0)
    return formatting.amount(game, game.food, food)


def _is_late(view: View, days_to_go: float) -> bool:
    return has_deadline(view.game) and view.day + _whole_days(days_to_go) > view.game.last_day


def _is_asked_at(view: View, place: Place) -> bool:
    """Return whether the prompt is one of the place's own cards, or its shop."""
    source = view.prompt.source if view.prompt else None
    if isinstance(source, Card):
        return source.id in place.cards
    return isinstance(place, Town) and place.shop is not None and source is place.shop


def _last_mile_reached(view: View) -> float:
    return view.road.mileposts[view.next_milepost - 1].mile if view.next_milepost else 0


def _whole_days(days: float) -> int:
    return max(1, ceil(days - ROUNDING_TOLERANCE))


def _length_text(prospects: Prospects, trip: Trip) -> str:
    """Give the days to the trip's first notable stop, and then its days and food in all."""
    view, game, first, end = prospects.view, prospects.view.game, trip.ways[0], trip.stops[-1]

    def about(days: float) -> str:
        text = formatting.days(game, _whole_days(days))
        return _("about {days}", days=text) if formatting.has_miles(game) else text

    def leg(days: float, to: Place) -> str:
        if to.name == first.label:
            return about(days)
        return _("{days} to {place}", days=about(days), place=to.name)

    text, whole = leg(trip.days, end), formatting.days(game, _whole_days(trip.days))
    index = next((n for n, stop in enumerate(trip.stops[:-1]) if _is_notable(view, trip, stop)), -1)
    if index >= 0:
        mile = trip.road.mileposts[view.next_milepost + index].mile
        days = trip.road.days_between(view.miles, mile, prospects.forecast.speed)
        facts = {"way": leg(days, trip.stops[index]), "days": whole}
        if end is first.origin:
            text = _("{way}, then back: {days} in all", **facts)
        else:
            text = _("{way}, then on to {place}: {days} in all", place=end.name, **facts)
    elif end is first.origin:
        text = _("{days} there and back", days=about(trip.days))
    food = _food_text(game, trip)
    return _("{way}, using {food}", way=text, food=food) if food else text


def _is_notable(view: View, trip: Trip, stop: Place) -> bool:
    """Return whether the way is named after this stop, or a scene will be played there."""
    has_scene = stop.scene and not (stop.once and stop.id in view.plot.places)
    return bool(has_scene or stop.name == trip.ways[0].label)


def _features(view: View, trip: Trip) -> Iterator[str]:
    """Yield the terrain that has effects, the towns and the crossings, and any earlier visit."""
    game = view.game
    for terrain in dict.fromkeys(way.terrain for way in trip.ways):
        if terrain and terrain.has_effects:
            yield f"{mid_sentence(terrain.label)} ({formatting.effects(game, terrain.modifiers)})"
    for kind, phrase in ((Town, _SHOPS_AT), (Crossing, _CROSSING_AT)):
        if text := _stops_text(phrase, (stop for stop in trip.stops if isinstance(stop, kind))):
            yield text
    if trip.stops[0].id in view.plot.places and trip.stops[0] is not home_of(game):
        yield _("visited before")


def _onward_text(view: View, trip: Trip) -> str | None:
    """Say how long the whole way to the home or the goal would be."""
    game, end = view.game, trip.road.ways[-1].to
    if trip.days_to_go is None:
        return f"{WARNING} {_('no open way back from there')}" if home_of(game) else None
    days, word = _whole_days(trip.days_to_go), game.content.words.day
    if end is home_of(game):
        span = formatting.days(game, days)
        whole_way = _("{days} in all to get back to {place}", days=span, place=end.name)
        text = _("the way back") if end is trip.stops[-1] else whole_way
    else:
        text = _(
            "reach {place} about {day_word} {number}",
            place=end.name,
            day_word=word,
            number=view.day + days,
        )
    return f"{WARNING} {text}, {_('too late')}" if _is_late(view, trip.days_to_go) else text


def _shortage_text(prospects: Prospects, trip: Trip) -> str | None:
    """Warn if the food would run out before the first town on this way, or before its end."""
    view, forecast = prospects.view, prospects.forecast
    town = trip.road.next_town[view.next_milepost]
    days = trip.days_to_go or trip.days
    if town is not None:
        days = trip.road.effort_between(view.miles, town) / forecast.speed
    if not (view.game.food and 0 < forecast.food_days < _whole_days(days)):
        return None
    noun = view.game.meters[view.game.food].noun
    span = formatting.days(view.game, forecast.food_days)
    return joined((WARNING, _("{food} for only {days}", food=noun, days=span)), " ")
