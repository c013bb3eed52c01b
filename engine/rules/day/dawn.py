"""Step 1 of a day: draw the weather and terrain, and start or expire orders and notes."""

from engine.rules.day.today import Day
from engine.rules.mechanics.rates import rates_now
from engine.rules.model.climate import Climate, Stretch, climate_of
from engine.rules.model.events import Event, Lapsed, OrderStarted
from engine.rules.model.position import Position
from engine.rules.model.rng import WeightedTable
from engine.rules.model.state import State


def dawn(state: State) -> Day:
    """Start the next day, and return it for the later steps to fill in."""
    game, streams = state.game, state.streams
    events: list[Event] = []
    had_order = state.order is not None
    turn_calendar(state, events)
    climate = _climate(state)
    if game.has_weather:
        odds = climate.weather(state.weather, state.extreme_streak >= game.longest_extreme)
        weather = state.weather = odds.pick(streams.weather.random())
        state.extreme_streak = state.extreme_streak + 1 if weather.extreme else 0
    state.terrain = climate.terrain.pick(streams.travel.random()) if climate.has_terrain else None
    if game.graph is not None:
        _take_terrain_of_way(state)
    if game.order_chance is not None:
        trigger_draw, pick_draw = streams.orders.random(), streams.orders.random()
        if trigger_draw < game.order_chance and not had_order:
            _start_order(state, pick_draw, events)
    return Day(climate, rates_now(state), events)


def turn_calendar(position: Position, events: list[Event]) -> None:
    """Move on to the next day and its hour, and expire the order and the notes that are over."""
    day = position.day = position.day + 1
    if hours := position.game.hours:
        position.hour = hours[(day - 1) % len(hours)]
    if position.order is not None and day > position.order_ends:
        events.append(Lapsed(position.order))
        position.order = None
    for last_day in position.notes.values():
        if last_day is not None and day > last_day:
            _expire_notes(position, events)
            break


def _expire_notes(position: Position, events: list[Event]) -> None:
    for note, last_day in list(position.notes.items()):
        if last_day is not None and position.day > last_day:
            del position.notes[note]
            events.append(Lapsed(position.game.notes[note]))
    position.refresh_influences()


def _climate(state: State) -> Climate:
    """Return today's climate. It is looked up only when the region or the season may differ."""
    if state.at_junction:
        return climate_of(state.game, state.region, state.season)
    stretch = state.stretch
    if not (
        stretch is not None
        and stretch.first_mile <= state.miles < stretch.end_mile
        and stretch.first_day <= state.day <= stretch.last_day
        and stretch.road is state.road
    ):
        stretch = Stretch(state.game, state.road, state.miles, state.day, state.first_season)
        state.stretch = stretch
    return stretch.climate


def _take_terrain_of_way(state: State) -> None:
    ways = state.road.ways
    if state.next_milepost < len(ways) and not state.at_junction:
        state.terrain = ways[state.next_milepost].terrain or state.terrain


def _start_order(state: State, draw: float, events: list[Event]) -> None:
    """Start an order, unless the last one ended too recently."""
    content = state.game.content
    assert content.decrees
    if state.day <= state.order_ends + content.decrees.cooldown:
        return
    if orders := WeightedTable([(order, order.weight) for order in content.orders]):
        state.order = orders.pick(draw)
        state.order_ends = state.day + state.order.days - 1
        events.insert(0, OrderStarted(state.order))
